package dev.rivetenvoy.actors.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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

    /**
     * Writes the actor's state, KV, SQL and pending work, all as of one turn. The actor must be typed, and its host must have
     * {@code envoy-inspector}. The stream is not closed.
     *
     * @param inspectorToken the host's {@code RIVET_INSPECTOR_TOKEN}
     * @throws IOException if the stream fails
     */
    void exportTo(OutputStream file, String inspectorToken) throws IOException;

    /**
     * Replaces all of this actor's data with what {@link #exportTo} wrote for an actor of the same type, and restarts it. A
     * file that is cut off or damaged fails with {@code actor.copy_refused}, and changes nothing. The stream is not closed.
     *
     * @param inspectorToken the host's {@code RIVET_INSPECTOR_TOKEN}
     * @throws IOException if the stream fails, which changes nothing
     */
    void restoreFrom(InputStream file, String inspectorToken) throws IOException;

    /** Asks the engine to put the actor to sleep. */
    void sleep();

    /** Destroys the actor and its data. */
    void destroy();
}
