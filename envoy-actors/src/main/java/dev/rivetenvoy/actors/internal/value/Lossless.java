package dev.rivetenvoy.actors.internal.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.CollectionDeserializer;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.deser.std.StringCollectionDeserializer;
import com.fasterxml.jackson.databind.type.CollectionType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/** Refuses a stored value that its present type would change: a number that it rounds, or duplicates that a set drops. */
final class Lossless extends BeanDeserializerModifier {
    private static final long serialVersionUID = 1L;

    /** Its message says what would be lost, and quotes no data. */
    static final class Loss extends JsonMappingException {
        private static final long serialVersionUID = 1L;

        Loss(JsonParser in, String message) {
            super(in, message);
        }
    }

    @Override
    public JsonDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription description, JsonDeserializer<?> standard) {
        Class<?> type = description.getBeanClass();
        boolean single = type == float.class || type == Float.class;
        return single || type == double.class || type == Double.class || type == OptionalDouble.class
                ? new Unrounded(standard, single)
                : standard;
    }

    @Override
    public JsonDeserializer<?> modifyCollectionDeserializer(
            DeserializationConfig config,
            CollectionType type,
            BeanDescription description,
            JsonDeserializer<?> standard) {
        boolean jacksons =
                standard instanceof CollectionDeserializer || standard instanceof StringCollectionDeserializer;
        return jacksons && type.hasRawClass(LinkedHashSet.class) ? new Distinct(standard) : standard;
    }

    /** A key is stored as text, which fits if the number that it reads as agrees with each of its digits. */
    @Override
    public KeyDeserializer modifyKeyDeserializer(
            DeserializationConfig config, JavaType type, KeyDeserializer standard) {
        if (!type.hasRawClass(Double.class) && !type.hasRawClass(Float.class)) {
            return standard;
        }
        return new KeyDeserializer() {
            @Override
            public Object deserializeKey(String text, DeserializationContext context) throws IOException {
                Number key = (Number) standard.deserializeKey(text, context);
                if (key.toString().equals(text) || hasDigits(key.doubleValue(), text)) {
                    return key;
                }
                throw new Loss(context.getParser(), "has a key that would be rounded");
            }
        };
    }

    private static boolean hasDigits(double number, String text) {
        try {
            BigDecimal stored = new BigDecimal(text);
            return stored.compareTo(new BigDecimal(number, new MathContext(stored.precision()))) == 0;
        } catch (NumberFormatException notFinite) {
            return false;
        }
    }

    private static final class Unrounded extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;
        private final boolean single;

        Unrounded(JsonDeserializer<?> standard, boolean single) {
            super(standard);
            this.single = single;
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new Unrounded(standard, single);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            if (in.currentToken().isNumeric() && !fits(in)) {
                throw new Loss(in, "would be rounded as a " + (single ? "float" : "double"));
            }
            return super.deserialize(in, context);
        }

        private boolean fits(JsonParser in) throws IOException {
            JsonParser.NumberType stored = in.getNumberType();
            if (stored == JsonParser.NumberType.DOUBLE || stored == JsonParser.NumberType.FLOAT) {
                double real = in.getDoubleValue();
                return !single || Double.compare((float) real, real) == 0;
            }
            BigDecimal exact = in.getDecimalValue();
            double read = single ? exact.floatValue() : exact.doubleValue();
            if (Double.isInfinite(read)) {
                return false;
            }
            // No double is exactly 0.1, but a decimal fits if the double has the same digits.
            return exact.compareTo(new BigDecimal(read)) == 0
                    || (stored == JsonParser.NumberType.BIG_DECIMAL
                            && exact.compareTo(new BigDecimal(
                                            single ? Float.toString((float) read) : Double.toString(read)))
                                    == 0);
        }
    }

    private static final class Distinct extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;

        Distinct(JsonDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new Distinct(standard);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            List<Object> items = new ArrayList<>();
            super.deserialize(in, context, items);
            Set<Object> set = new LinkedHashSet<>(items);
            if (set.size() < items.size()) {
                throw new Loss(in, "has duplicates, which a set would drop");
            }
            return set;
        }
    }
}
