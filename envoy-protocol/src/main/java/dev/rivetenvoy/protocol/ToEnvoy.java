package dev.rivetenvoy.protocol;

import java.util.List;

/** A message from the engine to a host. */
public sealed interface ToEnvoy {
    record Init(long lostThresholdMs, long stopThresholdMs, long maxResponseBytes) implements ToEnvoy {}

    record Commands(List<CommandWrapper> commands) implements ToEnvoy {}

    record AckEvents(List<Checkpoint> checkpoints) implements ToEnvoy {}

    record Kv(long requestId, KvResponse response) implements ToEnvoy {}

    /** {@code tunnelId} is the gateway's id followed by the request's, read as one big-endian number. */
    record Tunnel(long tunnelId, int index, TunnelDown message) implements ToEnvoy {}

    record Ping(long ts) implements ToEnvoy {}

    /** Tags 6 to 13: the response's kind gives the tag. */
    record Sqlite(long requestId, SqliteResponse response) implements ToEnvoy {}
}
