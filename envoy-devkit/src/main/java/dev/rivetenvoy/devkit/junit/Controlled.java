package dev.rivetenvoy.devkit.junit;

import dev.rivetenvoy.actors.spi.ScheduleControl;
import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;

/** An actor's callbacks, with one more route, through which a test makes its next schedule or its alarm run. */
record Controlled(ActorCallbacks actor, ActorContext context, String route) implements ActorCallbacks {
    @Override
    public Response onRequest(Request request) throws Exception {
        if (!request.target().equals(route)) {
            return actor.onRequest(request);
        }
        return Response.status((actor instanceof ScheduleControl typed ? typed.runNextSchedule() : ring()) ? 200 : 204);
    }

    @Override
    public void onStart() throws Exception {
        actor.onStart();
    }

    @Override
    public void onWebSocket(WebSocket socket) throws Exception {
        actor.onWebSocket(socket);
    }

    @Override
    public void onMessage(WebSocket socket, WebSocketMessage message) throws Exception {
        actor.onMessage(socket, message);
    }

    @Override
    public void onClose(WebSocket socket, int code, String reason) throws Exception {
        actor.onClose(socket, code, reason);
    }

    @Override
    public void onAlarm() throws Exception {
        actor.onAlarm();
    }

    @Override
    public void onStop(StopReason reason) throws Exception {
        actor.onStop(reason);
    }

    private boolean ring() throws Exception {
        boolean set = context.alarm().isPresent();
        if (set) {
            context.clearAlarm();
            actor.onAlarm();
        }
        return set;
    }
}
