package dev.rivetenvoy.client.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.spi.value.SqlValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SqlResultTest {
    record Row(int userId, Optional<String> name, DayOfWeek day, Instant at, boolean done) {}

    private static SqlResult result(List<String> columns, Object... row) {
        return new SqlResult(columns, List.of(Arrays.asList(row)), 0, OptionalLong.empty());
    }

    @Test
    void columnsMatchComponentsWhateverTheirCaseAndOrder() {
        assertThat(result(
                                List.of("AT", "user_id", "name", "day", "done", "extra"),
                                "2027-01-02 03:04:05",
                                7L,
                                null,
                                "MONDAY",
                                1L,
                                0.5)
                        .as(Row.class))
                .containsExactly(
                        new Row(7, Optional.empty(), DayOfWeek.MONDAY, Instant.parse("2027-01-02T03:04:05Z"), true));
    }

    @Test
    void everyParameterReadsBackAsItself() {
        for (Object value : List.of(
                1,
                (short) 2,
                1.5f,
                true,
                "é",
                UUID.randomUUID(),
                DayOfWeek.FRIDAY,
                Instant.ofEpochSecond(1, 1),
                LocalDate.EPOCH,
                LocalTime.NOON,
                LocalDateTime.of(2027, 1, 2, 3, 4),
                OffsetDateTime.parse("2027-01-02T03:04Z"),
                new BigDecimal("0.10"),
                BigInteger.TEN.pow(30),
                Duration.ofMinutes(1))) {
            assertThat(result(List.of("v"), SqlValues.toSql(value))
                            .first(value.getClass())
                            .orElseThrow())
                    .isEqualTo(value);
        }
    }

    @Test
    void timesAreSpeltAsSqliteSpellsThem() {
        assertThat(Stream.of(
                                Instant.parse("2027-01-02T03:04:00Z"),
                                Instant.parse("2027-01-02T03:04:00.5Z"),
                                OffsetDateTime.parse("2027-01-02T08:34:00.5001+05:30"),
                                ZonedDateTime.parse("2027-01-02T04:04:01+01:00[Europe/Paris]"),
                                LocalDateTime.of(2027, 1, 2, 3, 5),
                                LocalTime.of(21, 0))
                        .map(value -> (String) SqlValues.toSql(value)))
                .containsExactly(
                        "2027-01-02 03:04:00",
                        "2027-01-02 03:04:00.500",
                        "2027-01-02 03:04:00.5001",
                        "2027-01-02 03:04:01",
                        "2027-01-02 03:05:00",
                        "21:00:00")
                .isSorted();
        assertThatThrownBy(() -> SqlValues.toSql(Instant.MAX)).hasMessageContaining("years 0 to 9999");
    }

    @Test
    void whatDoesNotFitIsRefusedByName() {
        assertThatThrownBy(() -> result(List.of("n"), 1L << 40).as(int.class)).hasMessageContaining("Column n");
        assertThatThrownBy(() -> result(List.of("n"), 1.5).as(long.class))
                .hasMessageContaining("Column n holds a real");
        assertThatThrownBy(() -> result(List.of("n"), (Object) null).as(long.class))
                .hasMessageContaining("Column n is NULL");
        assertThatThrownBy(() -> result(List.of("n"), 1L).as(Row.class)).hasMessageContaining("Row.userId");
        assertThatThrownBy(() -> SqlValues.toSql(List.of())).hasMessageContaining("cannot be a");
    }

    @Test
    void aParameterThatSqliteWouldAlterIsRefused() {
        String emoji = Character.toString(0x1F600);
        assertThat(SqlValues.toSql(emoji)).isEqualTo(emoji);
        for (Object half : List.of(emoji.substring(1), emoji.charAt(0), CharBuffer.wrap(emoji, 0, 1))) {
            assertThatThrownBy(() -> SqlValues.toSql(half)).hasMessageContaining("surrogate");
        }
        assertThatThrownBy(() -> SqlValues.toSql(Double.NaN)).hasMessageContaining("NaN");
        assertThatThrownBy(() -> SqlValues.toSql(Float.NaN)).hasMessageContaining("NaN");
    }
}
