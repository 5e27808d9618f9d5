package dev.rivetenvoy.actors.internal.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.type.CollectionType;
import com.fasterxml.jackson.databind.type.MapType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Makes stored collections unmodifiable, unless the reader's attribute {@code Freezing.class} is false, and gives a value to
 * the fields that were added since they were stored.
 */
final class Freezing extends BeanDeserializerModifier {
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
            return freeze(super.deserialize(in, context), context);
        }

        @Override
        public Object getAbsentValue(DeserializationContext context) throws JsonMappingException {
            return freeze(getEmptyValue(context), context);
        }

        private static Object freeze(Object value, DeserializationContext context) {
            if (Boolean.FALSE.equals(context.getAttribute(Freezing.class))) {
                return value;
            } else if (value instanceof ArrayList<?> list) {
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
