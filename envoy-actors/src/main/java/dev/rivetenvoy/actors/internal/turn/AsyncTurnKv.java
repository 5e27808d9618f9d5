package dev.rivetenvoy.actors.internal.turn;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.storage.AsyncKv;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvPage;
import dev.rivetenvoy.client.storage.KvRange;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * The asynchronous side of a {@link TurnKv}. In a turn a call is made at once, since it is part of that turn. On any other
 * thread it is queued for a turn of its own, and completes once that is saved.
 */
final class AsyncTurnKv implements AsyncKv {
    private final ActorContext actor;
    private final Turn turn;
    private final Kv kv;

    AsyncTurnKv(ActorContext actor, Turn turn, Kv kv) {
        this.actor = actor;
        this.turn = turn;
        this.kv = kv;
    }

    @Override
    public CompletableFuture<List<Optional<byte[]>>> getAll(List<byte[]> keys) {
        return call(() -> kv.getAll(keys));
    }

    @Override
    public CompletableFuture<Void> putAll(List<KvEntry> entries) {
        return write(() -> kv.putAll(entries));
    }

    @Override
    public CompletableFuture<Void> deleteAll(List<byte[]> keys) {
        return write(() -> kv.deleteAll(keys));
    }

    @Override
    public CompletableFuture<Void> deleteRange(KvRange range) {
        return write(() -> kv.deleteRange(range));
    }

    @Override
    public CompletableFuture<KvPage> page(KvRange range, int limit) {
        return call(() -> kv.page(range, limit));
    }

    private CompletableFuture<Void> write(Runnable change) {
        return call(() -> {
                    change.run();
                    return change;
                })
                .thenAccept(done -> {});
    }

    private <T> CompletableFuture<T> call(Supplier<T> call) {
        try {
            return actor.holdsTurn() ? CompletableFuture.completedFuture(call.get()) : inOwnTurn(call);
        } catch (EnvoyException failure) {
            return CompletableFuture.failedFuture(failure);
        }
    }

    private <T> CompletableFuture<T> inOwnTurn(Supplier<T> call) {
        CompletableFuture<T> result = turn.pendingCalls().add();
        try {
            actor.post(() -> runAndComplete(call, result));
        } catch (EnvoyException refused) {
            result.completeExceptionally(refused);
        }
        return result;
    }

    private <T> void runAndComplete(Supplier<T> call, CompletableFuture<T> result) {
        try {
            T value = turn.run(call::get);
            turn.hold(() -> completeBeside(() -> result.complete(value)), 0);
        } catch (RuntimeException failure) {
            completeBeside(() -> result.completeExceptionally(failure));
        }
    }

    /** The user's stages may block, so they must run neither in a turn nor in the way of other outputs. */
    private void completeBeside(Task completion) {
        actor.afterOutsideTurn(Duration.ZERO, completion);
    }
}
