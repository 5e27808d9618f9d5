package dev.rivetenvoy.actors.internal.contract;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.type.TypeReference;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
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
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;

/** The values whose bytes, as release 0.1.0 stored them, are in {@code format-1-values.txt}. Neither may change. */
public final class Format1Values {
    public record Case(String name, Type type, Object value) {}

    record Numbers(byte a, short b, int c, long d, float e, double f, BigInteger g, BigDecimal h, OptionalInt i) {}

    record Texts(String a, char b, UUID c, URI d, Locale e, Currency f, DayOfWeek g, Optional<String> h) {}

    record Local(LocalDate a, LocalTime b, LocalDateTime c, MonthDay d, Year e, YearMonth f, Duration g, Period h) {}

    record Zoned(Instant a, OffsetTime b, OffsetDateTime c, ZonedDateTime d, ZonedDateTime e, ZoneId f, ZoneOffset g) {}

    record Keys(Map<Long, String> a, Map<ZonedDateTime, Set<String>> b, Map<UUID, Year> c, Map<Instant, Boolean> d) {}

    record Line(String name, long cents) {
        public boolean isPriced() {
            return cents > 0;
        }
    }

    record Cart(List<Line> lines) {
        public long getTotal() {
            return lines.stream().mapToLong(Line::cents).sum();
        }

        public Line getFirst() {
            return lines.get(0);
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Circle.class, name = "circle"))
    sealed interface Shape {}

    record Circle(double radius) implements Shape {
        public double getDiameter() {
            return 2 * radius;
        }
    }

    sealed interface Untagged {}

    record Member(int number) implements Untagged {}

    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    record Annotated(
            int zero,
            List<String> none,
            @JsonFormat(pattern = "dd/MM/yyyy") LocalDate day) {}

    private Format1Values() {}

    @SuppressWarnings("JavaUtilDate") // A schedule could hold one.
    public static List<Case> all() {
        ZonedDateTime berlin = ZonedDateTime.parse("2027-10-31T02:30:00.000000001+01:00[Europe/Berlin]");
        return List.of(
                of("long", Long.MIN_VALUE),
                of("text", "é😀"),
                of("uuid", new UUID(1, 2)),
                of("year", Year.of(12027)),
                of("yearMonth", YearMonth.of(12027, 1)),
                of("date", new Date(1_700_000_000_123L)),
                of(
                        "numbers",
                        new Numbers(
                                (byte) -128,
                                (short) 300,
                                -1,
                                9007199254740993L,
                                0.1f,
                                -0.0,
                                BigInteger.TEN.pow(30).negate(),
                                new BigDecimal("-1234567890123456789012.50"),
                                OptionalInt.empty())),
                of(
                        "texts",
                        new Texts(
                                "",
                                'é',
                                new UUID(-1, 2),
                                URI.create("urn:a"),
                                Locale.CANADA_FRENCH,
                                Currency.getInstance("EUR"),
                                DayOfWeek.MONDAY,
                                Optional.of("x"))),
                of(
                        "local",
                        new Local(
                                LocalDate.MAX,
                                LocalTime.NOON,
                                berlin.toLocalDateTime(),
                                MonthDay.of(2, 29),
                                Year.of(-5),
                                YearMonth.of(5, 1),
                                Duration.ofMillis(-500),
                                Period.of(1, -2, 3))),
                of(
                        "zoned",
                        new Zoned(
                                berlin.toInstant(),
                                berlin.toOffsetDateTime().toOffsetTime(),
                                berlin.toOffsetDateTime(),
                                berlin,
                                berlin.withZoneSameInstant(ZoneId.of("UTC")),
                                berlin.getZone(),
                                berlin.getOffset())),
                of(
                        "keys",
                        new Keys(
                                Map.of(-1L, "a"),
                                Map.of(berlin, Set.of("$a")),
                                Map.of(new UUID(1, 2), Year.of(2027)),
                                Map.of(Instant.EPOCH, true))),
                of("helpers", new Cart(List.of(new Line("tea", 250), new Line("bag", 0)))),
                new Case("kinds", new TypeReference<List<Shape>>() {}.getType(), List.of(new Circle(2))),
                new Case("kind", Shape.class, new Circle(1)),
                of("memberOfSealed", new Member(7)),
                of("annotated", new Annotated(0, List.of(), LocalDate.of(2027, 1, 2))),
                new Case("untyped", Object.class, Map.of("n", 1)));
    }

    private static Case of(String name, Object value) {
        return new Case(name, value.getClass(), value);
    }
}
