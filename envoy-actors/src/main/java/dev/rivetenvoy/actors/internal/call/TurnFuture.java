package dev.rivetenvoy.actors.internal.call;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The result of an actor's asynchronous call. Waiting for it gives up the turn, as a blocking call does. */
final class TurnFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    private final Caller.Turns turns;

    private TurnFuture(Caller.Turns turns) {
        this.turns = turns;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The result goes to the copy.
    static <T extends @Nullable Object> CompletableFuture<T> of(CompletableFuture<T> source, Caller.Turns turns) {
        TurnFuture<T> copy = new TurnFuture<>(turns);
        source.whenComplete((value, failure) -> {
            if (failure == null) {
                copy.complete(value);
            } else {
                copy.completeExceptionally(failure);
            }
        });
        return copy;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new TurnFuture<>(turns);
    }

    @Override
    public T join() {
        return isDone() ? super.join() : turns.outside(super::join);
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        waitOutside(Long.MAX_VALUE);
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        waitOutside(unit.toNanos(timeout));
        return super.get(0, unit);
    }

    private void waitOutside(long nanos) {
        if (!isDone()) {
            turns.outside(() -> {
                try {
                    super.get(nanos, TimeUnit.NANOSECONDS);
                } catch (InterruptedException interrupt) {
                    Thread.currentThread().interrupt();
                } catch (ExecutionException | TimeoutException ended) {
                    // The caller's own get meets the same.
                }
                return this;
            });
        }
    }
}
