package dev.rivetenvoy.actors.client;

import java.time.Duration;

/**
 * One actor. Each of its calls travels by the fastest way there is, so asynchronous ones may run in any order.
 *
 * @param <T> the actor's interface
 */
public interface ActorHandle<T> extends ActorCalls<T> {
    /** Returns the actor's id, asking the engine unless the handle was made from one. */
    String id();

    /**
     * Returns a way to make a call that takes effect once, however often it is made with this key. A repeat gets the
     * first answer, and the same key with another action or other arguments fails with {@code
     * actor.idempotency_key_reused}. The actor must be on a Java host.
     *
     * @param key up to 255 printable ASCII characters
     */
    ActorCalls<T> withIdempotencyKey(String key);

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
