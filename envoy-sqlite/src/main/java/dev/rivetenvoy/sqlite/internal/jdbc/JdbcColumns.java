package dev.rivetenvoy.sqlite.internal.jdbc;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.sql.JDBCType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Describes a result's columns. In SQLite values have types and columns do not, so each type is that of the values. */
final class JdbcColumns extends Facade {
    private static final Map<Class<?>, JDBCType> TYPES = Map.of(
            Long.class,
            JDBCType.BIGINT,
            Double.class,
            JDBCType.DOUBLE,
            String.class,
            JDBCType.VARCHAR,
            byte[].class,
            JDBCType.BLOB,
            Object.class,
            JDBCType.OTHER);

    private final List<String> columns;
    private final List<List<@Nullable Object>> rows;
    private final Map<Integer, Class<?>> classes = new HashMap<>();

    JdbcColumns(List<String> columns, List<List<@Nullable Object>> rows) {
        this.columns = columns;
        this.rows = rows;
    }

    @Override
    @Nullable
    Object other(Method method, Object[] arguments) throws SQLException {
        int index = arguments.length == 0 ? 0 : (Integer) arguments[0] - 1;
        return switch (method.getName()) {
            case "getColumnCount" -> columns.size();
            case "getColumnName", "getColumnLabel" -> columns.get(index);
            case "getColumnType" -> requireNonNull(TYPES.get(classOf(index))).getVendorTypeNumber();
            case "getColumnTypeName" ->
                requireNonNull(TYPES.get(classOf(index))).getName();
            case "getColumnClassName" -> classOf(index).getName();
            case "getTableName", "getSchemaName", "getCatalogName" -> "";
            case "getPrecision", "getScale", "getColumnDisplaySize" -> 0;
            case "isNullable" -> ResultSetMetaData.columnNullableUnknown;
            case "isSigned", "isCaseSensitive", "isSearchable", "isReadOnly" -> true;
            case "isAutoIncrement", "isCurrency", "isWritable", "isDefinitelyWritable" -> false;
            default -> super.other(method, arguments);
        };
    }

    private Class<?> classOf(int index) {
        return classes.computeIfAbsent(index, unused -> {
            Set<Class<?>> found = rows.stream()
                    .map(row -> row.get(index))
                    .filter(Objects::nonNull)
                    .map(Object::getClass)
                    .collect(Collectors.toSet());
            return found.size() == 1 ? found.iterator().next() : Object.class;
        });
    }
}
