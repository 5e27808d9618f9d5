package dev.rivetenvoy.actors.internal.host;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.internal.state.Output;
import dev.rivetenvoy.actors.internal.wire.Encoding;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Serves one HTTP request, an action or a raw one, as a connection that lasts for the call. */
final class HttpCall implements Output {
    private static final String ACTION = "/action/";

    private final TypedCallbacks actor;
    private final TypedContext context;
    private final Request request;
    private final Encoding encoding;
    private final Client client;
    private final CompletableFuture<Response> released = new CompletableFuture<>();
    private Response response = Response.status(500);
    private String what = "A request";

    HttpCall(TypedCallbacks actor, Request request) {
        this.actor = actor;
        this.context = actor.context();
        this.request = request;
        this.encoding =
                request.header("x-rivet-encoding").flatMap(Encoding::named).orElse(Encoding.JSON);
        this.client = new Client(context.clients, request, null, null);
    }

    Response serve() {
        try {
            response = route();
        } catch (Exception | Error failure) {
            response = actor.judge(failure, what).toResponse(encoding);
        }
        if (client.admitted) {
            actor.quietHook("onDisconnect", client, () -> actor.hooks().onDisconnect(client));
        }
        context.store.hold(this, HeldResponse.size(response));
        return Response.later(released);
    }

    @Override
    public void release() {
        released.complete(response);
    }

    @Override
    public void drop() {
        released.complete(Verdict.UNKNOWN.toResponse(encoding));
    }

    private Response route() throws Exception {
        String target = request.target();
        if (target.startsWith(ACTION)) {
            return action();
        }
        if (target.matches("(?s)/request([/?].*)?")) {
            connect();
            return context.invocations.run("onRequest", client, this::raw);
        }
        // Not actor.not_found, which would make the official client repeat the call sixty times.
        throw new Refused(
                404,
                "actor.route_not_found",
                target.startsWith("/queue/")
                        ? "Java actors have no queues; call an action"
                        : "The actor has no such route");
    }

    private Response action() throws Exception {
        if (!request.method().equals("POST")) {
            throw new Refused(405, "actor.method_not_allowed", "An action is called with POST");
        }
        List<String> path = request.segments();
        String name = String.join("/", path.subList(1, path.size()));
        int limit = context.definition.maxIncomingBytes;
        byte[] body = request.header("content-length")
                        .filter(length -> length.matches("\\d{1,9}") && Integer.parseInt(length) <= limit)
                        .isPresent()
                ? request.bytes()
                : request.body().readNBytes(limit + 1);
        if (body.length > limit) {
            throw context.definition.incomingTooLong();
        }
        List<?> arguments = encoding.readHttpArguments(body);
        connect();
        what = name;
        byte[] result = (byte[])
                actor.call(name, arguments, client, output -> context.definition.outgoing(encoding.httpResult(output)));
        return encoding == Encoding.JSON
                ? Response.bytes(result).withHeader("content-type", encoding.contentType())
                : Response.bytes(result);
    }

    private Response raw() throws Exception {
        return HeldResponse.of(requireNonNull(actor.hooks().onRequest(request), "onRequest returned null"), context);
    }

    private void connect() throws Exception {
        what = "onConnect";
        actor.hook(what, client, () -> actor.hooks().onConnect(client));
        client.admitted = true;
        what = "onRequest";
    }
}
