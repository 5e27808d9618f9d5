package dev.rivetenvoy.sqlite.internal.jdbc;

import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.Ticker;
import dev.rivetenvoy.client.sql.Transaction;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** An actor's database as JDBC. Its connections cost nothing, and all share the actor's one SQLite connection. */
public final class ActorDataSource implements DataSource {
    final SqlBackend.Front sql;
    final DriverAccess driver;
    final BlankDatabase blank;
    final Ticker ticker;

    /** The last transaction that a connection began. */
    volatile @Nullable Transaction latest;

    public ActorDataSource(SqlBackend.Front sql, DriverAccess driver, BlankDatabase blank, Ticker ticker) {
        this.sql = sql;
        this.driver = driver;
        this.blank = blank;
        this.ticker = ticker;
    }

    @Override
    public Connection getConnection() {
        return new JdbcConnection(this);
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) {
        return getConnection();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter unused) {}

    @Override
    public int getLoginTimeout() {
        return 0;
    }

    @Override
    public void setLoginTimeout(int unused) {}

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw JdbcErrors.unsupported("java.util.logging");
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return JdbcErrors.unwrap(this, type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
