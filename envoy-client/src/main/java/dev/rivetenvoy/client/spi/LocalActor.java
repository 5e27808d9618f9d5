package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.ActorCallbacks;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One start of an actor on this host, as a target of calls. It may be kept: once that start ends, it admits nothing. */
public interface LocalActor {
    /**
     * The work of one call.
     *
     * @param <T> the call's result
     */
    @FunctionalInterface
    interface Call<T extends @Nullable Object> {
        /** Runs in a turn of its own. The call lasts until the returned stage completes. */
        CompletionStage<T> run(ActorCallbacks callbacks) throws Exception;
    }

    /** Returns the engine's id for the actor. */
    String id();

    /** Returns the name of the actor's type. */
    String name();

    /**
     * Queues a call for the actor's turn, and returns at once. Until it ends, the actor is not idle and an orderly stop
     * waits for it. Open calls are bounded by {@code maxRequestsPerActor} and {@code maxRequests}, counted apart from
     * HTTP requests.
     *
     * <p>The future fails with a {@link NotAdmittedException} if the call never began, and with the code {@code
     * actor.outcome_unknown} if the actor was aborted or cut off during it. Otherwise it follows the call's stage, on the
     * thread that completes that stage. That thread may hold the actor's turn, so chain only quick library code.
     */
    <T extends @Nullable Object> CompletableFuture<T> call(Call<T> call);
}
