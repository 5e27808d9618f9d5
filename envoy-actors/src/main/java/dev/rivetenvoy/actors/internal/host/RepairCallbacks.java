package dev.rivetenvoy.actors.internal.host;

import dev.rivetenvoy.actors.internal.gateway.Sessions;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.actors.spi.InspectedActor;
import dev.rivetenvoy.actors.spi.Inspector;
import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.spi.EngineError;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.TurnListener;
import java.time.Duration;
import java.util.Optional;

/**
 * The start that follows a failed one, if the inspector can be opened. It runs none of the actor's code and serves only the
 * inspector. It is brief, so that a passing fault costs clients little: the next start is a real one again.
 */
final class RepairCallbacks implements ActorCallbacks, TurnListener {
    private static final Duration LIFETIME = Duration.ofSeconds(10);

    /** What a caller gets when a start fails, and on which the engine routes the request again. */
    private static final Response NOT_BEGUN = Response.text(
                    "{\"group\":\"guard\",\"code\":\"actor_stopped_while_waiting\",\"message\":\"The actor's start failed\"}")
            .withStatus(503)
            .withHeader("content-type", "application/json")
            .withHeader("x-rivet-error", ErrorCodes.GUARD_ACTOR_STOPPED_WHILE_WAITING)
            .withHeader(EngineError.NOT_BEGUN_HEADER, "1");

    private final ActorContext actor;
    private final Turn turn;
    private final Inspector inspector;
    private final InspectedActor inspected;
    private final Inspector.Endpoint endpoint;

    RepairCallbacks(TypedActorType type, ActorRuntime runtime, Turn turn, Inspector inspector, String reason) {
        this.actor = runtime.context();
        this.turn = turn;
        this.inspector = inspector;
        Sessions sessions = new Sessions(actor, turn, type.contracts(), type.limits());
        inspected = new TypedContext(type, runtime, turn, sessions).inspection(Optional.of(reason));
        endpoint = inspector.attach(inspected);
        runtime.setTurnListener(this);
    }

    @Override
    public void onStart() {
        actor.every(LIFETIME, () -> {
            if (!inspected.isCopying()) {
                actor.sleep();
            }
        });
    }

    @Override
    public Response onRequest(Request request) {
        if (inspector.serves(request)) {
            return endpoint.serve(request);
        }
        makeWayForRealStart();
        return NOT_BEGUN;
    }

    @Override
    public void onWebSocket(WebSocket socket) {
        if (inspector.serves(socket)) {
            endpoint.opened(socket);
        } else {
            turnAway(socket);
        }
    }

    @Override
    public void onMessage(WebSocket socket, WebSocketMessage message) {
        if (inspector.serves(socket)) {
            endpoint.received(socket, message);
        } else {
            turnAway(socket);
        }
    }

    @Override
    public void onClose(WebSocket socket, int code, String reason) {
        if (inspector.serves(socket)) {
            endpoint.closed(socket);
        } else if (socket.hibernates()) {
            turnAway(socket);
        }
    }

    /** The work waits for the next start, which takes up whatever is due before an alarm this near. */
    @Override
    public void onAlarm() {
        actor.setAlarm(actor.now().plus(LIFETIME.multipliedBy(2)));
    }

    @Override
    public void onStop(StopReason reason) {
        turn.flush(true);
    }

    @Override
    public void onTurnEnd() {
        turn.end();
        endpoint.turnEnded();
    }

    private void turnAway(WebSocket socket) {
        if (socket.hibernates()) {
            // Returning would acknowledge a message, or a close, that the actor has not seen.
            actor.crash(new IllegalStateException("A hibernating socket needs the actor, whose last start failed"));
        } else {
            makeWayForRealStart();
            socket.close(1012, ErrorCodes.ACTOR_STOPPED);
        }
    }

    /** An operator who is at work keeps the rest of this start's time. */
    private void makeWayForRealStart() {
        if (!endpoint.hasAdmittedAnybody()) {
            actor.sleep();
        }
    }
}
