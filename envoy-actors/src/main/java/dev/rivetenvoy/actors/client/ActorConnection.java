package dev.rivetenvoy.actors.client;

import dev.rivetenvoy.client.Handle;
import java.util.concurrent.CompletableFuture;

/**
 * A WebSocket to one actor, which reconnects by itself until it is closed or refused. Calls begin in the order they were
 * made, and wait while it reconnects. One that was sent when the socket closed fails with an unknown outcome. Events in
 * between are lost.
 *
 * @param <T> the actor's interface
 */
public interface ActorConnection<T> extends ActorCalls<T>, AutoCloseable {
    /**
     * Subscribes to the interface's events, until the handle is closed. Listeners run one at a time, in order, on a thread
     * of the client's, and may make calls.
     */
    <E> Handle on(Class<E> events, E listener);

    /** Runs the listener, among the events, each time the socket has opened again: the time to fetch what was missed. */
    Handle onReconnect(Runnable listener);

    /** Completes when the socket first opens. Fails with the reason if the connection is refused or closed before then. */
    CompletableFuture<Void> opened();

    /** Completes when the connection is closed. Fails with the reason if it was refused for good. */
    CompletableFuture<Void> closed();

    /** Returns whether the socket is open now. */
    boolean isOpen();

    @Override
    void close();
}
