package dev.rivetenvoy.actors.internal.value;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the Jackson mappers for the wire and for storage. Neither coerces, and neither lets data choose a class. */
public final class Mappers {
    private Mappers() {}

    /** The application's configuration comes last, so that its serializers win. */
    public static JsonMapper create(
            com.fasterxml.jackson.databind.Module purpose, @Nullable Consumer<JsonMapper.Builder> application) {
        JsonMapper.Builder builder = JsonMapper.builder()
                .addModules(
                        new Jdk8Module(),
                        new JavaTimeModule(),
                        new SimpleModule("strict").setDeserializerModifier(new NoGuessing()),
                        purpose)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .disable(
                        DeserializationFeature.ACCEPT_FLOAT_AS_INT,
                        DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .enable(
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .disable(
                        SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                        SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS,
                        SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .withCoercionConfig(
                        LogicalType.Float,
                        numbers -> numbers.setCoercion(CoercionInputShape.Integer, CoercionAction.TryConvert))
                // JavaScript has no exact decimals, so they travel as text.
                .withCoercionConfig(
                        BigDecimal.class,
                        decimals -> decimals.setCoercion(CoercionInputShape.String, CoercionAction.TryConvert))
                .withCoercionConfig(
                        LogicalType.Textual,
                        text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail));
        if (application != null) {
            application.accept(builder);
        }
        return builder.deactivateDefaultTyping()
                .polymorphicTypeValidator(
                        BasicPolymorphicTypeValidator.builder().build())
                .build();
    }

    /** The declared type tells Jackson what a collection's items or a record's type arguments are, and the value's class the rest. */
    public static ObjectWriter writer(ObjectMapper mapper, JavaType declared, Object value) {
        if (declared.isContainerType() || declared.isReferenceType()) {
            return mapper.writerFor(declared);
        }
        return declared.getBindings().isEmpty()
                ? mapper.writer()
                : mapper.writerFor(mapper.getTypeFactory().constructSpecializedType(declared, value.getClass()));
    }

    /** Returns where in a value Jackson failed, such as {@code .items[2].name}. Its own message would name classes and quote data. */
    public static String place(Exception failure) {
        return failure instanceof JsonMappingException mapping
                ? mapping.getPath().stream()
                        .map(step ->
                                step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                        .collect(joining())
                : "";
    }

    private static final class NoGuessing extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription description, JsonDeserializer<?> standard) {
            Class<?> type = description.getBeanClass();
            boolean isTime = standard.getClass().getPackageName().startsWith(JavaTimeModule.class.getPackageName());
            Class<?> boxed = MethodType.methodType(type).wrap().returnType();
            return isTime
                            || Set.of(Byte.class, Float.class, Double.class, UUID.class, String.class)
                                    .contains(boxed)
                    ? new Checked(standard, isTime ? Instant.class : boxed)
                    : standard;
        }
    }

    /** Jackson would read JavaScript's milliseconds as seconds, 200 as the byte -56, "NaN" as a number, and bytes as text. */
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
            if (kind == String.class) {
                return isText;
            }
            // Storage holds a UUID as bytes.
            if (kind == UUID.class) {
                return !isText || !in.getText().isBlank();
            }
            if (kind == Instant.class) {
                return isText && !in.getText().matches("\\s*|-?[\\d.]{5,}");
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
