package dev.rivetenvoy.actors.internal.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.util.Set;
import java.util.UUID;

/** Stops Jackson from reading 200 as the byte -56, "NaN" as a number, 65 as a character, and bytes as text. */
final class NoGuessing extends BeanDeserializerModifier {
    private static final long serialVersionUID = 1L;
    private static final Set<Class<?>> GUESSED =
            Set.of(Byte.class, Float.class, Double.class, Character.class, UUID.class, String.class);

    @Override
    public JsonDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription description, JsonDeserializer<?> standard) {
        Class<?> boxed =
                MethodType.methodType(description.getBeanClass()).wrap().returnType();
        return GUESSED.contains(boxed) ? new Checked(standard, boxed) : standard;
    }

    /** Jackson would read both "1" and "01" as the key 1, and keep one of their values. */
    @Override
    public KeyDeserializer modifyKeyDeserializer(
            DeserializationConfig config, JavaType type, KeyDeserializer standard) {
        if (!Set.of(Byte.class, Short.class, Integer.class, Long.class).contains(type.getRawClass())) {
            return standard;
        }
        return new KeyDeserializer() {
            @Override
            public Object deserializeKey(String text, DeserializationContext context) throws IOException {
                Object key = standard.deserializeKey(text, context);
                return key.toString().equals(text) ? key : context.reportInputMismatch(type, "Not a plain integer");
            }
        };
    }

    private static final class Checked extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;
        private final Class<?> kind;

        Checked(JsonDeserializer<?> standard, Class<?> kind) {
            super(standard);
            this.kind = kind;
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new Checked(standard, kind);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return fits(in) ? super.deserialize(in, context) : context.handleUnexpectedToken(handledType(), in);
        }

        private boolean fits(JsonParser in) throws IOException {
            boolean isText = in.hasToken(JsonToken.VALUE_STRING);
            if (kind == String.class || kind == Character.class) {
                return isText;
            }
            // Storage holds a UUID as bytes.
            if (kind == UUID.class) {
                return !isText || !in.getText().isBlank();
            }
            if (!in.currentToken().isNumeric()) {
                return false;
            }
            double number = in.getDoubleValue();
            return kind == Byte.class
                    ? number <= Byte.MAX_VALUE
                    : kind == Double.class || Float.isInfinite((float) number) == Double.isInfinite(number);
        }
    }
}
