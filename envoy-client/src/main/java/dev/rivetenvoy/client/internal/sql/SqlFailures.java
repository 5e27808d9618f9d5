package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the engine's SQLite errors. Engine 2 has one code for nearly all, so there only the words tell. */
final class SqlFailures {
    private static final Pattern SQLITE_SAID =
            Pattern.compile("failed to (?:prepare|step|bind|exec\\w*) sqlite[^:]*: ");
    /** Not {@code sqlite.response_too_large}: engine 3 commits an {@code INSERT ... RETURNING} whose rows it then refuses. */
    private static final Set<String> HARMLESS = Set.of("sqlite.transaction_too_large", "depot.commit_too_large");

    private SqlFailures() {}

    static String code(SqliteResponse.Failure failure) {
        return failure.group() + "." + failure.code();
    }

    static boolean isFence(SqliteResponse.Failure failure) {
        return code(failure).equals("depot.head_fence_mismatch")
                || failure.message().equals("actor does not exist");
    }

    /** Returns the exception for a failure. One that means the generation is over also ends it. */
    static StorageException of(StorageAccess access, SqliteResponse.Failure failure, boolean mayWrite) {
        String code = code(failure);
        String message = failure.message();
        Matcher prefix = SQLITE_SAID.matcher(message);
        boolean bySqlite = prefix.find();
        if (code.equals("sqlite.query_error")
                || (bySqlite && code.equals("core.internal_error") && !message.contains("I/O error"))) {
            return new StorageException(
                    Outcome.REFUSED, "sql.error", bySqlite ? message.substring(prefix.end()) : message);
        }
        boolean refused = !mayWrite || isFence(failure) || HARMLESS.contains(code) || message.contains("bind params");
        StorageException exception = new StorageException(
                refused ? Outcome.REFUSED : Outcome.UNKNOWN,
                code,
                "SQL for " + access + ": the engine answered \"" + message + "\"; "
                        + (refused ? "it had no effect" : "it may have been applied"));
        if (isFence(failure)) {
            access.crash(exception);
        }
        return exception;
    }
}
