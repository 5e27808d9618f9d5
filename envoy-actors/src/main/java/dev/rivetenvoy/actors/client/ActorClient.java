package dev.rivetenvoy.actors.client;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.rivetenvoy.actors.internal.caller.Caller;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.client.EnvoyConfig;
import java.util.function.Consumer;

/**
 * Calls actors through the engine. Thread-safe; make one and share it. A call fails with an {@link ActorCallException}. It
 * is repeated only where that cannot double its effect on the actor's data. A call made in an actor's turn gives up that
 * turn, and expires before the action does.
 *
 * <pre>{@code
 * try (ActorClient actors = ActorClient.create(EnvoyConfig.fromEnvironment().build())) {
 *     actors.getOrCreate(Room.class, "lobby").post("hello");
 * }
 * }</pre>
 */
public interface ActorClient extends AutoCloseable {
    /** Returns a client with the config's endpoint, namespace, token, pool, TLS settings and observations. It does no I/O yet. */
    static ActorClient create(EnvoyConfig config) {
        return Caller.open(config, new Contracts(null));
    }

    /** Like {@link #create(EnvoyConfig)}, with Jackson configured as the actors' host has it. */
    static ActorClient create(EnvoyConfig config, Consumer<JsonMapper.Builder> mapper) {
        return Caller.open(config, new Contracts(mapper));
    }

    /** Returns a proxy for the actor with this key, which its first call creates if need be. */
    default <T> T getOrCreate(Class<T> type, String... key) {
        return directory(type).getOrCreate(key).proxy();
    }

    /** Returns a proxy for the actor with this key. Its calls fail with {@code actor.not_found} while there is none. */
    default <T> T get(Class<T> type, String... key) {
        return directory(type).get(key).proxy();
    }

    /**
     * Returns the actors of one type, for all else: creation input, params, lists, ids, connections and asynchronous calls.
     *
     * @throws IllegalArgumentException naming the method, if the interface has one that cannot be called
     */
    <T> ActorDirectory<T> directory(Class<T> type);

    /** Closes every connection, and fails the asynchronous calls in progress. On the client of an actor's context it does nothing. */
    @Override
    void close();
}
