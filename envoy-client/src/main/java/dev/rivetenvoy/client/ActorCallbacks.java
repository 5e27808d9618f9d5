package dev.rivetenvoy.client;

import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;

/**
 * What one start of an actor does. Every callback is optional and runs in a turn of its own, so the object's fields need
 * no locks. The text of an exception is logged, and never reaches a client.
 */
public interface ActorCallbacks {
    /** Runs before anything else, and has 25 seconds. An exception fails the start, and the actor keeps its data. */
    default void onStart() throws Exception {}

    /** Answers an HTTP request. An exception becomes a 500, and the actor lives on. */
    default Response onRequest(Request request) throws Exception {
        return Response.status(404);
    }

    /**
     * Decides on a new WebSocket: returning accepts it, and {@link WebSocket#close} refuses it. An exception closes it
     * with 1011. Not called again for a socket that wakes from hibernation.
     */
    default void onWebSocket(WebSocket socket) throws Exception {
        socket.close(1008, "This actor serves no WebSockets");
    }

    /** Handles a socket's messages one at a time, in order. An exception closes the socket with 1011. */
    default void onMessage(WebSocket socket, WebSocketMessage message) throws Exception {}

    /** Reports the end of a socket, once, after its last message and whichever side closed it. */
    default void onClose(WebSocket socket, int code, String reason) throws Exception {}

    /**
     * Runs when the alarm is due: at least once, whether the actor was awake, asleep or moved. After an exception it
     * runs again, first in 5 seconds and then at doubling intervals of up to 10 minutes.
     */
    default void onAlarm() throws Exception {}

    /**
     * Runs last in an orderly stop, after admitted requests have ended and sockets have closed. Storage still works. It
     * does not run after a crash or a lost connection, so save what matters as you go.
     */
    default void onStop(StopReason reason) throws Exception {}
}
