package dev.rivetenvoy.sqlite.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.spi.value.SqlValues;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The driver's result set, over rows in memory. The driver converts each value that is read as another kind. */
final class JdbcRows extends JdbcColumns {
    private static final double JULIAN_DAY_OF_1970 = 2_440_587.5;

    private static final Map<Class<?>, BlankDatabase.Getter<?>> GETTERS = Map.ofEntries(
            Map.entry(String.class, ResultSet::getString),
            Map.entry(Boolean.class, ResultSet::getBoolean),
            Map.entry(Long.class, ResultSet::getLong),
            Map.entry(Integer.class, ResultSet::getInt),
            Map.entry(Double.class, ResultSet::getDouble),
            Map.entry(BigDecimal.class, ResultSet::getBigDecimal),
            Map.entry(byte[].class, ResultSet::getBytes),
            Map.entry(Date.class, ResultSet::getDate),
            Map.entry(Time.class, ResultSet::getTime),
            Map.entry(Timestamp.class, ResultSet::getTimestamp));

    private static final Map<Class<?>, Function<Object, Object>> TIMES = Map.of(
            LocalDateTime.class, JdbcTimes::readLocal,
            LocalDate.class, value -> JdbcTimes.readLocal(value).toLocalDate(),
            LocalTime.class, value -> JdbcTimes.readLocal(value).toLocalTime(),
            java.util.Date.class,
                    value -> java.util.Date.from(
                            JdbcTimes.read(value, JdbcTimes.zoneOf(null)).toInstant()),
            Instant.class, value -> JdbcTimes.read(value, ZoneOffset.UTC).toInstant(),
            OffsetDateTime.class, value -> JdbcTimes.read(value, ZoneOffset.UTC).toOffsetDateTime(),
            ZonedDateTime.class, value -> JdbcTimes.read(value, ZoneOffset.UTC));

    private final @Nullable Statement statement;
    private final BlankDatabase blank;
    private boolean wasNull;

    JdbcRows(
            List<String> columns,
            List<List<@Nullable Object>> rows,
            @Nullable Statement statement,
            BlankDatabase blank) {
        super(columns, rows);
        this.statement = statement;
        this.blank = blank;
        open = true;
        emptyResultSet = rows.isEmpty();
    }

    @Override
    public boolean next() {
        pastLastRow = !open || row == rows.size();
        row += pastLastRow ? 0 : 1;
        return !pastLastRow;
    }

    @Override
    public boolean isLast() {
        return row > 0 && row == rows.size() && !pastLastRow;
    }

    @Override
    public int getRow() {
        return pastLastRow ? 0 : row;
    }

    @Override
    public void close() throws SQLException {
        open = false;
        if (statement != null && !statement.isClosed() && statement.isCloseOnCompletion()) {
            statement.close();
        }
    }

    @Override
    public @Nullable Statement getStatement() {
        return statement;
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        checkOpen();
        if (row == 0 || pastLastRow) {
            throw new SQLException("The result set is not on a row");
        }
        Object value = rows.get(row - 1).get(checkCol(column));
        wasNull = value == null;
        return value;
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        Object value = getObject(column);
        BlankDatabase.Getter<?> getter = GETTERS.get(type);
        Function<Object, Object> time = TIMES.get(type);
        if (value == null) {
            return null;
        } else if (getter != null) {
            return type.cast(getter.get(this, column));
        } else if (time != null) {
            return type.cast(time(column, time));
        }
        return type.cast(exactly(value, type, column));
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        return getObject(column) instanceof Long whole
                ? whole.toString()
                : read(column, String.class, ResultSet::getString);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return read(column, byte[].class, ResultSet::getBytes);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return read(column, BigDecimal.class, ResultSet::getBigDecimal);
    }

    @Override
    public long getLong(int column) throws SQLException {
        Long value = read(column, Long.class, ResultSet::getLong);
        return value == null ? 0 : value;
    }

    @Override
    public int getInt(int column) throws SQLException {
        return (int) exactly(getLong(column), Integer.class, column);
    }

    @Override
    public short getShort(int column) throws SQLException {
        return (short) exactly(getLong(column), Short.class, column);
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return (byte) exactly(getLong(column), Byte.class, column);
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return getLong(column) != 0;
    }

    @Override
    public double getDouble(int column) throws SQLException {
        if (getObject(column) instanceof Number number) {
            return number.doubleValue();
        }
        Double value = read(column, Double.class, ResultSet::getDouble);
        return value == null ? 0 : value;
    }

    @Override
    public float getFloat(int column) throws SQLException {
        return (float) getDouble(column);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        return time(column, value -> JdbcTimes.toDate(JdbcTimes.read(value, JdbcTimes.zoneOf(calendar))));
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getTime(column, null);
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        return time(column, value -> JdbcTimes.toTime(JdbcTimes.read(value, JdbcTimes.zoneOf(calendar))));
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        return time(
                column,
                value -> Timestamp.from(
                        JdbcTimes.read(value, JdbcTimes.zoneOf(calendar)).toInstant()));
    }

    private <T> @Nullable T read(int column, Class<T> type, BlankDatabase.Getter<T> getter) throws SQLException {
        Object value = getObject(column);
        return value == null || type.isInstance(value) ? type.cast(value) : blank.convert(value, getter);
    }

    /** The driver would cut off a number that does not fit. */
    private Object exactly(Object value, Class<?> type, int column) throws SQLException {
        return JdbcErrors.checked(() -> requireNonNull(SqlValues.fromSql(value, type, cols[column - 1])));
    }

    private <T> @Nullable T time(int column, Function<Object, T> reader) throws SQLException {
        Object value = getObject(column);
        if (value == null) {
            return null;
        }
        try {
            return reader.apply(value instanceof Double julianDay ? (Object) millisOf(julianDay) : value);
        } catch (ClassCastException | DateTimeException unfit) {
            // Without the cause, whose message would quote the value.
            throw new SQLException("Column " + cols[column - 1] + " does not hold a time");
        }
    }

    private static long millisOf(double julianDay) {
        return Math.round((julianDay - JULIAN_DAY_OF_1970) * Duration.ofDays(1).toMillis());
    }
}
