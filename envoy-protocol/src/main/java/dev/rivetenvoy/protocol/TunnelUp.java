package dev.rivetenvoy.protocol;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tunnel message on its way to the client. */
public sealed interface TunnelUp {
    record ResponseStart(int status, Map<String, String> headers, byte @Nullable [] body, boolean stream)
            implements TunnelUp {}

    record ResponseChunk(byte[] body, boolean finish) implements TunnelUp {}

    record ResponseAbort(AbortReason reason) implements TunnelUp {}

    record RequestWindow(long consumedBytes) implements TunnelUp {}

    record RequestBodyCancel() implements TunnelUp {}

    record SocketOpen(boolean canHibernate) implements TunnelUp {}

    record SocketMessage(byte[] data, boolean binary) implements TunnelUp {}

    record SocketAck(int index) implements TunnelUp {}

    record SocketClose(@Nullable Integer code, @Nullable String reason, boolean hibernate) implements TunnelUp {}
}
