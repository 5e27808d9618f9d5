package dev.rivetenvoy.protocol;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message from a host to the engine. */
public sealed interface ToRivet {
    /** Announces the host. Each value of {@code actorNames}, and {@code metadata}, is JSON text. */
    record Metadata(
            @Nullable Map<String, String> actorNames,
            @Nullable String metadata) implements ToRivet {}

    record Events(List<EventWrapper> events) implements ToRivet {}

    record AckCommands(List<Checkpoint> checkpoints) implements ToRivet {}

    record Stopping() implements ToRivet {}

    record Pong(long ts) implements ToRivet {}

    record Kv(String actorId, long requestId, KvRequest request) implements ToRivet {}

    /** {@code tunnelId} is the gateway's id followed by the request's, read as one big-endian number. */
    record Tunnel(long tunnelId, int index, TunnelUp message) implements ToRivet {}

    /** Tags 7 to 14: the request's type gives the tag. */
    record Sqlite(long requestId, SqliteRequest request) implements ToRivet {}
}
