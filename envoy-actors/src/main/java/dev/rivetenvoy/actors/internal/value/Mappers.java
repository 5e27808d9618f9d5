package dev.rivetenvoy.actors.internal.value;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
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
import java.math.BigDecimal;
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
            return isTime || type == byte.class || type == Byte.class ? new Checked(standard, isTime) : standard;
        }
    }

    /** Jackson would read JavaScript's milliseconds as seconds, and 200 as the byte -56. */
    private static final class Checked extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;
        private final boolean isTime;

        Checked(JsonDeserializer<?> standard, boolean isTime) {
            super(standard);
            this.isTime = isTime;
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new Checked(standard, isTime);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            boolean unfit = isTime
                    ? !in.hasToken(JsonToken.VALUE_STRING) || in.getText().matches("\\s*|-?[\\d.]{5,}")
                    : in.hasToken(JsonToken.VALUE_NUMBER_INT) && in.getIntValue() > Byte.MAX_VALUE;
            return unfit ? context.handleUnexpectedToken(handledType(), in) : super.deserialize(in, context);
        }
    }
}
