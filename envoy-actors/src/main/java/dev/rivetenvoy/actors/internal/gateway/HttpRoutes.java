package dev.rivetenvoy.actors.internal.gateway;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.internal.invoke.Invoker;
import dev.rivetenvoy.actors.internal.invoke.RefusedException;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.actors.internal.wire.Encoding;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/** Serves HTTP requests, actions and raw ones, each as a session that lasts for the call. Used in a turn. */
public final class HttpRoutes {
    private static final String ACTION = "/action/";
    private static final Pattern RAW = Pattern.compile("(?s)/request([/?].*)?");
    private static final Pattern SMALL_NUMBER = Pattern.compile("\\d{1,9}");

    private final ActorContext actor;
    private final Turn turn;
    private final Invoker invoker;
    private final Sessions sessions;
    private final Actions actions;
    private final MessageLimits limits;

    public HttpRoutes(
            ActorContext actor, Turn turn, Invoker invoker, Sessions sessions, Actions actions, MessageLimits limits) {
        this.actor = actor;
        this.turn = turn;
        this.invoker = invoker;
        this.sessions = sessions;
        this.actions = actions;
        this.limits = limits;
    }

    public Response serve(Request request) {
        return new Exchange(request).serve();
    }

    private final class Exchange {
        private final Request request;
        private final Encoding encoding;
        private final Session session;

        /** Names the code that is running, for the log. */
        private String what = "A request";

        Exchange(Request request) {
            this.request = request;
            this.encoding =
                    request.header("x-rivet-encoding").flatMap(Encoding::named).orElse(Encoding.JSON);
            this.session = new Session(sessions, request, null, null);
        }

        Response serve() {
            Response response;
            try {
                response = route();
            } catch (Exception | Error failure) {
                response = actions.errorResponse(failure, what).toHttp(encoding);
            }
            actions.disconnect(session);
            return Response.later(HeldResponse.untilSaved(response, encoding, turn));
        }

        private Response route() throws Exception {
            String target = request.target();
            if (target.startsWith(ACTION)) {
                return action();
            }
            if (RAW.matcher(target).matches()) {
                return raw();
            }
            // Not actor.not_found, which would make the official client repeat the call sixty times.
            throw new RefusedException(
                    404,
                    ErrorCodes.ACTOR_ROUTE_NOT_FOUND,
                    target.startsWith("/queue/")
                            ? "Java actors have no queues; call an action"
                            : "The actor has no such route");
        }

        private Response action() throws Exception {
            if (!request.method().equals("POST")) {
                throw new RefusedException(405, ErrorCodes.ACTOR_METHOD_NOT_ALLOWED, "An action is called with POST");
            }
            List<String> path = request.segments();
            String name = String.join("/", path.subList(1, path.size()));
            List<?> arguments = encoding.readHttpArguments(body());
            connect();
            what = name;
            Response result = Response.bytes(actions.call(
                    name, arguments, session, output -> limits.checkOutgoing(encoding.httpResult(output))));
            return encoding == Encoding.JSON ? result.withHeader("content-type", encoding.contentType()) : result;
        }

        private byte[] body() throws IOException {
            int limit = limits.maxIncomingBytes();
            byte[] body = request.header("content-length")
                            .filter(length ->
                                    SMALL_NUMBER.matcher(length).matches() && Integer.parseInt(length) <= limit)
                            .isPresent()
                    ? request.bytes()
                    : request.body().readNBytes(limit + 1);
            limits.checkIncoming(body.length);
            return body;
        }

        private Response raw() throws Exception {
            actions.refuseIfDestroying();
            connect();
            what = "onRequest";
            HeldResponse held = new HeldResponse(actor, turn, sessions.contracts.binder());
            AtomicReference<Response> response = new AtomicReference<>();
            invoker.runHook(
                    what,
                    session,
                    hooks ->
                            response.set(held.of(requireNonNull(hooks.onRequest(request), "onRequest returned null"))));
            return requireNonNull(response.get());
        }

        private void connect() throws Exception {
            what = "onConnect";
            actions.connect(session);
        }
    }
}
