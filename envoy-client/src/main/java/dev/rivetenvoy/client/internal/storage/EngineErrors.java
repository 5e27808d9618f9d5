package dev.rivetenvoy.client.internal.storage;

import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.KvResponse;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the engine's storage errors. Those of KV are bare text, so only their words tell what happened. */
public final class EngineErrors {
    private static final Pattern RETRY_AFTER = Pattern.compile("retry_after_ms=(\\d{1,9})");
    private static final long DEFAULT_RETRY_MS = 100;
    private static final List<String> DISOWNED = List.of("actor is not running on this envoy", "actor does not exist");
    private static final List<String> OVERSIZED_REPLY = List.of("kv_response_too_large", "exceeds its byte limit");

    /** Errors known to come before anything is written. Any other leaves a write's outcome unknown. */
    private static final List<String> REJECTED = List.of("invalid KV batch", "too large", "too long", "a maximum of");

    private EngineErrors() {}

    /** Returns whether a read failed because it took in more bytes than the engine allows. */
    public static boolean isReplyTooLarge(Throwable failure) {
        return Futures.cause(failure) instanceof StorageException storage
                && storage.code().equals(ErrorCodes.STORAGE_REPLY_TOO_LARGE);
    }

    /** Returns how long an overloaded engine asks to be left alone, or -1 for any other response. */
    static long retryAfterMs(Object response) {
        String message;
        if (response instanceof KvResponse.Failure kv && kv.message().startsWith(ErrorCodes.DEPOT_OVERLOADED)) {
            message = kv.message();
        } else if (response instanceof SqliteResponse.Failure sql
                && sql.group().equals("depot")
                && sql.code().equals("overloaded")) {
            message = sql.message();
        } else {
            return -1;
        }
        Matcher delay = RETRY_AFTER.matcher(message);
        return delay.find() ? Long.parseLong(delay.group(1)) : DEFAULT_RETRY_MS;
    }

    static boolean isDisowned(String message) {
        return mentions(message, DISOWNED);
    }

    static StorageException ofKv(StorageCall call, String message) {
        boolean harmless = call.isRead() || isDisowned(message) || mentions(message, REJECTED);
        String code = call.isRead() && mentions(message, OVERSIZED_REPLY)
                ? ErrorCodes.STORAGE_REPLY_TOO_LARGE
                : ErrorCodes.STORAGE_ENGINE_ERROR;
        return call.failure(
                harmless ? Outcome.REFUSED : Outcome.UNKNOWN, code, "the engine answered \"" + message + "\"");
    }

    private static boolean mentions(String message, List<String> phrases) {
        return phrases.stream().anyMatch(message::contains);
    }
}
