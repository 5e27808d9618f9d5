package dev.rivetenvoy.actors.internal.store;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.spi.Backoff;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Repeats a KV call that is safe to repeat, if it fails in passing: for a lost link, or an engine that is overloaded. */
record Repeats(ActorContext actor) {
    private static final int MAX_ATTEMPTS = 8;
    private static final Backoff PACING = Backoff.ofMillis(50, 3200);
    private static final Set<String> RETRYABLE_CODES =
            Set.of(ErrorCodes.STORAGE_CONNECTION_LOST, ErrorCodes.STORAGE_OVERLOADED, ErrorCodes.STORAGE_ENGINE_ERROR);

    /** Blocks, and keeps the turn. */
    <T> T read(Supplier<T> call) {
        for (int retries = 0; ; retries++) {
            try {
                return call.get();
            } catch (StorageException failure) {
                if (!isRepeated(failure, retries)) {
                    throw failure;
                }
                actor.await(pause(retries));
            }
        }
    }

    /** Repeating a save's write is harmless, because nothing else writes its keys until the save is over. */
    CompletableFuture<Void> write(Supplier<CompletableFuture<Void>> call) {
        return write(call, 0);
    }

    private CompletableFuture<Void> write(Supplier<CompletableFuture<Void>> call, int retries) {
        return call.get().exceptionallyCompose(failure -> {
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
            return isRepeated(cause, retries)
                    ? pause(retries).thenCompose(done -> write(call, retries + 1))
                    : CompletableFuture.failedFuture(failure);
        });
    }

    private CompletableFuture<Boolean> pause(int retries) {
        CompletableFuture<Boolean> pause = new CompletableFuture<>();
        actor.afterOutsideTurn(PACING.ceiling(retries), () -> pause.complete(true));
        return pause;
    }

    private static boolean isRepeated(@Nullable Throwable failure, int retries) {
        return retries + 1 < MAX_ATTEMPTS
                && failure instanceof StorageException storage
                && RETRYABLE_CODES.contains(storage.code());
    }
}
