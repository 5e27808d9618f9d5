package dev.rivetenvoy.actors;

import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.http.RequestHead;
import java.util.Optional;

/** A client's WebSocket, or one HTTP call. Use it in a turn. */
public interface Connection {
    /** Returns an id that no other connection has. */
    String id();

    /**
     * Returns the params that the client connected with.
     *
     * @throws EnvoyException if they do not fit the type; let it pass, and the client is told why
     */
    <T> Optional<T> params(Class<T> type);

    /** Returns true for a WebSocket, and false for a connection that lasts for one call. */
    boolean isWebSocket();

    /** Returns the actor that makes this call, if the hosts of both have the same peer secret. */
    Optional<CallingActor> callingActor();

    /** Returns the HTTP request or the handshake, for its headers and cookies. */
    RequestHead request();

    /** Keeps a value for as long as the connection lasts. It is not saved, and not rolled back. */
    void setState(Object state);

    /**
     * Returns what {@link #setState} was given.
     *
     * @throws IllegalStateException if nothing was
     */
    <T> T state(Class<T> type);

    /** Returns a proxy whose calls go to this client as events, subscribed or not. An HTTP call or a raw socket gets none. */
    <E> E send(Class<E> events);

    /** Closes the WebSocket, behind what was sent before, and runs nothing more that it has sent. Clients reconnect, so refuse them in {@code onConnect} to keep them out. */
    void disconnect(String reason);
}
