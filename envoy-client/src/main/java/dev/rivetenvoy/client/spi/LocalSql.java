package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.EnvoyConfig;
import java.time.Instant;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client's SQLite inside the JVM. Thread-safe, and never called on the loop. */
public interface LocalSql extends AutoCloseable {
    /** Found with {@link ServiceLoader}. */
    interface Provider {
        /** Returns a client's instance, without any I/O. */
        LocalSql create(EnvoyConfig config);
    }

    /** What a generation offers its local database. */
    interface Actor {
        /** Returns the actor's id. */
        String actorId();

        /** Returns the time that tells this actor from an earlier one with its id. */
        Instant incarnation();

        /** Returns true once the generation is over, so that nothing may be served for it. */
        boolean isFenced();

        /**
         * Waits for the future, keeping the turn, and lets other actors have a thread meanwhile. It has no deadline of its
         * own. A failure is thrown unwrapped, and an interrupt throws {@code storage.interrupted}, outcome unknown, with
         * the flag left set.
         */
        <T extends @Nullable Object> T await(CompletableFuture<T> future);

        /** Runs the listener when the generation has finished, and tells it whether the actor was destroyed. */
        void onFinished(Consumer<Boolean> listener);
    }

    /** Returns a generation's backend, without any I/O. */
    SqlBackend open(Actor actor, PageStore pages);

    /** Removes what is kept of an actor. */
    void destroyed(String actorId);

    @Override
    void close();
}
