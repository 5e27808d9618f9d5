package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.protocol.TunnelUp;
import java.util.Arrays;

/** A response whose body is ready: one message, or chunks if it is large and the engine takes them. */
final class WholeResponse extends ResponseOutput {
    /** No one response counts for more of the host's budget than this part, so one stalled client refuses no other. */
    private static final int BUDGET_SHARE = 8;

    private final TunnelUp.ResponseStart response;
    private long charged;
    private int position;

    WholeResponse(HttpTunnel tunnel, TunnelUp.ResponseStart response) {
        super(tunnel);
        this.response = response;
        byte[] body = response.body();
        charged = Math.min(
                body == null ? 0 : body.length, tunnel.services.config().maxBufferedBytes() / BUDGET_SHARE);
        tunnel.services.responses().take(charged);
    }

    @Override
    Progress sendNext() {
        byte[] body = response.body();
        if (body == null || body.length <= CHUNK_BYTES || !tunnel.canStream) {
            tunnel.send(response);
            return Progress.DONE;
        }
        int size = Math.min(CHUNK_BYTES, body.length - position);
        if (!hasRoomFor(size)) {
            return Progress.WAITING;
        }
        position += size;
        sendPart(
                response.status(),
                response.headers(),
                Arrays.copyOfRange(body, position - size, position),
                position == body.length);
        return position == body.length ? Progress.DONE : Progress.MORE;
    }

    @Override
    void release(String why) {
        tunnel.services.responses().give(charged);
        charged = 0;
    }
}
