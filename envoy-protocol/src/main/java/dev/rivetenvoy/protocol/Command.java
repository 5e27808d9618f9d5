package dev.rivetenvoy.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the engine tells a host to do with an actor. */
public sealed interface Command {
    record Start(
            String name,
            @Nullable String key,
            long createTs,
            byte @Nullable [] input,
            List<Long> hibernatingTunnelIds,
            @Nullable PreloadedKv preloadedKv)
            implements Command {}

    record Stop(StopCause cause) implements Command {}

    /** In tag order. */
    enum StopCause {
        SLEEP_INTENT,
        STOP_INTENT,
        DESTROY,
        GOING_AWAY,
        LOST
    }

    record PreloadedKv(List<PreloadedEntry> entries, List<byte[]> requestedKeys, List<byte[]> requestedPrefixes) {}

    record PreloadedEntry(byte[] key, byte[] value, KvMetadata metadata) {}
}
