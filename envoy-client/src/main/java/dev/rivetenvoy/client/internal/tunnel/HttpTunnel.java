package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.internal.engine.EngineLine;
import dev.rivetenvoy.client.internal.http.HeaderRules;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.protocol.AbortReason;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import org.jspecify.annotations.Nullable;

/** The loop's side of an HTTP request: when it goes to the actor, and how it ends. */
final class HttpTunnel extends Tunnel {
    /** A request that declares no more than this is dispatched whole. */
    private static final int SMALL_BODY_BYTES = 64 * 1024;

    private static final int MAX_SILENT_MINUTES = 10;

    /** From any thread: whether the engine takes a response in chunks. */
    final boolean canStream;

    /** Thread-safe. */
    final RequestBody body;

    private final IncomingRequest request;
    private final HttpExchange exchange;
    private final boolean waitsForBody;
    private boolean dispatched;
    private int expectedIndex = 1;
    private int silentMinutes;
    private @Nullable ResponseOutput output;

    HttpTunnel(long id, ActorTunnels actor, TunnelDown.RequestStart start) {
        super(id, actor, EngineLine.ofTunnel(start.generation()));
        canStream = start.responseStream();
        long declared = HeaderRules.length(start.headers().get("content-length"));
        waitsForBody = declared >= 0 && declared <= SMALL_BODY_BYTES;
        body = new RequestBody(this, declared);
        request = new IncomingRequest(this, start);
        exchange = new HttpExchange(this, request);
    }

    void begin(TunnelDown.RequestStart start) {
        arrived(start.body(), false, !start.stream());
    }

    @Override
    void received(int index, TunnelDown message) {
        silentMinutes = 0;
        if (message instanceof TunnelDown.RequestAbort) {
            services.counters().count(Counters.Kind.DROPPED_CANCELLED_REQUEST);
            drop();
            return;
        }
        if (index != expectedIndex) {
            broken("message " + index + " came where " + expectedIndex + " was due");
            return;
        }
        expectedIndex = (expectedIndex + 1) & 0xFFFF;
        if (message instanceof TunnelDown.RequestChunk chunk) {
            arrived(chunk.body(), true, chunk.finish());
        } else if (message instanceof TunnelDown.ResponseWindow window) {
            if (output != null && output.credit(window.consumedBytes())) {
                offer();
            } else {
                broken("the engine credited bytes that were never sent");
            }
        } else if (message instanceof TunnelDown.RequestBodyCancel) {
            body.fail("the engine cancelled it");
            serve();
        } else {
            broken("a WebSocket message came on a request");
        }
    }

    @Override
    void serve() {
        if (!dispatched
                && !isFreed()
                && actor.isServing()
                && !(waitsForBody && body.isSmallAndUnfinished(SMALL_BODY_BYTES))) {
            dispatched = true;
            actor.target.mailbox().enqueue(exchange);
        }
    }

    /** Takes the response, or the one that replaces a stream that failed before its first byte. */
    void answer(ResponseOutput next) {
        if (isFreed()) {
            next.release("the request has ended");
        } else {
            output = next;
            offer();
        }
    }

    @Override
    protected boolean sendNext() {
        if (output == null || isFreed()) {
            return false;
        }
        ResponseOutput.Progress progress = output.sendNext();
        if (progress == ResponseOutput.Progress.DONE) {
            end("its response has ended");
        }
        return progress == ResponseOutput.Progress.MORE;
    }

    @Override
    void sessionEnded() {
        if (canStream) {
            cancel("the connection to the engine was lost");
        }
    }

    @Override
    void cutOff() {
        // A response that needs just one more message still gets it.
        sendNext();
        if (!isFreed()) {
            services.counters().count(Counters.Kind.DROPPED_CUT_OFF_REQUEST);
            // Engine 3 would turn WRONG_GENERATION into this code too, but without the mark that nothing began.
            fail(Refusal.STOPPED_WHILE_WAITING, Refusal.CUT_OFF, "the actor stopped");
        }
    }

    @Override
    void drop() {
        cancel("the client left");
    }

    /** Ends a request whose client has neither sent nor read for a long time while the actor waited for it. */
    void minutePassed() {
        boolean waiting =
                (!dispatched && actor.isServing()) || body.isAwaited() || (output != null && output.isStalled());
        silentMinutes = waiting ? silentMinutes + 1 : 0;
        if (silentMinutes > MAX_SILENT_MINUTES) {
            services.counters().count(Counters.Kind.DROPPED_CUT_OFF_REQUEST);
            String why = "the client was silent for " + MAX_SILENT_MINUTES + " minutes";
            Refusal timeout = new Refusal(408, ErrorCodes.REQUEST_TIMEOUT, "The request ended because " + why);
            fail(timeout, timeout, why);
        }
    }

    private void arrived(byte @Nullable [] bytes, boolean windowed, boolean finish) {
        switch (body.add(bytes, windowed, finish)) {
            case TAKEN -> serve();
            case OVER_WINDOW -> broken("the engine overran the upload window");
            case AFTER_END -> broken("a chunk came after the last");
            case OVER_BUDGET -> {
                services.counters().count(Counters.Kind.REFUSED_HOST_OVERLOADED);
                fail(Refusal.HOST_OVERLOADED, Refusal.CUT_OFF, "the host has no room for more request bodies");
            }
        }
    }

    private void broken(String why) {
        services.counters().count(Counters.Kind.DROPPED_BROKEN_TUNNEL);
        actor.target.log().warn("A request was ended: " + why, null);
        Refusal refusal = new Refusal(500, ErrorCodes.ENVOY_TUNNEL_ERROR, "The request ended because " + why);
        fail(refusal, refusal, why);
    }

    /** Only a request that no handler has seen may get an answer that invites a retry. */
    private void fail(Refusal ifUnseen, Refusal ifSeen, String why) {
        if (output != null && output.hasStarted()) {
            send(new TunnelUp.ResponseAbort(new AbortReason(AbortReason.Kind.INTERNAL_ERROR, why)));
        } else {
            send((exchange.withdraw() ? ifUnseen : ifSeen).toResponse());
        }
        cancel(why);
    }

    private void cancel(String why) {
        exchange.withdraw();
        request.cancel(why);
        end(why);
    }

    private void end(String why) {
        body.release(why);
        if (output != null) {
            output.release(why);
        }
        free();
    }
}
