package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.internal.engine.EngineLimits;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.internal.storage.StorageAccess.SqliteReply;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * The engine's SQLite connection for one actor. The engine replaces it without a word after a reconnect or a pause, so a
 * transaction is pinned to its session, and settings are made again whenever they may have been lost.
 */
final class RemoteConnection {
    private static final long NONE = StorageAccess.ANY_SESSION;

    private static final int MAX_SESSIONS_TRIED = 3;

    private final StorageAccess access;
    private final Map<String, String> settings = new LinkedHashMap<>();

    /** Savepoint statements whose answers have not been looked at. */
    private final Queue<CompletableFuture<SqliteReply>> unchecked = new ArrayDeque<>(0);

    private long transactionSession = NONE;
    private long settingsSession = NONE;
    private long lastReplyMillis;
    private boolean inDoubt;

    /** Set while the engine may hold a transaction that nobody will commit, and that the next statement would join. */
    private boolean mayBeOpen;

    RemoteConnection(StorageAccess access) {
        this.access = access;
    }

    boolean inTransaction() {
        return transactionSession != NONE;
    }

    /** Makes the setting before the next statement outside a transaction, and on every later connection. */
    void keepSetting(String name, String pragma) {
        settings.put(name, pragma);
        settingsSession = NONE;
    }

    SqliteResponse call(SqliteRequest request, boolean mayWrite) {
        if (!inTransaction()) {
            return alone(request, mayWrite).response();
        }
        SqliteResponse response = send(request, transactionSession, mayWrite).response();
        checkControls();
        return response;
    }

    /** On engine 3 a batch that fails at its commit stays open. */
    void batchFailed() {
        mayBeOpen |= !inTransaction();
    }

    void begin() {
        try {
            transactionSession = alone(request("BEGIN"), false).session();
        } catch (StorageException failure) {
            mayBeOpen = true;
            throw failure.outcome() != Outcome.UNKNOWN
                    ? failure
                    : new StorageException(Outcome.REFUSED, failure.code(), "The transaction did not begin", failure);
        }
    }

    /** Does not wait, so that a savepoint costs no round trip. */
    void control(String sql) {
        unchecked.add(access.sqlite(request(sql), transactionSession));
    }

    /** No reply says whether a transaction is open, but {@code BEGIN} fails only inside one. */
    boolean isTransactionWhole() {
        try {
            checkControls();
            if (!inDoubt) {
                send(request("BEGIN"), transactionSession, false);
            }
            return false;
        } catch (StorageException failure) {
            return !inDoubt && SqlFailures.says(failure, "within a transaction");
        }
    }

    void commit() {
        checkControls();
        send(request("COMMIT"), transactionSession, true);
        transactionSession = NONE;
    }

    /** Does not wait, because the failure that leads here may be an interrupt or an outage. */
    @SuppressWarnings("FutureReturnValueIgnored") // The next statement makes sure.
    void rollback() {
        if (inTransaction()) {
            access.sqlite(request("ROLLBACK"), transactionSession);
        }
        transactionSession = NONE;
        unchecked.clear();
        inDoubt = false;
        mayBeOpen = true;
    }

    private SqliteReply alone(SqliteRequest request, boolean mayWrite) {
        closeStray();
        for (int tried = 1; ; tried++) {
            try {
                return send(request, applySettings(), mayWrite);
            } catch (StorageException failure) {
                if (!failure.code().equals(ErrorCodes.STORAGE_SESSION_LOST) || tried == MAX_SESSIONS_TRIED) {
                    throw failure;
                }
            }
        }
    }

    /** Returns the session that has the settings, or any session if there are none. */
    private long applySettings() {
        if (settingsSession == NONE
                || Math.abs(access.nowMillis() - lastReplyMillis) > EngineLimits.SQL_SETTINGS_LAST_MS) {
            long session = NONE;
            for (String pragma : settings.values()) {
                session = prepare(pragma, session, "its settings could not be made")
                        .session();
            }
            settings.remove("foreign_keys", RemoteSql.FOREIGN_KEYS_ON); // Every new connection has that.
            settingsSession = settings.isEmpty() ? NONE : session;
            return session;
        }
        return settingsSession;
    }

    private void closeStray() {
        if (mayBeOpen) {
            try {
                prepare("ROLLBACK", NONE, "an earlier transaction could not be rolled back");
            } catch (StorageException failure) {
                if (!(failure.getCause() instanceof StorageException cause
                        && SqlFailures.says(cause, "no transaction is active"))) {
                    throw failure;
                }
            }
            mayBeOpen = false;
        }
    }

    /** Runs a statement that must come before the user's, so that its failure means that theirs was never sent. */
    private SqliteReply prepare(String sql, long session, String problem) {
        try {
            return send(request(sql), session, false);
        } catch (StorageException failure) {
            throw new StorageException(
                    Outcome.NEVER_SENT,
                    failure.code(),
                    "SQL for " + access + " was never sent, because " + problem,
                    failure);
        }
    }

    private void checkControls() {
        while (!unchecked.isEmpty()) {
            try {
                receive(unchecked.remove(), false);
            } catch (StorageException failure) {
                inDoubt = true;
                throw new StorageException(
                        Outcome.REFUSED,
                        failure.code(),
                        "The transaction was rolled back, because a savepoint failed: " + failure.getMessage(),
                        failure);
            }
        }
    }

    private SqliteReply send(SqliteRequest request, long session, boolean mayWrite) {
        return receive(access.sqlite(request, session), mayWrite);
    }

    private SqliteReply receive(CompletableFuture<SqliteReply> answer, boolean mayWrite) {
        try {
            SqliteReply reply = access.await(answer);
            lastReplyMillis = access.nowMillis();
            if (reply.response() instanceof SqliteResponse.Failure failure) {
                throw SqlFailures.of(access, failure, mayWrite);
            }
            return reply;
        } catch (StorageException failure) {
            if (!failure.code().equals(ErrorCodes.SQL_ERROR)) {
                settingsSession = NONE; // The engine may have replaced the connection.
            }
            throw failure;
        }
    }

    private SqliteRequest request(String sql) {
        return new SqliteRequest.Execute(
                access.namespace(), access.actorId(), access.generation(), new SqliteRequest.BoundSql(sql, null));
    }
}
