package dev.rivetenvoy.actors.client;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A way to call one actor's actions. Thread-safe.
 *
 * @param <T> the actor's interface
 */
public interface ActorCalls<T> {
    /** Returns a proxy whose methods call the actions, and wait for their results. */
    T proxy();

    /**
     * Starts one call and does not wait: {@code async(room -> room.post("hi"))}. The lambda only records the call, so it
     * must return that call's result untouched.
     */
    <R> CompletableFuture<R> async(Function<T, R> call);

    /** Like {@link #async}, for a call whose result is not wanted. */
    CompletableFuture<Void> runAsync(Consumer<T> call);
}
