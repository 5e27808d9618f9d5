package dev.rivetenvoy.client.internal.storage;

import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.EnvoyCodec;
import dev.rivetenvoy.protocol.KvRequest;
import dev.rivetenvoy.protocol.KvResponse;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import dev.rivetenvoy.protocol.ToRivet;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** One request to an actor's storage, from the call to its answer. */
final class StorageCall {
    final StorageLane lane;

    /** A {@link KvRequest} or a {@link SqliteRequest}. */
    final Object request;

    final long pinnedSession;
    final int bytes;

    /** Gives a {@link KvResponse} or a {@link StorageAccess.SqliteReply}. */
    final CompletableFuture<Object> answer = new CompletableFuture<>();

    long id;
    long startedNanos;
    boolean sent;

    StorageCall(StorageLane lane, Object request, long pinnedSession) {
        this.lane = lane;
        this.request = request;
        this.pinnedSession = pinnedSession;
        this.bytes = (int) Math.min(Integer.MAX_VALUE, (long) EnvoyCodec.sizeOf(message()));
    }

    ToRivet message() {
        return request instanceof KvRequest kv
                ? new ToRivet.Kv(lane.actorId(), id, kv)
                : new ToRivet.Sqlite(id, (SqliteRequest) request);
    }

    /** A read changes nothing, so it can be sent again. Any SQL may write. */
    boolean isRead() {
        return request instanceof KvRequest.Get
                || request instanceof KvRequest.Scan
                || request instanceof SqliteRequest.GetPages;
    }

    boolean accepts(Object response) {
        if (request instanceof SqliteRequest sqlite) {
            return response instanceof SqliteResponse reply && reply.kind() == sqlite.kind();
        }
        if (request instanceof KvRequest.Get) {
            return response instanceof KvResponse.Got got
                    && got.keys().size() == got.values().size();
        }
        if (request instanceof KvRequest.Scan) {
            return response instanceof KvResponse.Scanned rows
                    && rows.keys().size() == rows.values().size();
        }
        return request instanceof KvRequest.Put
                ? response instanceof KvResponse.Stored
                : response instanceof KvResponse.Deleted;
    }

    /** Names the operation for meters and messages. */
    String operation() {
        if (request instanceof SqliteRequest sqlite) {
            return "sqlite_" + sqlite.kind().name().toLowerCase(Locale.ROOT);
        }
        if (request instanceof KvRequest.Get) {
            return "kv_get";
        }
        return request instanceof KvRequest.Scan
                ? "kv_list"
                : request instanceof KvRequest.Put ? "kv_put" : "kv_delete";
    }

    /** Returns the failure of a call that got no usable answer. */
    StorageException unanswered(String code, String why) {
        return failure(!sent ? Outcome.NEVER_SENT : isRead() ? Outcome.REFUSED : Outcome.UNKNOWN, code, why);
    }

    StorageException failure(Outcome outcome, String code, String why) {
        String effect = switch (outcome) {
            case NEVER_SENT -> "it was never sent";
            case REFUSED -> "it had no effect";
            case UNKNOWN -> "it may have been applied";
        };
        return new StorageException(outcome, code, operation() + " for " + lane + ": " + why + "; " + effect);
    }
}
