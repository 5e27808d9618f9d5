package dev.rivetenvoy.sqlite.internal.jdbc;

import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.Transaction;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A connection. Without auto-commit, its first statement begins a transaction, which must end in the same turn. */
final class JdbcConnection extends Facade {
    final Connection proxy = as(Connection.class);

    private final Jdbc source;
    private @Nullable Transaction transaction;
    private boolean autoCommit = true;
    private boolean readOnly;
    private int savepoints;

    private record Mark(int number, @Nullable String label) implements Savepoint {
        @Override
        public int getSavepointId() {
            return number;
        }

        @Override
        public String getSavepointName() throws SQLException {
            if (label == null) {
                throw new SQLException("The savepoint has no name");
            }
            return label;
        }
    }

    JdbcConnection(Jdbc source) {
        this.source = source;
    }

    public boolean getAutoCommit() {
        return autoCommit;
    }

    public void setAutoCommit(boolean on) {
        if (on) {
            commit();
        }
        autoCommit = on;
    }

    public void commit() {
        Transaction ending = transaction;
        if (ending != null) {
            transaction = null;
            try (ending) {
                ending.commit();
            }
        }
    }

    public void rollback() {
        if (transaction != null) {
            transaction.close();
            transaction = null;
        }
    }

    public Savepoint setSavepoint() {
        return setSavepoint(null);
    }

    public Savepoint setSavepoint(@Nullable String label) {
        Mark mark = new Mark(++savepoints, label);
        sql().execute("SAVEPOINT jdbc_" + mark.number);
        return mark;
    }

    public void rollback(Savepoint mark) throws SQLException {
        sql().execute("ROLLBACK TO jdbc_" + mark.getSavepointId());
    }

    public void releaseSavepoint(Savepoint mark) throws SQLException {
        sql().execute("RELEASE jdbc_" + mark.getSavepointId());
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    public void setReadOnly(boolean hint) {
        readOnly = hint;
    }

    public DatabaseMetaData getMetaData() {
        return new JdbcMetaData(proxy, source.driver).as(DatabaseMetaData.class);
    }

    @Override
    void closing() {
        rollback();
    }

    @Override
    @Nullable
    Object other(Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "createStatement" -> new JdbcStatement(this, null, null).as(Statement.class);
            case "prepareStatement" ->
                new JdbcStatement(
                                this,
                                (String) arguments[0],
                                arguments.length == 2 && arguments[1] instanceof String[] keys ? keys : null)
                        .as(PreparedStatement.class);
            case "nativeSQL" -> arguments[0];
            case "getTransactionIsolation" -> Connection.TRANSACTION_SERIALIZABLE;
            case "getHoldability" -> ResultSet.HOLD_CURSORS_OVER_COMMIT;
            case "getNetworkTimeout" -> 0;
            case "setTransactionIsolation",
                    "setHoldability",
                    "setNetworkTimeout",
                    "getCatalog",
                    "setCatalog",
                    "getSchema",
                    "setSchema",
                    "setClientInfo",
                    "beginRequest",
                    "endRequest" -> null;
            default -> super.other(method, arguments);
        };
    }

    /** Returns the database, inside this connection's transaction if it should have one. */
    Sql sql() {
        if (transaction != null && !transaction.isOpen()) {
            throw new IllegalStateException(
                    "The connection's transaction was rolled back when its turn ended, or belongs to another thread");
        }
        Transaction other = source.latest;
        if (transaction == null && other != null && other.isOpen()) {
            throw new IllegalStateException(
                    "Another connection has a transaction open on this thread, which this one would join; commit that first");
        }
        if (!autoCommit && transaction == null) {
            transaction = source.sql.begin();
            source.latest = transaction;
        }
        return source.sql;
    }
}
