package dev.rivetenvoy.protocol;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tunnel message on its way to the actor. */
public sealed interface TunnelDown {
    record RequestStart(
            String actorId,
            @Nullable Long generation,
            String method,
            String path,
            Map<String, String> headers,
            byte @Nullable [] body,
            boolean stream,
            boolean responseStream)
            implements TunnelDown {}

    record RequestChunk(byte[] body, boolean finish) implements TunnelDown {}

    record RequestAbort(@Nullable String actorId, @Nullable Long generation, AbortReason reason)
            implements TunnelDown {}

    record RequestBodyCancel() implements TunnelDown {}

    record ResponseWindow(long consumedBytes) implements TunnelDown {}

    record SocketOpen(String actorId, @Nullable Long generation, String path, Map<String, String> headers)
            implements TunnelDown {}

    record SocketMessage(byte[] data, boolean binary) implements TunnelDown {}

    record SocketClose(@Nullable Integer code, @Nullable String reason) implements TunnelDown {}
}
