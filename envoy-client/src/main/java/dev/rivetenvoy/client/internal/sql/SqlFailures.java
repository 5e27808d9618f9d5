package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the engine's SQLite errors. Engine 2 has one code for nearly all, so there only the words tell. */
final class SqlFailures {
    static final String REMOTE_LIMIT =
            "remote SQL allows 256 MiB on engine 3 and 10 GiB on engine 2, and envoy-sqlite allows 10 GiB on both";

    private static final Pattern SQLITE_SAID =
            Pattern.compile("failed to (?:prepare|step|bind|exec\\w*) sqlite[^:]*: ");
    /** Not {@code sqlite.response_too_large}: engine 3 commits an {@code INSERT ... RETURNING} whose rows it then refuses. */
    private static final Set<String> HARMLESS =
            Set.of(ErrorCodes.SQLITE_TRANSACTION_TOO_LARGE, ErrorCodes.DEPOT_COMMIT_TOO_LARGE);

    private SqlFailures() {}

    static String code(SqliteResponse.Failure failure) {
        return failure.group() + "." + failure.code();
    }

    static boolean isFence(SqliteResponse.Failure failure) {
        return code(failure).equals(ErrorCodes.DEPOT_HEAD_FENCE_MISMATCH)
                || failure.message().equals("actor does not exist");
    }

    /** Returns whether SQLite refused a statement with these words. */
    static boolean says(StorageException failure, String words) {
        return failure.code().equals(ErrorCodes.SQL_ERROR)
                && String.valueOf(failure.getMessage()).contains(words);
    }

    /** Returns the exception for a failure. One that means the generation is over also ends it. */
    static StorageException of(StorageAccess access, SqliteResponse.Failure failure, boolean mayWrite) {
        String code = code(failure);
        String message = failure.message();
        Matcher prefix = SQLITE_SAID.matcher(message);
        boolean bySqlite = prefix.find();
        if (code.equals(ErrorCodes.SQLITE_QUERY_ERROR)
                || (bySqlite && code.equals(ErrorCodes.CORE_INTERNAL_ERROR) && !message.contains("I/O error"))) {
            String said = bySqlite ? message.substring(prefix.end()) : message;
            if (said.contains("database or disk is full")) {
                return new StorageException(
                        Outcome.REFUSED, ErrorCodes.SQL_DATABASE_FULL, "The database is full: " + REMOTE_LIMIT);
            }
            return new StorageException(Outcome.REFUSED, ErrorCodes.SQL_ERROR, said);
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
