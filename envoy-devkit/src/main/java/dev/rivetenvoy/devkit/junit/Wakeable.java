package dev.rivetenvoy.devkit.junit;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;

/** A plain actor's callbacks, with one more route, by which a test wakes the actor without its handlers knowing. */
record Wakeable(ActorCallbacks actor, String route) implements ActorCallbacks {
    @Override
    public Response onRequest(Request request) throws Exception {
        return request.target().equals(route) ? Response.status(204) : actor.onRequest(request);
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
}
