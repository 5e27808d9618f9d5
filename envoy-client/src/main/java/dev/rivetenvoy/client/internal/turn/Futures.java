package dev.rivetenvoy.client.internal.turn;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Reads failures out of futures. */
public final class Futures {
    private Futures() {}

    /** Returns the failure without the wrapper that a dependent stage adds. */
    public static Throwable cause(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    /** Completes the future, with the failure if there is one. */
    public static void settle(CompletableFuture<Void> future, @Nullable Throwable failure) {
        if (failure == null) {
            future.complete(null);
        } else {
            future.completeExceptionally(cause(failure));
        }
    }

    /** Completes the future with the value, or with the failure if there is one. */
    public static <T extends @Nullable Object> void settle(
            CompletableFuture<T> future, T value, @Nullable Throwable failure) {
        if (failure == null) {
            future.complete(value);
        } else {
            future.completeExceptionally(cause(failure));
        }
    }
}
