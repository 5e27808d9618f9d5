package dev.rivetenvoy.actors.internal.value;

import static java.util.Map.entry;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdScalarDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads times from ISO 8601 text with the JDK's own parsers. Jackson's would take milliseconds for seconds, cut a moment
 * down to its date in UTC, and replace a zone by its offset.
 */
final class Times {
    private static final Map<Class<?>, Function<String, ?>> PARSERS = Map.ofEntries(
            entry(Instant.class, Instant::parse),
            entry(LocalDate.class, LocalDate::parse),
            entry(LocalTime.class, LocalTime::parse),
            entry(LocalDateTime.class, LocalDateTime::parse),
            entry(OffsetTime.class, OffsetTime::parse),
            entry(OffsetDateTime.class, OffsetDateTime::parse),
            entry(ZonedDateTime.class, ZonedDateTime::parse),
            entry(MonthDay.class, MonthDay::parse),
            entry(Duration.class, Duration::parse),
            entry(Period.class, Period::parse),
            entry(ZoneId.class, ZoneId::of),
            entry(ZoneOffset.class, ZoneOffset::of),
            entry(Date.class, text -> Date.from(Instant.parse(text))),
            // These two print a year of five digits without the plus sign that their parsers ask for.
            entry(Year.class, text -> Year.of(Integer.parseInt(text))),
            entry(YearMonth.class, text -> YearMonth.parse(text.replaceFirst("^(?=\\d{5})", "+"))));

    private Times() {}

    static SimpleModule module() {
        SimpleModule module = new SimpleModule("iso-times").setDeserializerModifier(new Replacing());
        PARSERS.forEach((type, parser) -> module.addKeyDeserializer(type, new KeyDeserializer() {
            @Override
            public Object deserializeKey(String key, DeserializationContext context) throws IOException {
                return parse(type, parser, key, context);
            }
        }));
        return module;
    }

    private static Object parse(Class<?> type, Function<String, ?> parser, String text, DeserializationContext context)
            throws JsonMappingException {
        try {
            return parser.apply(text);
        } catch (DateTimeException | IllegalArgumentException malformed) {
            return context.reportInputMismatch(type, "Not ISO 8601");
        }
    }

    private static final class Replacing extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription description, JsonDeserializer<?> standard) {
            Function<String, ?> parser = PARSERS.get(description.getBeanClass());
            boolean isJacksons = standard.getClass().getName().startsWith("com.fasterxml.");
            return parser != null && isJacksons ? new Iso(description.getBeanClass(), parser, standard) : standard;
        }
    }

    private static final class Iso extends StdScalarDeserializer<Object> implements ContextualDeserializer {
        private static final long serialVersionUID = 1L;
        private final transient JsonDeserializer<?> standard;

        /** Null where {@code JsonFormat} gives a pattern, which Jackson's deserializer then reads. */
        private final transient @Nullable Function<String, ?> parser;

        Iso(Class<?> type, @Nullable Function<String, ?> parser, JsonDeserializer<?> standard) {
            super(type);
            this.parser = parser;
            this.standard = standard;
        }

        @Override
        public JsonDeserializer<?> createContextual(DeserializationContext context, BeanProperty property)
                throws JsonMappingException {
            if (!findFormatOverrides(context, property, handledType()).hasPattern()) {
                return this;
            }
            return new Iso(
                    handledType(),
                    null,
                    context.handlePrimaryContextualization(standard, property, context.constructType(handledType())));
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            if (!in.hasToken(JsonToken.VALUE_STRING) || in.getText().isBlank()) {
                return context.handleUnexpectedToken(handledType(), in);
            }
            return parser == null
                    ? standard.deserialize(in, context)
                    : parse(handledType(), parser, in.getText(), context);
        }
    }
}
