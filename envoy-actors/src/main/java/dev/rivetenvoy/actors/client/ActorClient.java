package dev.rivetenvoy.actors.client;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.rivetenvoy.actors.internal.call.Caller;
import dev.rivetenvoy.actors.internal.call.EngineHttp;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.client.EnvoyConfig;
import java.util.function.Consumer;

/**
 * Calls actors through the engine. Thread-safe; make one and share it. A call fails with an {@link ActorCallException}, and
 * is repeated only while it is known not to have begun.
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
        return new Caller(new EngineHttp(config), new Contracts(null), Caller.NO_TURNS, true);
    }

    /** Like {@link #create(EnvoyConfig)}, with Jackson configured as the actors' host has it. */
    static ActorClient create(EnvoyConfig config, Consumer<JsonMapper.Builder> mapper) {
        return new Caller(new EngineHttp(config), new Contracts(mapper), Caller.NO_TURNS, true);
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
