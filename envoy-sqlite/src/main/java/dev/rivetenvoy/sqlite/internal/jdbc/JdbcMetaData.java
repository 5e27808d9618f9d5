package dev.rivetenvoy.sqlite.internal.jdbc;

import dev.rivetenvoy.client.spi.SqlValues;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes questions about the schema to the driver, and copies its answers so that none of its objects gets out. */
final class JdbcMetaData extends Facade {
    private final Connection connection;
    private final Function<Jdbc.Question, Object> driver;

    JdbcMetaData(Connection connection, Function<Jdbc.Question, Object> driver) {
        this.connection = connection;
        this.driver = driver;
    }

    public Connection getConnection() {
        return connection;
    }

    /** Tools tell the dialect by the prefix. The file's path is nobody's business. */
    public String getURL() {
        return "jdbc:sqlite:actor";
    }

    @Override
    @Nullable
    Object other(Method method, Object[] arguments) {
        return ((Optional<?>) driver.apply(metaData -> {
                    try {
                        Object answer = method.invoke(metaData, arguments);
                        return Optional.ofNullable(answer instanceof ResultSet rows ? copy(rows) : answer);
                    } catch (ReflectiveOperationException failure) {
                        throw failure.getCause() instanceof SQLException refusal ? refusal : new SQLException(failure);
                    }
                }))
                .orElse(null);
    }

    private static ResultSet copy(ResultSet source) throws SQLException {
        try (source) {
            List<String> columns = new ArrayList<>();
            for (int i = 1; i <= source.getMetaData().getColumnCount(); i++) {
                columns.add(source.getMetaData().getColumnLabel(i));
            }
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (source.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int i = 1; i <= columns.size(); i++) {
                    row.add(SqlValues.toSql(source.getObject(i)));
                }
                rows.add(row);
            }
            return new JdbcRows(columns, rows, null).as(ResultSet.class);
        }
    }
}
