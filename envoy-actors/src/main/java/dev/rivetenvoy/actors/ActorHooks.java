package dev.rivetenvoy.actors;

import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;

/**
 * What a typed actor's class may implement beside its actions. Every hook is optional, and runs like an action: in a turn,
 * under the action timeout, and rolled back if it throws.
 */
public interface ActorHooks {
    /** Runs at the actor's first start, before {@link #onWake}. It runs again if its last turn was not saved, so what it does before giving up a turn must bear repeating. */
    default void onCreate() throws Exception {}

    /** Runs at every start. An exception fails the start. */
    default void onWake() throws Exception {}

    /** Runs last before the actor sleeps or moves. It does not run after a crash. */
    default void onSleep() throws Exception {}

    /** Runs last before the actor is destroyed, if it was awake. */
    default void onDestroy() throws Exception {}

    /** Runs for each WebSocket, and before each HTTP call, raw ones too. An exception refuses the client. */
    default void onConnect(Connection connection) throws Exception {}

    /** Runs before a connection subscribes to an event. An exception refuses that subscription, and the client is told. */
    default void onSubscribe(Connection connection, String event) throws Exception {}

    /** Runs in the turn that makes a dead letter. If it throws, the dead letter is kept all the same. */
    default void onDeadLetter(DeadLetter letter) throws Exception {}

    /** Runs when a connection that was accepted ends. */
    default void onDisconnect(Connection connection) throws Exception {}

    /** Answers a raw request, such as the JavaScript client's {@code fetch} makes. */
    default Response onRequest(Request request) throws Exception {
        return Response.status(404);
    }

    /** Accepts a raw WebSocket by returning, or closes it. */
    default void onWebSocket(WebSocket socket) throws Exception {
        socket.close(1008, "This actor serves no raw WebSockets");
    }

    /** Handles a raw WebSocket's message. An exception closes the socket with 1011. */
    default void onMessage(WebSocket socket, WebSocketMessage message) throws Exception {}

    /** Reports the end of a raw WebSocket, before {@link #onDisconnect}. */
    default void onClose(WebSocket socket, int code, String reason) throws Exception {}
}
