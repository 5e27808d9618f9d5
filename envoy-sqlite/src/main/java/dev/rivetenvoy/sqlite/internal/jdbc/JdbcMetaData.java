package dev.rivetenvoy.sqlite.internal.jdbc;

import dev.rivetenvoy.client.spi.value.SqlValues;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Wrapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes questions about the schema to the driver, and copies its answers so that none of its objects gets out. */
final class JdbcMetaData implements InvocationHandler {
    /** Tools tell the dialect by the prefix. */
    private static final String URL = "jdbc:sqlite:actor";

    private final JdbcConnection connection;

    private JdbcMetaData(JdbcConnection connection) {
        this.connection = connection;
    }

    static DatabaseMetaData of(JdbcConnection connection) {
        return (DatabaseMetaData) Proxy.newProxyInstance(
                JdbcMetaData.class.getClassLoader(),
                new Class<?>[] {DatabaseMetaData.class},
                new JdbcMetaData(connection));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
        if (method.getDeclaringClass() == Object.class) {
            return method.getParameterCount() == 1 ? (Object) (proxy == arguments[0]) : method.invoke(this);
        } else if (method.getDeclaringClass() == Wrapper.class) {
            Class<?> type = (Class<?>) arguments[0];
            return method.getReturnType() == boolean.class
                    ? (Object) type.isInstance(proxy)
                    : JdbcErrors.unwrap(proxy, type);
        } else if (method.getName().equals("getConnection")) {
            return connection;
        } else if (method.getName().equals("getURL")) {
            return URL;
        }
        ActorDataSource source = connection.source;
        Object answer = JdbcErrors.checked(
                        () -> source.sql.reading(() -> source.driver.ask(driver -> ask(driver, method, arguments))))
                .orElse(null);
        if (answer instanceof SQLException unsupported) {
            throw unsupported;
        }
        return answer;
    }

    private Optional<Object> ask(DatabaseMetaData driver, Method method, Object[] arguments) throws SQLException {
        try {
            Object answer = method.invoke(driver, arguments);
            return Optional.ofNullable(answer instanceof ResultSet rows ? copy(rows) : answer);
        } catch (ReflectiveOperationException failure) {
            if (failure.getCause() instanceof SQLFeatureNotSupportedException unsupported) {
                return Optional.of(unsupported); // Tools look for this type, and it harms no transaction.
            }
            throw failure.getCause() instanceof SQLException refusal ? refusal : new SQLException(failure.getCause());
        }
    }

    private ResultSet copy(ResultSet source) throws SQLException {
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
            return new JdbcRows(columns, rows, null, connection.source.blank);
        }
    }
}
