package dev.rivetenvoy.sqlite.internal.jdbc;

import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.Transaction;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A connection. Without auto-commit, its first statement begins a transaction, which must end in the same turn. */
final class JdbcConnection extends SqliteConnectionTraits {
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

    final ActorDataSource source;

    private @Nullable Transaction transaction;
    private boolean autoCommit = true;
    private boolean readOnly;
    private boolean closed;
    private int savepoints;

    JdbcConnection(ActorDataSource source) {
        this.source = source;
    }

    @Override
    public Statement createStatement() throws SQLException {
        requireOpen();
        return new JdbcStatement(this, null, List.of());
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return prepareStatement(sql, new String[0]);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String @Nullable [] keyColumns) throws SQLException {
        requireOpen();
        return new JdbcStatement(this, sql, keyColumns == null ? List.of() : List.of(keyColumns));
    }

    @Override
    public boolean getAutoCommit() {
        return autoCommit;
    }

    @Override
    public void setAutoCommit(boolean on) throws SQLException {
        if (on && !autoCommit) {
            commit();
        }
        autoCommit = on;
    }

    @Override
    public void commit() throws SQLException {
        requireOpen();
        Transaction ending = transaction;
        transaction = null;
        if (ending != null) {
            try (ending) {
                requireUsable(ending);
                ending.commit();
            } catch (RuntimeException failure) {
                throw JdbcErrors.translate(failure);
            }
        }
    }

    @Override
    public void rollback() throws SQLException {
        try {
            if (transaction != null) {
                transaction.close();
                transaction = null;
            }
        } catch (RuntimeException failure) {
            throw JdbcErrors.translate(failure);
        }
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        return setSavepoint(null);
    }

    @Override
    public Savepoint setSavepoint(@Nullable String label) throws SQLException {
        Mark mark = new Mark(++savepoints, label);
        onSavepoint("SAVEPOINT", mark);
        return mark;
    }

    @Override
    public void rollback(Savepoint mark) throws SQLException {
        onSavepoint("ROLLBACK TO", mark);
    }

    @Override
    public void releaseSavepoint(Savepoint mark) throws SQLException {
        onSavepoint("RELEASE", mark);
    }

    @Override
    public boolean isReadOnly() {
        return readOnly;
    }

    @Override
    public void setReadOnly(boolean hint) {
        readOnly = hint;
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        requireOpen();
        return JdbcMetaData.of(this);
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        rollback();
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    /** Returns the database, inside this connection's transaction if it should have one. */
    Sql sql() throws SQLException {
        requireOpen();
        Transaction other = source.latest;
        if (transaction != null) {
            requireUsable(transaction);
        } else if (other != null && other.isOpen()) {
            throw new SQLException(
                    "Another connection has a transaction open on this thread, which this one would join; commit that first");
        } else if (!autoCommit) {
            begin();
        }
        return source.sql;
    }

    /** Carries out a {@code BEGIN}, {@code COMMIT} or {@code ROLLBACK} that came as a statement. */
    void control(String verb) throws SQLException {
        boolean begins = verb.equals("BEGIN");
        if (!autoCommit) {
            throw new SQLException(
                    verb + " is not allowed as a statement without auto-commit; call commit() or rollback()");
        } else if (begins == (transaction != null)) {
            throw new SQLException(verb + (begins ? " inside a transaction" : " without a transaction"));
        } else if (begins) {
            sql();
            begin();
        } else if (verb.equals("ROLLBACK")) {
            rollback();
        } else {
            commit();
        }
    }

    private void begin() throws SQLException {
        transaction = JdbcErrors.checked(source.sql::beginLenient);
        source.latest = transaction;
    }

    private void onSavepoint(String verb, Savepoint mark) throws SQLException {
        JdbcErrors.checked(() -> sql().execute(verb + " jdbc_" + mark.getSavepointId()));
    }

    private void requireOpen() throws SQLException {
        if (closed) {
            throw new SQLException("The connection is closed");
        }
    }

    private static void requireUsable(Transaction transaction) throws SQLException {
        if (!transaction.isOpen()) {
            throw new SQLException(
                    "The connection's transaction was rolled back when its turn ended, or belongs to another thread."
                            + " Without auto-commit even a query begins one, so call commit() or rollback() in each turn");
        }
    }
}
