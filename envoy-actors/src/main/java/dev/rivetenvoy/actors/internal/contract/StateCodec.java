package dev.rivetenvoy.actors.internal.contract;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.CollectionType;
import com.fasterxml.jackson.databind.type.MapType;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import dev.rivetenvoy.actors.internal.value.Mappers;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stores values as CBOR. A record may gain or lose a field, and its collections come back unmodifiable. Thread-safe. */
public final class StateCodec {
    private final ObjectMapper mapper;
    private final JsonFactory cbor;
    private final Map<Type, StoredForm> stateForms = new ConcurrentHashMap<>();

    StateCodec(@Nullable Consumer<JsonMapper.Builder> application) {
        SimpleModule module = new SimpleModule("stored").setDeserializerModifier(new Freezing());
        module.addAbstractTypeMapping(Set.class, LinkedHashSet.class);
        mapper = Mappers.create(module, builder -> {
            builder.disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID);
            if (application != null) {
                application.accept(builder);
            }
        });
        // Whatever could be written must be readable, or it would fail every later start.
        cbor = new CBORFactory(mapper)
                .setStreamReadConstraints(StreamReadConstraints.builder()
                        .maxNumberLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build());
    }

    /** Returns the form of a state's values, or throws if they are mutable. */
    public StoredForm stateForm(Type type, String what) {
        return stateForms.computeIfAbsent(type, unknown -> {
            JavaType resolved = mapper.constructType(type);
            return form(
                    resolved, TypeRules.checkStorable(mapper, resolved, what).hashCode());
        });
    }

    /** Returns the form of a scheduled call's argument, which is copied and so may be mutable. */
    public StoredForm argumentForm(JavaType type) {
        return form(type, 0);
    }

    /** Returns a stored value as a mutable tree of maps, lists and scalars. */
    public @Nullable Object readTree(byte[] bytes, int offset, int length) {
        try {
            return mapper.readerFor(Object.class).with(cbor).readValue(bytes, offset, length);
        } catch (IOException damaged) {
            throw new IllegalStateException("A stored value is damaged", damaged);
        }
    }

    public byte[] writeTree(@Nullable Object tree) {
        return argumentForm(mapper.constructType(Object.class)).encode(tree);
    }

    /** Returns the tree that the value would be stored as. */
    public @Nullable Object toTree(@Nullable Object value) {
        byte[] bytes = writeTree(value);
        return readTree(bytes, 0, bytes.length);
    }

    public @Nullable Object fromTree(@Nullable Object tree, Type type, String what) {
        byte[] bytes = writeTree(tree);
        return argumentForm(mapper.constructType(type))
                .decode(bytes, 0, bytes.length, what)
                .value();
    }

    private StoredForm form(JavaType type, int shape) {

        return new StoredForm(
                mapper.readerFor(type).with(cbor),
                value -> (value == null ? mapper.writer() : Mappers.writer(mapper, type, value)).with(cbor),
                shape,
                TypeRules.isScalar(type.getRawClass()));
    }

    private static final class Freezing extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription description, JsonDeserializer<?> standard) {
            return description.getBeanClass().isPrimitive() ? new Frozen(standard) : standard;
        }

        @Override
        public JsonDeserializer<?> modifyCollectionDeserializer(
                DeserializationConfig config,
                CollectionType type,
                BeanDescription description,
                JsonDeserializer<?> standard) {
            return new Frozen(standard);
        }

        @Override
        public JsonDeserializer<?> modifyMapDeserializer(
                DeserializationConfig config, MapType type, BeanDescription description, JsonDeserializer<?> standard) {
            return new Frozen(standard);
        }
    }

    /** Makes a collection unmodifiable. A field that was added since the value was stored is empty, zero or false. */
    private static final class Frozen extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;

        Frozen(JsonDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new Frozen(standard);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return freeze(super.deserialize(in, context));
        }

        @Override
        public Object getAbsentValue(DeserializationContext context) throws JsonMappingException {
            return freeze(getEmptyValue(context));
        }

        /** Other collections are those of scheduled calls' arguments, which may need their own class. */
        private static Object freeze(Object value) {
            if (value instanceof ArrayList<?> list) {
                return Collections.unmodifiableList(list);
            } else if (value instanceof LinkedHashSet<?> || value instanceof EnumSet<?>) {
                return Collections.unmodifiableSet((Set<?>) value);
            }
            return value instanceof LinkedHashMap<?, ?> || value instanceof EnumMap<?, ?>
                    ? Collections.unmodifiableMap((Map<?, ?>) value)
                    : value;
        }
    }
}
