package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.util.List;
import java.util.stream.IntStream;

/** Runs statements on the engine's own SQLite connection for the actor. */
final class RemoteSql implements SqlBackend {
    private final StorageAccess access;

    /** A reconnect rolls a transaction back silently, so its statements may use only the session that began it. */
    private long session = StorageAccess.ANY_SESSION;

    /** Set while the engine may hold a transaction that nobody will commit, and that the next statement would join. */
    private boolean mayBeOpen;

    RemoteSql(StorageAccess access) {
        this.access = access;
    }

    @Override
    public SqlResult execute(Bound statement) {
        closeStray();
        StorageAccess.SqliteReply reply =
                call(request(wire(statement)), session, !statement.text().isQuery());
        return result(statement, (SqliteResponse.Executed) reply.response());
    }

    @Override
    public List<SqlResult> batch(List<Bound> statements) {
        closeStray();
        // On engine 3 a batch that fails at its commit stays open.
        mayBeOpen = true;
        SqliteRequest request = new SqliteRequest.ExecuteBatch(
                access.namespace(),
                access.actorId(),
                access.generation(),
                statements.stream().map(RemoteSql::wire).toList());
        List<SqliteResponse.Executed> results =
                ((SqliteResponse.BatchExecuted) call(request, session, true).response()).results();
        mayBeOpen = false;
        if (results.size() != statements.size()) {
            throw new StorageException(
                    StorageException.Outcome.UNKNOWN,
                    "storage.wrong_reply",
                    "The engine's answer to a batch has the wrong number of results");
        }
        return IntStream.range(0, results.size())
                .mapToObj(i -> result(statements.get(i), results.get(i)))
                .toList();
    }

    @Override
    public void begin() {
        closeStray();
        try {
            session = call(request("BEGIN"), StorageAccess.ANY_SESSION, false).session();
        } catch (StorageException failure) {
            throw failure.outcome() != StorageException.Outcome.UNKNOWN
                    ? failure
                    : new StorageException(
                            StorageException.Outcome.REFUSED, failure.code(), "The transaction did not begin", failure);
        }
    }

    @Override
    public void commit() {
        call(request("COMMIT"), session, true);
        session = StorageAccess.ANY_SESSION;
    }

    /** Does not wait, because the failure that leads here may be an interrupt or an outage. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The next statement makes sure.
    public void rollback() {
        if (session != StorageAccess.ANY_SESSION) {
            access.sqlite(request("ROLLBACK"), session);
        }
        session = StorageAccess.ANY_SESSION;
        mayBeOpen = true;
    }

    private void closeStray() {
        if (!mayBeOpen) {
            return;
        }
        try {
            call(request("ROLLBACK"), StorageAccess.ANY_SESSION, false);
        } catch (StorageException failure) {
            if (!String.valueOf(failure.getMessage()).contains("no transaction is active")) {
                throw new StorageException(
                        StorageException.Outcome.NEVER_SENT,
                        failure.code(),
                        "SQL for " + access
                                + " was never sent, because an earlier transaction could not be rolled back",
                        failure);
            }
        }
        mayBeOpen = false;
    }

    private StorageAccess.SqliteReply call(SqliteRequest request, long pin, boolean mayWrite) {
        StorageAccess.SqliteReply reply = access.await(access.sqlite(request, pin));
        if (reply.response() instanceof SqliteResponse.Failure failure) {
            throw SqlFailures.of(access, failure, mayWrite);
        }
        return reply;
    }

    private SqliteRequest request(String sql) {
        return request(new SqliteRequest.BoundSql(sql, null));
    }

    private SqliteRequest request(SqliteRequest.BoundSql statement) {
        return new SqliteRequest.Execute(access.namespace(), access.actorId(), access.generation(), statement);
    }

    private static SqliteRequest.BoundSql wire(Bound statement) {
        return new SqliteRequest.BoundSql(
                statement.text().sql(), statement.values().isEmpty() ? null : statement.values());
    }

    private static SqlResult result(Bound statement, SqliteResponse.Executed done) {
        return statement.text().result(done.columns(), done.rows(), done.changes(), done.lastInsertRowId());
    }
}
