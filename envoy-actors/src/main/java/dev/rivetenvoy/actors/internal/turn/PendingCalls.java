package dev.rivetenvoy.actors.internal.turn;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The asynchronous storage calls that have no result yet. Those left when the actor's start ends are failed. Thread-safe. */
final class PendingCalls {
    private final Set<CompletableFuture<?>> results = Collections.synchronizedSet(new LinkedHashSet<>());

    PendingCalls(ActorContext actor) {
        actor.onFinished(() -> List.copyOf(results)
                .forEach(result -> result.completeExceptionally(new StorageException(
                        StorageException.Outcome.UNKNOWN,
                        ErrorCodes.ACTOR_STOPPED,
                        actor + " stopped before a KV call was confirmed; it may have been applied"))));
    }

    // The stage only forgets the result, which it finds by identity.
    @SuppressWarnings({"FutureReturnValueIgnored", "CollectionUndefinedEquality"})
    <T> CompletableFuture<T> add() {
        CompletableFuture<T> result = new CompletableFuture<>();
        results.add(result);
        result.whenComplete((value, failure) -> results.remove(result));
        return result;
    }
}
