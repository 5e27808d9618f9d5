package dev.rivetenvoy.sqlite.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.spi.SqlValues;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A forward-only result set over rows in memory. */
final class JdbcRows extends Facade {
    private static final Map<Class<?>, Object> ZEROS = Map.of(
            long.class,
            0L,
            int.class,
            0,
            short.class,
            (short) 0,
            byte.class,
            (byte) 0,
            double.class,
            0d,
            float.class,
            0f,
            boolean.class,
            false);

    private final List<String> columns;
    private final List<List<@Nullable Object>> rows;
    private final @Nullable Statement statement;
    private int row;
    private boolean wasNull;

    JdbcRows(List<String> columns, List<List<@Nullable Object>> rows, @Nullable Statement statement) {
        this.columns = columns;
        this.rows = rows;
        this.statement = statement;
    }

    public boolean next() {
        row = Math.min(row + 1, rows.size() + 1);
        return row <= rows.size();
    }

    public int findColumn(String label) throws SQLException {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).equalsIgnoreCase(label)) {
                return i + 1;
            }
        }
        throw new SQLException("No column is named " + label + "; there are " + columns);
    }

    @Override
    @Nullable
    Object other(Method method, Object[] arguments) throws SQLException {
        if (method.getName().startsWith("get") && arguments.length > 0) {
            return value(
                    arguments[0] instanceof String label ? findColumn(label) : (Integer) arguments[0],
                    arguments.length == 2 && arguments[1] instanceof Class<?> type ? type : method.getReturnType());
        }
        return switch (method.getName()) {
            case "wasNull" -> wasNull;
            case "getMetaData" -> new JdbcColumns(columns, rows).as(ResultSetMetaData.class);
            case "getStatement" -> statement;
            case "getRow" -> row <= rows.size() ? row : 0;
            case "isBeforeFirst" -> row == 0 && !rows.isEmpty();
            case "isAfterLast" -> row > rows.size() && !rows.isEmpty();
            case "isFirst" -> row == 1 && !rows.isEmpty();
            case "isLast" -> row == rows.size() && !rows.isEmpty();
            case "getType" -> ResultSet.TYPE_FORWARD_ONLY;
            case "getConcurrency" -> ResultSet.CONCUR_READ_ONLY;
            case "getFetchSize" -> 0;
            case "setFetchSize", "setFetchDirection" -> null;
            default -> super.other(method, arguments);
        };
    }

    private @Nullable Object value(int column, Class<?> type) throws SQLException {
        if (row < 1 || row > rows.size() || column < 1 || column > columns.size()) {
            throw new SQLException(
                    row < 1 || row > rows.size() ? "The result set is not on a row" : "There is no column " + column);
        }
        Object value = rows.get(row - 1).get(column - 1);
        wasNull = value == null;
        return value == null ? ZEROS.get(type) : convert(value, type, columns.get(column - 1));
    }

    private static Object convert(Object value, Class<?> type, String column) {
        if (type == java.sql.Timestamp.class) {
            return java.sql.Timestamp.from(read(value, Instant.class, column));
        } else if (type == java.sql.Date.class) {
            return java.sql.Date.valueOf(read(value, LocalDate.class, column));
        } else if (type == Time.class) {
            return Time.valueOf(read(value, LocalTime.class, column));
        } else if (type == InputStream.class) {
            return new ByteArrayInputStream(read(value, byte[].class, column));
        } else if (type == Reader.class) {
            return new StringReader(read(value, String.class, column));
        } else if (value instanceof String text && type == byte[].class) {
            return text.getBytes(UTF_8);
        }
        // JDBC lets text be read as the number that it spells.
        boolean spelt = type.isPrimitive() && value instanceof String;
        Object number = !spelt
                ? value
                : type == double.class || type == float.class
                        ? (Object) Double.valueOf((String) value)
                        : (Object) Long.valueOf((String) value);
        return requireNonNull(SqlValues.fromSql(number, type, column));
    }

    private static <T> T read(Object value, Class<T> type, String column) {
        return type.cast(requireNonNull(SqlValues.fromSql(value, type, column)));
    }
}
