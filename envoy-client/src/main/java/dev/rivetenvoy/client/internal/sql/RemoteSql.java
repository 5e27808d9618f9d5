package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.spi.TurnSql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;

/** Runs statements on the engine. */
final class RemoteSql implements SqlBackend {
    static final String FOREIGN_KEYS_ON = "PRAGMA foreign_keys=ON";

    private final StorageAccess access;
    private final RemoteConnection connection;
    private final RemoteChanges changes = new RemoteChanges();
    private boolean foreignKeys = true;
    private boolean foreignKeysAtBegin = true;

    /** Engine 3 can run a batch inside a transaction. Engine 2 refuses one before it runs any of it. */
    private boolean nestsBatches = true;

    RemoteSql(StorageAccess access) {
        this.access = access;
        this.connection = new RemoteConnection(access);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public SqlResult execute(Bound statement) {
        SqlText text = statement.text();
        SqliteResponse response = connection.call(
                new SqliteRequest.Execute(access.namespace(), access.actorId(), access.generation(), wire(statement)),
                !text.isQuery());
        if (text.effect() == SqlText.Effect.SETTING) {
            connection.keepSetting(text.subject(), text.sql());
        }
        return result(statement, (SqliteResponse.Executed) response);
    }

    @Override
    public List<SqlResult> executeAll(List<Bound> statements) {
        boolean nested = connection.inTransaction();
        if (nested && (statements.size() == 1 || !nestsBatches)) {
            return oneByOne(statements);
        }
        try {
            return batch(statements);
        } catch (StorageException failure) {
            connection.batchFailed();
            if (nested && SqlFailures.says(failure, "within a transaction")) {
                nestsBatches = false;
                return oneByOne(statements);
            }
            if (nested && failure.code().equals(ErrorCodes.STORAGE_TOO_LARGE)) {
                return oneByOne(statements);
            }
            // When SQLite itself ends the transaction, engine 3 reports its own failed clean-up in place of the cause.
            if (!SqlFailures.says(failure, "no such savepoint")) {
                throw failure;
            } else if (nested) {
                throw new StorageException(
                        Outcome.REFUSED,
                        ErrorCodes.SQL_ERROR,
                        "SQLite rolled the transaction back. Either a conflict asked for ROLLBACK, or the database is"
                                + " full: " + SqlFailures.REMOTE_LIMIT,
                        failure);
            }
            return inOwnTransaction(statements);
        }
    }

    @Override
    public void begin() {
        connection.begin();
        foreignKeysAtBegin = foreignKeys;
    }

    @Override
    public void control(String statement) {
        connection.control(statement);
    }

    @Override
    public boolean survived(Throwable failure) {
        return !(failure instanceof StorageException storage && storage.outcome() == Outcome.UNKNOWN)
                && connection.isTransactionWhole();
    }

    @Override
    public void commit() {
        connection.commit();
    }

    @Override
    public void rollback() {
        connection.rollback();
    }

    @Override
    public void setForeignKeys(boolean on) {
        foreignKeys = on;
        connection.keepSetting("foreign_keys", on ? FOREIGN_KEYS_ON : "PRAGMA foreign_keys=OFF");
    }

    @Override
    public void makeDurable() {}

    @Override
    public TurnSql.Shipment takeCommits() {
        return () -> CompletableFuture.completedFuture(null);
    }

    @Override
    public long unshippedBytes() {
        return 0;
    }

    @Override
    public DataSource dataSource(Front front) {
        throw new IllegalStateException(
                "JDBC needs envoy-sqlite on the class path, and an actor type that does not ask for SqlMode.REMOTE");
    }

    private List<SqlResult> batch(List<Bound> statements) {
        List<SqliteRequest.BoundSql> sent = new ArrayList<>(statements.size());
        boolean userWrote = false;
        for (Bound statement : statements) {
            sent.add(wire(statement, userWrote));
            userWrote |= !statement.own() && statement.text().changesRows();
        }
        SqliteRequest request =
                new SqliteRequest.ExecuteBatch(access.namespace(), access.actorId(), access.generation(), sent);
        List<SqliteResponse.Executed> answers =
                ((SqliteResponse.BatchExecuted) connection.call(request, true)).results();
        if (answers.size() != statements.size()) {
            throw new StorageException(
                    Outcome.UNKNOWN,
                    ErrorCodes.STORAGE_WRONG_REPLY,
                    "The engine's answer to a batch has the wrong number of results");
        }
        List<SqlResult> results = new ArrayList<>(answers.size());
        for (int i = 0; i < answers.size(); i++) {
            results.add(result(statements.get(i), answers.get(i)));
        }
        return results;
    }

    private List<SqlResult> oneByOne(List<Bound> statements) {
        return statements.stream().map(this::execute).toList();
    }

    /** Repeats a batch that had no effect, in the way that shows why it fails. */
    private List<SqlResult> inOwnTransaction(List<Bound> statements) {
        begin();
        List<SqlResult> results;
        try {
            results = oneByOne(statements);
            commit();
        } catch (RuntimeException failure) {
            rollback();
            throw failure;
        }
        return results;
    }

    private SqliteRequest.BoundSql wire(Bound statement) {
        return wire(statement, false);
    }

    private SqliteRequest.BoundSql wire(Bound statement, boolean afterUsersWrite) {
        SqlText text = statement.text();
        if (connection.inTransaction()
                && foreignKeys != foreignKeysAtBegin
                && !statement.own()
                && (text.changesRows() || text.reshapes() || text.subject().equals("foreign_keys"))) {
            throw SqlParser.refusal(
                    "With remote SQL, PRAGMA foreign_keys cannot take effect in a transaction that has"
                            + " written. Put it first or last in its script, or in a typed actor call context.commit() after it");
        }
        return new SqliteRequest.BoundSql(
                afterUsersWrite ? text.sql() : changes.sqlOf(statement),
                statement.values().isEmpty() ? null : statement.values());
    }

    private SqlResult result(Bound statement, SqliteResponse.Executed done) {
        List<String> columns = changes.columnsOf(done.columns());
        changes.ran(statement, done.changes());
        return statement.text().result(columns, done.rows(), done.changes(), done.lastInsertRowId());
    }
}
