package dev.rivetenvoy.workflows.internal.run;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.workflows.StepContext;
import dev.rivetenvoy.workflows.internal.store.Entry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One try of a step. It has a thread of its own, so that the run can go on without a step that ignores its interrupt.
 * Thread-safe.
 */
final class Attempt implements StepContext {
    /** How long interrupted code gets to end, so that it does not overlap with the next try or with its compensation. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** How an attempt ended: with a result, a failure, or neither if it never began. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing writes to the array.
    record Outcome(byte @Nullable [] result, @Nullable Throwable failure) {}

    final Scope scope;
    final Entry entry;
    final CompletableFuture<Outcome> ended = new CompletableFuture<>();

    private final Execution execution;
    private final int number;

    // Guarded by this.
    private final List<Task> changes = new ArrayList<>(1);
    private @Nullable Handle thread;
    private @Nullable Handle timer;
    private boolean hasBegun;
    private boolean isInterrupted;
    private @Nullable TimeoutException timeout;

    Attempt(Scope scope, Entry entry) {
        this.scope = scope;
        this.entry = entry;
        this.execution = scope.execution;
        this.number = entry.failures + 1;
    }

    @Override
    public int attempt() {
        return number;
    }

    @Override
    public String idempotencyKey() {
        return execution.idOf(entry);
    }

    @Override
    public synchronized void onSuccess(Task change) {
        if (ended.isDone()) {
            throw new IllegalStateException("This attempt at " + entry.describe() + " has ended");
        }
        changes.add(requireNonNull(change, "change"));
    }

    synchronized List<Task> changes() {
        return List.copyOf(changes);
    }

    /** Starts the thread. If the host has none to spare, the attempt ends without having begun. */
    synchronized void start(Callable<byte[]> body, Duration limit) {
        if (ended.isDone()) {
            return;
        }
        try {
            timer = execution.actor.afterOutsideTurn(limit, () -> timeOut(limit));
            thread = execution.host.runtime().startThread(() -> run(body));
        } catch (EnvoyException overloadedOrStopped) {
            end(new Outcome(null, null));
        }
    }

    synchronized void interrupt() {
        if (ended.isDone() || isInterrupted) {
            return;
        }
        isInterrupted = true;
        if (!hasBegun) {
            end(new Outcome(null, null));
            return;
        }
        requireNonNull(thread).close();
        requireNonNull(timer).close();
        timer = execution.actor.afterOutsideTurn(
                GRACE, () -> end(new Outcome(null, new TimeoutException("The step ignores its interrupt"))));
    }

    private void run(Callable<byte[]> body) {
        synchronized (this) {
            if (ended.isDone()) {
                return;
            }
            hasBegun = true;
        }
        try {
            end(new Outcome(body.call(), null));
        } catch (Exception | Error failure) {
            end(new Outcome(null, failure));
        }
    }

    private synchronized void timeOut(Duration limit) {
        if (hasBegun && !isInterrupted) {
            timeout = new TimeoutException("The step took over " + limit.toMillis() + " ms");
        }
        interrupt();
    }

    private synchronized void end(Outcome outcome) {
        if (timer != null) {
            timer.close();
        }
        ended.complete(timeout == null ? outcome : new Outcome(null, timeout));
    }
}
