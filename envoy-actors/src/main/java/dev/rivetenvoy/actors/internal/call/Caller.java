package dev.rivetenvoy.actors.internal.call;

import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@link ActorClient}, for an application or for one actor. */
public record Caller(EngineHttp engine, Contracts contracts, Turns turns, boolean ownsEngine) implements ActorClient {
    /** For a caller that is no actor. */
    public static final Turns NO_TURNS = new Turns() {
        @Override
        public <T extends @Nullable Object> T outside(Supplier<T> call) {
            return call.get();
        }
    };

    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);

    /** Lets an actor give up its turn around a call, so that a call back to it cannot deadlock. */
    public interface Turns {
        <T extends @Nullable Object> T outside(Supplier<T> call);

        default void opened(ActorConnection<?> connection) {}
    }

    @Override
    public <T> ActorDirectory<T> directory(Class<T> type) {
        return new Directory<>(this, type, contracts.actions(type), null, null, engine.config.pool(), DEFAULT_TIMEOUT);
    }

    @Override
    public void close() {
        if (ownsEngine) {
            engine.close();
        }
    }

    @Override
    public String toString() {
        return "ActorClient[" + engine.config.endpoint() + "]";
    }
}
