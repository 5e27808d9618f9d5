package dev.rivetenvoy.actors.internal.value;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toUnmodifiableMap;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tries a scalar type with a value that uses all of its precision. That catches an annotation or a mapper setting that
 * writes less than the whole value, or writes what cannot be read, whichever one it is.
 */
public final class Probe {
    /** The second 02:17 of a night on which the clocks went back, in another century. */
    private static final ZonedDateTime TIME = ZonedDateTime.parse("1997-10-26T02:17:28.123456789+01:00[Europe/Berlin]");

    private static final Map<Class<?>, Object> SAMPLES = Stream.of(
                    " é ",
                    true,
                    'é',
                    Byte.MIN_VALUE,
                    Short.MIN_VALUE,
                    Integer.MIN_VALUE,
                    Long.MAX_VALUE,
                    1 / 3f,
                    1 / 3d,
                    BigInteger.TEN.pow(30).add(BigInteger.ONE),
                    new BigDecimal("12345678901234567890.1234567890"),
                    new UUID(1, -1),
                    URI.create("urn:a"),
                    Locale.CANADA_FRENCH,
                    Currency.getInstance("EUR"),
                    OptionalInt.of(1),
                    OptionalLong.of(1),
                    OptionalDouble.of(0.5),
                    TIME,
                    TIME.toInstant(),
                    Date.from(TIME.toInstant()),
                    TIME.toLocalDate(),
                    TIME.toLocalTime().plusHours(12),
                    TIME.toLocalDateTime().plusHours(12),
                    TIME.toOffsetDateTime().plusHours(12),
                    TIME.toOffsetDateTime().toOffsetTime().plusHours(12),
                    TIME.getOffset(),
                    TIME.getZone(),
                    Year.from(TIME),
                    YearMonth.from(TIME),
                    MonthDay.from(TIME),
                    Duration.ofSeconds(100_000, 1),
                    Period.of(1, 2, 3))
            .collect(toUnmodifiableMap(
                    sample -> sample.equals(TIME.getZone()) ? ZoneId.class : sample.getClass(), identity()));

    private Probe() {}

    /** Returns whether the type is one value with no parts, such as a number, a text, a time or an enum. */
    public static boolean isScalar(Class<?> type) {
        return type.isPrimitive() || type.isEnum() || SAMPLES.containsKey(type);
    }

    /** Returns whether a scalar comes back equal, as a part of the given field if there is one. */
    public static boolean survives(
            ObjectMapper mapper, JavaType type, @Nullable BeanPropertyWriter written, @Nullable BeanProperty read) {
        try {
            SerializerProvider provider = mapper.getSerializerProviderInstance();
            JsonSerializer<Object> serializer = written != null
                            && written.hasSerializer()
                            && written.getType().hasRawClass(type.getRawClass())
                    ? written.getSerializer()
                    : provider.findValueSerializer(type, written);
            for (Object sample : samples(type)) {
                TokenBuffer out = new TokenBuffer(mapper, false);
                serializer.serialize(sample, out, provider);
                JsonParser in = sent(out, mapper);
                DeserializationContext context = ((DefaultDeserializationContext) mapper.getDeserializationContext())
                        .createInstance(mapper.getDeserializationConfig(), in, null);
                if (in.hasToken(JsonToken.VALUE_NULL)
                        || !sample.equals(context.findContextualValueDeserializer(type, read)
                                .deserialize(in, context))) {
                    return false;
                }
            }
            return true;
        } catch (IOException | DateTimeException | IllegalArgumentException unusable) {
            return false;
        }
    }

    /** Returns whether a scalar comes back equal as the key of a map. */
    public static boolean survivesAsKey(ObjectMapper mapper, JavaType key) {
        JavaType type = mapper.getTypeFactory().constructMapType(Map.class, key, mapper.constructType(Boolean.class));
        try {
            for (Object sample : samples(key)) {
                TokenBuffer out = new TokenBuffer(mapper, false);
                mapper.writerFor(type).writeValue(out, Map.of(sample, true));
                if (!Map.of(sample, true).equals(mapper.readerFor(type).readValue(sent(out, mapper)))) {
                    return false;
                }
            }
            return true;
        } catch (IOException unusable) {
            return false;
        }
    }

    private static JsonParser sent(TokenBuffer written, ObjectMapper mapper) throws IOException {
        TokenBuffer arrived = new TokenBuffer(mapper, false);
        Trees.write(arrived, Trees.read(written.asParserOnFirstToken(), Trees.STORED, 0), false);
        return arrived.asParserOnFirstToken();
    }

    private static List<?> samples(JavaType type) {
        Class<?> boxed = MethodType.methodType(type.getRawClass()).wrap().returnType();
        return boxed.isEnum()
                ? List.of(boxed.getEnumConstants())
                : Stream.ofNullable(SAMPLES.get(boxed)).toList();
    }
}
