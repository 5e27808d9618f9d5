package dev.rivetenvoy.client.internal.tunnel;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.http.BadRequestException;
import dev.rivetenvoy.client.http.BodyWriter;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.internal.http.HeaderRules;
import dev.rivetenvoy.client.internal.observe.Tracing;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.protocol.TunnelUp;
import io.micrometer.observation.Observation;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Runs a request's handler in a turn, and turns what it returns into output for the loop. */
final class HttpExchange implements Runnable {
    private static final byte[] NO_BODY = new byte[0];

    private final HttpTunnel tunnel;
    private final IncomingRequest request;
    private final TunnelTarget target;
    private boolean begun;
    private boolean withdrawn;
    private @Nullable Observation observation;

    HttpExchange(HttpTunnel tunnel, IncomingRequest request) {
        this.tunnel = tunnel;
        this.request = request;
        this.target = tunnel.actor.target;
    }

    /** Makes sure that the handler does not begin. Returns false if it already has. */
    synchronized boolean withdraw() {
        withdrawn = true;
        return !begun;
    }

    @Override
    public void run() {
        synchronized (this) {
            if (withdrawn) {
                return;
            }
            begun = true;
        }
        Tracing tracing = tunnel.services.tracing();
        if (tracing.isOn()) {
            observation = tracing.request(target.log().name(), target.log().id(), request);
            observation.scoped(this::handle);
        } else {
            handle();
        }
    }

    private void handle() {
        try {
            respond(requireNonNull(target.callbacks().onRequest(request), "onRequest returned null"), true);
        } catch (Throwable failure) {
            fail(failure);
        }
    }

    /** Only the handler's own thread, {@code inHandler}, can be kept for a stream's writer. */
    private void respond(Response response, boolean inHandler) throws IOException {
        Response.Body body = response.body();
        if (body instanceof Response.Bytes bytes) {
            whole(response, bytes.bytes());
        } else if (body instanceof Response.Json json) {
            whole(response, tunnel.services.json().write(json.value()));
        } else if (body instanceof Response.Later later) {
            respondLater(later.response());
        } else if (isBodiless(response) || request.method().equals("HEAD")) {
            Map<String, String> headers = HeaderRules.toWire(response.headers());
            send(new WholeResponse(tunnel, new TunnelUp.ResponseStart(response.status(), headers, null, false)), null);
        } else {
            StreamedResponse out =
                    new StreamedResponse(tunnel, response.status(), HeaderRules.toWire(response.headers()));
            BodyWriter writer = ((Response.Streamed) body).writer();
            if (inHandler && target.mailbox().holdsTurn()) {
                target.mailbox().giveUpTurn();
                stream(out, writer);
            } else {
                tunnel.services.dispatcher().submit(() -> target.mailbox().runWithoutTurn(() -> stream(out, writer)));
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The stage handles every failure.
    private void respondLater(CompletionStage<Response> stage) {
        stage.whenComplete((response, failure) -> {
            if (failure != null) {
                fail(Futures.cause(failure));
                return;
            }
            try {
                respond(requireNonNull(response, "The later response is null"), false);
            } catch (Throwable unusable) {
                fail(unusable);
            }
        });
    }

    private void whole(Response response, byte[] bytes) throws IOException {
        Map<String, String> headers = HeaderRules.toWire(response.headers());
        boolean head = request.method().equals("HEAD");
        if (isBodiless(response)) {
            headers.remove("content-length");
        } else if (!head || bytes.length > 0 || !headers.containsKey("content-length")) {
            headers.put("content-length", Integer.toString(bytes.length));
        }
        byte[] body = head || isBodiless(response) ? NO_BODY : bytes;
        if (!tunnel.canStream && body.length > tunnel.services.engine().maxBodyBytes()) {
            throw StreamedResponse.tooLargeToBuffer(tunnel);
        }
        send(new WholeResponse(tunnel, new TunnelUp.ResponseStart(response.status(), headers, body, false)), null);
    }

    private void stream(StreamedResponse out, BodyWriter writer) {
        try {
            // The listener is added on this thread, so that the loop need not wake until there is something to send.
            request.onCancelNow(out::release);
            out.writeWith(writer);
            ended(null);
        } catch (Throwable failure) {
            if (out.breakOff()) {
                fail(failure);
            } else {
                log(failure);
                ended(failure);
            }
        }
    }

    private void fail(Throwable failure) {
        Refusal refusal = Refusal.HANDLER_FAILED;
        if (failure instanceof BadRequestException refused) {
            refusal = Refusal.of(refused);
        } else {
            log(failure);
        }
        send(new WholeResponse(tunnel, refusal.toResponse()), failure);
    }

    private void log(Throwable failure) {
        // A handler that throws after its request was cancelled nearly always throws because of that.
        if (request.isCancelled() || target.mailbox().isClosed()) {
            target.log()
                    .debug("A cancelled request's handler threw "
                            + failure.getClass().getName());
        } else {
            target.log().warn("A request's handler failed", failure);
        }
    }

    private void send(ResponseOutput output, @Nullable Throwable failure) {
        tunnel.services.loop().post(() -> tunnel.answer(output));
        ended(failure);
    }

    private void ended(@Nullable Throwable failure) {
        if (observation != null) {
            Tracing.end(observation, failure);
        }
    }

    private static boolean isBodiless(Response response) {
        return response.status() == 204 || response.status() == 304;
    }
}
