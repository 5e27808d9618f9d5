package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.internal.turn.Dispatcher;
import dev.rivetenvoy.client.internal.turn.Interruptible;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A generation's timers, posted tasks and background tasks. Thread-safe. */
final class LocalWork {
    private static final int MAX_TASKS = 65_536;

    private final Generation generation;
    private final Set<Pending> pending = new LinkedHashSet<>(2);
    private int posted;
    private boolean stopping;
    private boolean finished;
    private volatile boolean cutOff;

    LocalWork(Generation generation) {
        this.generation = generation;
    }

    void post(Task task) {
        synchronized (this) {
            refuseOver(posted, "tasks are waiting");
            posted++;
        }
        boolean queued = generation.mailbox().enqueue(() -> {
            synchronized (this) {
                posted--;
            }
            if (!cutOff) {
                logged(task, "A posted task failed");
            }
        });
        if (!queued) {
            throw generation.closedError();
        }
    }

    Handle inTurnAfter(Duration delay, boolean repeat, Task task) {
        Pending timer = new Pending(false);
        if (add(timer)) {
            arm(timer, delay, repeat, task);
        }
        return timer;
    }

    Handle besideAfter(Duration delay, Task task) {
        Pending timer = new Pending(true);
        if (add(timer)) {
            timer.cancelWith(generation
                    .services
                    .loop()
                    .after(
                            delay,
                            () -> beside(() -> {
                                if (remove(timer)) {
                                    logged(task, "A timer's task failed");
                                }
                            })));
        }
        return timer;
    }

    Handle background(Task task) {
        Dispatcher dispatcher = generation.services.dispatcher();
        if (dispatcher.isSaturated()) {
            generation.services.counters().count(Counters.Kind.REFUSED_HOST_OVERLOADED);
            throw new EnvoyException(
                    ErrorCodes.HOST_OVERLOADED, "The host has no thread to spare for a background task");
        }
        Pending running = new Pending(false);
        Interruptible work = new Interruptible(dispatcher);
        running.cancelWith(work::interrupt);
        if (!add(running)) {
            throw generation.closedError();
        }
        Handle hold = generation.holds.take(false);
        beside(() -> {
            try (hold) {
                logged(() -> work.run(task), "A background task failed");
                remove(running);
            }
        });
        return running;
    }

    /** Ends timers and interrupts background tasks. Timers that run outside the turn last until {@code finish}. */
    void stop(boolean finish) {
        List<Pending> ended;
        synchronized (this) {
            stopping = true;
            finished |= finish;
            ended = pending.stream()
                    .filter(each -> finish || !each.lastsThroughStop)
                    .toList();
        }
        ended.forEach(Pending::close);
    }

    void dropPosted() {
        cutOff = true;
    }

    private void arm(Pending timer, Duration delay, boolean repeat, Task task) {
        timer.cancelWith(generation
                .services
                .loop()
                .after(
                        delay,
                        () -> generation.mailbox().enqueue(() -> {
                            if (repeat ? isPending(timer) : remove(timer)) {
                                logged(task, "A timer's task failed");
                                if (repeat) {
                                    arm(timer, delay, true, task);
                                }
                            }
                        })));
    }

    private void beside(Runnable task) {
        generation.services.dispatcher().submit(() -> generation.mailbox().runBeside(task));
    }

    private void logged(Task task, String what) {
        try {
            task.run();
        } catch (Throwable failure) {
            // What a stop's interrupt makes a task throw is no failure.
            if (generation.isStopping() && (generation.mailbox().isClosed() || isInterrupt(failure))) {
                generation
                        .log()
                        .debug(what + " while stopping: " + failure.getClass().getName());
            } else {
                generation.log().warn(what, failure);
            }
        }
    }

    private static boolean isInterrupt(Throwable failure) {
        return failure instanceof InterruptedException
                || failure instanceof InterruptedIOException
                || (failure instanceof EnvoyException known && known.code().endsWith(".interrupted"));
    }

    private synchronized boolean add(Pending work) {
        refuseOver(pending.size(), "timers and background tasks are pending");
        return !(work.lastsThroughStop ? finished : stopping || generation.isStopping()) && pending.add(work);
    }

    private synchronized boolean remove(Pending work) {
        return pending.remove(work);
    }

    private synchronized boolean isPending(Pending work) {
        return pending.contains(work);
    }

    private void refuseOver(int count, String what) {
        if (count >= MAX_TASKS) {
            generation.services.counters().count(Counters.Kind.REFUSED_ACTOR_OVERLOADED);
            throw new EnvoyException(ErrorCodes.ACTOR_OVERLOADED, "In " + generation + ", " + MAX_TASKS + " " + what);
        }
    }

    /** A timer or a background task. */
    private final class Pending implements Handle {
        final boolean lastsThroughStop;
        private volatile Handle cancel = () -> {};
        private volatile boolean closed;

        Pending(boolean lastsThroughStop) {
            this.lastsThroughStop = lastsThroughStop;
        }

        void cancelWith(Handle handle) {
            cancel = handle;
            if (closed) {
                handle.close();
            }
        }

        @Override
        public void close() {
            closed = true;
            remove(this);
            cancel.close();
        }
    }
}
