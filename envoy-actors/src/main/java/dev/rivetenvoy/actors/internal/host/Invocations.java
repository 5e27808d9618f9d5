package dev.rivetenvoy.actors.internal.host;

import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.internal.contract.Signature;
import dev.rivetenvoy.actors.internal.state.Store;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.Work;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Runs the user's code: rolls back what throws, and interrupts what takes too long. Thread-safe. */
final class Invocations {
    /** How long interrupted code gets to end before the actor is crashed. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final class Running {
        final Thread thread = Thread.currentThread();
        final String what;
        final @Nullable Connection caller;
        long deadlineNanos;
        boolean late;
        boolean awaitsTurn;

        Running(String what, @Nullable Connection caller, long deadlineNanos) {
            this.what = what;
            this.caller = caller;
            this.deadlineNanos = deadlineNanos;
        }
    }

    private final ActorContext actor;
    private final Store store;
    private final Duration timeout;
    private final ObservationRegistry observations;

    // Guarded by this.
    private final List<Running> running = new ArrayList<>(1);

    /** One timer serves every call, since setting one for each would cost more than a call does. */
    private boolean watching;

    Invocations(ActorContext actor, Store store, Duration timeout) {
        this.actor = actor;
        this.store = store;
        this.timeout = timeout;
        this.observations = actor.config().observationRegistry();
    }

    /** In a turn: runs an action under its observation. */
    Object action(Signature method, @Nullable Connection caller, Work<Object, Exception> work) throws Exception {
        if (observations.isNoop()) {
            return run(method.name(), caller, work);
        }
        return Observation.createNotStarted("rivet.action", observations)
                .contextualName(actor.name() + "." + method.name())
                .lowCardinalityKeyValue("actor.name", actor.name())
                .lowCardinalityKeyValue("action", method.name())
                .highCardinalityKeyValue("actor.id", actor.id())
                .observeChecked(() -> run(method.name(), caller, work));
    }

    /** In a turn. */
    void hook(String what, @Nullable Connection caller, Task task) throws Exception {
        run(what, caller, () -> {
            task.run();
            return task;
        });
    }

    /** In a turn. */
    <T extends @Nullable Object> T run(String what, @Nullable Connection caller, Work<T, Exception> work)
            throws Exception {
        Running call = begin(what, caller);
        T result;
        try {
            result = work.call();
        } catch (Exception | Error failure) {
            store.rollback();
            refuseIfLate(call);
            throw failure;
        }
        refuseIfLate(call);
        return result;
    }

    /** Waiting for the turn ignores interrupts, and is not the fault of this thread's call. */
    synchronized void awaitsTurn(boolean waiting) {
        for (Running call : running) {
            if (call.thread.equals(Thread.currentThread())) {
                call.awaitsTurn = waiting;
                call.deadlineNanos = call.late ? System.nanoTime() + GRACE_NANOS : call.deadlineNanos;
            }
        }
    }

    synchronized Optional<Connection> caller() {
        for (int i = running.size() - 1; i >= 0; i--) {
            if (running.get(i).thread.equals(Thread.currentThread())) {
                return Optional.ofNullable(running.get(i).caller);
            }
        }
        return Optional.empty();
    }

    private synchronized Running begin(String what, @Nullable Connection caller) {
        Running call = new Running(what, caller, System.nanoTime() + timeout.toNanos());
        if (!watching) {
            actor.afterOutsideTurn(timeout, this::watch);
            watching = true;
        }
        running.add(call);
        return call;
    }

    private void refuseIfLate(Running call) {
        synchronized (this) {
            running.remove(call);
            if (!call.late) {
                return;
            }
            Thread.interrupted();
        }
        store.rollback();
        throw new Refused(408, "actor.action_timed_out", call.what + " took over " + timeout.toMillis() + " ms");
    }

    private synchronized void watch() {
        long now = System.nanoTime();
        long wait = timeout.toNanos();
        for (Running call : running) {
            if (now - call.deadlineNanos >= 0) {
                if (call.late && !call.awaitsTurn) {
                    TimeoutException stuck = new TimeoutException(call.what + " timed out, and ignores its interrupt");
                    stuck.setStackTrace(call.thread.getStackTrace());
                    actor.crash(stuck);
                    return;
                }
                call.late = true;
                call.deadlineNanos = now + GRACE_NANOS;
                call.thread.interrupt();
            }
            wait = Math.min(wait, call.deadlineNanos - now);
        }
        watching = !running.isEmpty();
        if (watching) {
            actor.afterOutsideTurn(Duration.ofNanos(wait), this::watch);
        }
    }
}
