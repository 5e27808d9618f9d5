package dev.rivetenvoy.actors.client;

import java.time.Duration;

/**
 * One actor. Each of its calls is an HTTP request of its own, so asynchronous ones may run in any order.
 *
 * @param <T> the actor's interface
 */
public interface ActorHandle<T> extends ActorCalls<T> {
    /** Returns the actor's id, asking the engine unless the handle was made from one. */
    String id();

    /** Returns a connection, which opens in the background. Close it when done. */
    ActorConnection<T> connect();

    /** Like {@link #connect()}, with a listener that is there before the first event can come. */
    <E> ActorConnection<T> connect(Class<E> events, E listener);

    /** Returns a token with which a browser can reach this actor, by its id, and no other. Engine 2 has none. */
    String issueToken(Duration lifetime);

    /** Asks the engine to put the actor to sleep. */
    void sleep();

    /** Destroys the actor and its data. */
    void destroy();
}
