package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.LocalSql;
import dev.rivetenvoy.client.spi.Ticker;
import dev.rivetenvoy.client.storage.StorageException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Decides when a running statement has to stop. */
final class StatementWatch {
    private final LocalSql.Actor actor;
    private final Ticker ticker;
    private final Duration timeout;
    private final long timeoutNanos;
    private long startedNanos;
    private boolean running;
    private volatile boolean callerInterrupted;
    private volatile @Nullable BooleanSupplier cancelled;

    StatementWatch(LocalSql.Actor actor, Ticker ticker, Duration timeout) {
        this.actor = actor;
        this.ticker = ticker;
        this.timeout = timeout;
        this.timeoutNanos = TimeUnit.NANOSECONDS.convert(timeout);
    }

    void start() {
        startedNanos = ticker.nanos();
        running = true;
    }

    /** What runs from now on, such as a commit or a rollback, is never stopped. */
    void end() {
        running = false;
    }

    /** Each request for pages has a deadline of its own, so that a scan of a large database is not cut short. */
    void waited(long nanos) {
        startedNanos += nanos;
    }

    /** Passes on an interrupt from a thread that has another run its statement. */
    void setCallerInterrupted(boolean value) {
        callerInterrupted = value;
    }

    void setCancellation(@Nullable BooleanSupplier condition) {
        cancelled = condition;
    }

    boolean mustStop() {
        return running && (isInterrupted() || ticker.nanos() - startedNanos > timeoutNanos);
    }

    /** Returns the error for a statement that was stopped. */
    StorageException stopped() {
        boolean late = !isInterrupted();
        return new StorageException(
                StorageException.Outcome.REFUSED,
                late ? ErrorCodes.STORAGE_TIMEOUT : ErrorCodes.STORAGE_INTERRUPTED,
                "A statement of " + actor + (late ? " ran for over " + timeout.toMillis() + " ms" : " was interrupted")
                        + "; it had no effect");
    }

    private boolean isInterrupted() {
        BooleanSupplier condition = cancelled;
        return callerInterrupted
                || actor.isFenced()
                || Thread.currentThread().isInterrupted()
                || (condition != null && condition.getAsBoolean());
    }
}
