package dev.rivetenvoy.actors.client;

import java.time.Duration;
import java.util.stream.Stream;

/**
 * The actors of one type, and options for reaching them. Immutable.
 *
 * @param <T> the actors' interface
 */
public interface ActorDirectory<T> {
    /** Returns a copy whose calls and connections carry these params. */
    ActorDirectory<T> withParams(Object params);

    /** Returns a copy that gives this input to the actors that it creates. */
    ActorDirectory<T> withInput(Object input);

    /** Returns a copy that creates actors in this pool, and not in the config's. */
    ActorDirectory<T> withPool(String pool);

    /** Returns a copy whose calls have this deadline, repeats included. The default is 60 seconds. */
    ActorDirectory<T> withTimeout(Duration timeout);

    /** Returns the actor with this key, which the handle's first use creates if need be. */
    ActorHandle<T> getOrCreate(String... key);

    /** Returns the actor with this key, without looking whether there is one. */
    ActorHandle<T> get(String... key);

    /** Returns the actor with this id, without looking whether there is one. */
    ActorHandle<T> byId(String id);

    /**
     * Creates an actor now. With no key, each call makes a new one.
     *
     * @throws ActorCallException {@code actor.duplicate_key} if the key is in use
     */
    ActorHandle<T> create(String... key);

    /** Returns every actor of the type, newest first, read a page at a time as the stream is consumed. */
    Stream<ActorInfo> list();
}
