package dev.rivetenvoy.sqlite.internal.jdbc;

import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.Transaction;
import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The data source. Its connections cost nothing, and all share the actor's one SQLite connection. */
public final class Jdbc extends Facade {
    /** Something to ask the driver about the schema. */
    public interface Question {
        Object ask(DatabaseMetaData driver) throws SQLException;
    }

    final Sql sql;
    final Function<Question, Object> driver;

    /** The last transaction that a connection began. */
    volatile @Nullable Transaction latest;

    private Jdbc(Sql sql, Function<Question, Object> driver) {
        this.sql = sql;
        this.driver = driver;
    }

    public static DataSource dataSource(Sql sql, Function<Question, Object> driver) {
        return new Jdbc(sql, driver).as(DataSource.class);
    }

    @Override
    @Nullable
    Object other(Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "getConnection" -> new JdbcConnection(this).proxy;
            case "getLoginTimeout" -> 0;
            case "setLoginTimeout", "getLogWriter", "setLogWriter" -> null;
            default -> super.other(method, arguments);
        };
    }
}
