package dev.rivetenvoy.sqlite.internal.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.JDBCType;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sqlite.jdbc4.JDBC4ResultSet;

/** Describes a result's columns. In SQLite values have types and columns do not, so each type is that of the values. */
abstract class JdbcColumns extends JDBC4ResultSet {
    private static final Map<Class<?>, JDBCType> TYPES = Map.ofEntries(
            Map.entry(Long.class, JDBCType.BIGINT),
            Map.entry(Double.class, JDBCType.DOUBLE),
            Map.entry(String.class, JDBCType.VARCHAR),
            Map.entry(byte[].class, JDBCType.BLOB),
            Map.entry(Object.class, JDBCType.OTHER));

    final List<List<@Nullable Object>> rows;

    private final Map<Integer, Class<?>> classes = new HashMap<>();

    JdbcColumns(List<String> columns, List<List<@Nullable Object>> rows) {
        super(null); // Every method that would ask the driver's statement is overridden.
        this.rows = rows;
        cols = columns.toArray(String[]::new);
        colsMeta = cols;
    }

    @Override
    public int getColumnCount() {
        return cols.length;
    }

    @Override
    public String getColumnName(int column) throws SQLException {
        return cols[checkCol(column)];
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return typeOf(column).getVendorTypeNumber();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return typeOf(column).getName();
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return classOf(column).getName();
    }

    @Override
    public String getTableName(int column) {
        return "";
    }

    @Override
    public int getPrecision(int column) {
        return 0;
    }

    @Override
    public int getScale(int column) {
        return 0;
    }

    @Override
    public int getColumnDisplaySize(int column) {
        return 0;
    }

    @Override
    public int isNullable(int column) {
        return columnNullableUnknown;
    }

    @Override
    public boolean isAutoIncrement(int column) {
        return false;
    }

    @Override
    public boolean isSigned(int column) {
        return true;
    }

    private JDBCType typeOf(int column) throws SQLException {
        return requireNonNull(TYPES.get(classOf(column)));
    }

    private Class<?> classOf(int column) throws SQLException {
        return classes.computeIfAbsent(checkCol(column), index -> {
            Set<Class<?>> found = rows.stream()
                    .map(values -> values.get(index))
                    .filter(Objects::nonNull)
                    .map(Object::getClass)
                    .collect(Collectors.toSet());
            return found.size() == 1 ? found.iterator().next() : Object.class;
        });
    }
}
