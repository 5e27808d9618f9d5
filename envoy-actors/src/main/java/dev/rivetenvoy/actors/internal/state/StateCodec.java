package dev.rivetenvoy.actors.internal.state;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.CollectionType;
import com.fasterxml.jackson.databind.type.MapType;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import dev.rivetenvoy.actors.internal.contract.TypeRules;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stores values as CBOR. A record may gain or lose a field, and its collections come back unmodifiable. Thread-safe. */
public final class StateCodec {
    /**
     * How values of one type are stored.
     *
     * @param shape changes when the type does
     * @param keepsIdentity whether a value is its own snapshot
     */
    record Form(ObjectReader reader, Function<Object, ObjectWriter> writers, int shape, boolean keepsIdentity) {
        byte[] encode(Object value) {
            try {
                return writers.apply(value).writeValueAsBytes(value);
            } catch (JsonProcessingException unfit) {
                throw new IllegalArgumentException("A " + value.getClass().getName() + " cannot be stored", unfit);
            }
        }

        /** @param what names the value in the error, which quotes nothing of it */
        @Nullable
        Object decode(byte[] bytes, int offset, String what) {
            try {
                return reader.readValue(bytes, offset, bytes.length - offset);
            } catch (IOException unfit) {
                throw new IllegalStateException(what + Mappers.place(unfit) + " does not fit its type "
                        + reader.getValueType().toCanonical() + " ("
                        + unfit.getClass().getSimpleName() + "); what is stored has not been changed");
            }
        }
    }

    private final ObjectMapper mapper;
    private final JsonFactory cbor;
    private final Map<Type, Form> stateForms = new ConcurrentHashMap<>();

    public StateCodec(@Nullable Consumer<JsonMapper.Builder> application) {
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
    Form stateForm(Type type, String name) {
        return stateForms.computeIfAbsent(type, unknown -> {
            JavaType resolved = mapper.constructType(type);
            return form(
                    resolved,
                    TypeRules.checkStorable(mapper, resolved, "State " + name).hashCode());
        });
    }

    /** Returns the form of a scheduled call's argument, which is copied and so may be mutable. */
    Form argumentForm(JavaType type) {
        return form(type, 0);
    }

    private Form form(JavaType type, int shape) {

        return new Form(
                mapper.readerFor(type).with(cbor),
                value -> Mappers.writer(mapper, type, value).with(cbor),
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
