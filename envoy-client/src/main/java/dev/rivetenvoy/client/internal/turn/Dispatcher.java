package dev.rivetenvoy.client.internal.turn;

import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.loop.Loop;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs tasks off the loop on as few threads as keep up. Waking a thread costs more than most turns do, so one runner
 * works through the whole queue. Another starts when that one is about to block, or when a watchdog finds that tasks
 * have waited a millisecond, as they do behind code that blocks or computes without telling.
 */
public final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final long WATCHDOG_NANOS = 1_000_000;

    /** A runner that has been in one task for this long is not worth waiting for. */
    private static final long STALLED_NANOS = 250_000;

    private static final int MAX_BOOST = 64;

    private final Loop loop;
    private final Threads threads;
    private final ThreadCleaner cleaner;
    private final int maxRunners;
    private final int cores;
    private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
    private final AtomicLong submitted = new AtomicLong();
    private final AtomicLong taken = new AtomicLong();
    private final AtomicInteger runners = new AtomicInteger();
    private final AtomicInteger starting = new AtomicInteger();
    private final Runnable runner = this::runOnPooledThread;

    /** The runner that took a task last, unless it has since blocked or ended. */
    private volatile @Nullable Thread carrier;

    private volatile long lastTakeNanos;

    // The rest belongs to the loop.
    private final Deadline watchdog;
    private int jobsThisTick;
    private long submittedWhenArmed;
    private long takenWhenArmed;
    private int boost = 1;

    public Dispatcher(Loop loop, Threads threads, ThreadCleaner cleaner, int maxRunners) {
        this.loop = loop;
        this.threads = threads;
        this.cleaner = cleaner;
        this.maxRunners = maxRunners;
        this.cores = threads.cores();
        this.watchdog = new Deadline(loop, this::watch);
    }

    /** From any thread. A task that the loop submits starts when its tick closes. */
    public void submit(Runnable task) {
        submitted.incrementAndGet();
        queue.add(task);
        if (loop.hasEnded()) {
            startRunner();
        } else if (loop.inLoop() || carrier != null || starting.get() > 0 || !startRunner()) {
            loop.requestTick();
        }
    }

    /** Cleans this thread between two jobs of one mailbox. */
    void cleanThread() {
        cleaner.clean();
    }

    /** Notes that a mailbox got a job. A tick that brings several is answered as one batch. */
    void countJob() {
        if (loop.inLoop()) {
            jobsThisTick++;
        }
    }

    /** On the loop, at the close of each tick: starts a runner if one is needed. */
    public void dispatch() {
        int waiting = queued();
        boolean batch = jobsThisTick > 1;
        jobsThisTick = 0;
        if (batch) {
            // Runners release this when they idle or block, and the watchdog does if they are slow.
            loop.holdWakes();
        }
        int covered = starting.get();
        if (waiting > 0
                && covered == 0
                && (carrier == null || loop.nanos() - lastTakeNanos > STALLED_NANOS)
                && startRunner()) {
            covered = 1;
        }
        if (waiting <= covered && !loop.wakesHeld()) {
            watchdog.cancel();
            boost = 1;
        } else if (!watchdog.isSet()) {
            submittedWhenArmed = submitted.get();
            takenWhenArmed = taken.get();
            watchdog.set(WATCHDOG_NANOS);
        }
    }

    /** On the loop, just before it ends: starts runners for the waiting tasks, since the watchdog will not run again. */
    public void dispatchRemaining() {
        watchdog.cancel();
        for (int left = Math.min(queued(), MAX_BOOST); left > 0; left--) {
            startRunner();
        }
    }

    /** Says that this thread will not take another task soon. Returns true if it tried to start another runner. */
    public boolean aboutToBlock() {
        loop.releaseWakes();
        if (Thread.currentThread().equals(carrier)) {
            carrier = null;
            if (!queue.isEmpty() && starting.get() == 0) {
                startRunner();
                return true;
            }
        }
        return false;
    }

    /** Parks until {@link #unpark} or an interrupt. It may return early. */
    public void park() {
        if (loop.inLoop()) {
            throw new IllegalStateException("The loop must never wait");
        }
        // An executor may park on a lock of its own, and so use up the wake that this thread is waiting for.
        if (!aboutToBlock()) {
            threads.park();
        }
    }

    public void unpark(@Nullable Thread thread) {
        if (thread != null) {
            threads.unpark(thread);
        }
    }

    public void interrupt(Thread thread) {
        threads.interrupt(thread);
    }

    /** Waits for the future. Returns false, with the flag left set, if this thread is interrupted first. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stage only wakes this thread.
    public boolean await(CompletableFuture<?> future) {
        if (!future.isDone()) {
            Thread self = Thread.currentThread();
            future.handle((value, failure) -> {
                threads.unpark(self);
                return self;
            });
            while (!future.isDone() && !self.isInterrupted()) {
                park();
            }
        }
        return future.isDone();
    }

    /** Returns a future that follows {@code source}, but whose stages never run on the loop. */
    @SuppressWarnings("FutureReturnValueIgnored") // The result goes to the copy.
    public <T extends @Nullable Object> CompletableFuture<T> offLoop(CompletableFuture<T> source) {
        CompletableFuture<T> copy = new CompletableFuture<>();
        source.whenComplete((value, failure) -> submit(() -> Futures.settle(copy, value, failure)));
        return copy;
    }

    /** Returns true when new work should be refused. The threads left over let admitted work finish. */
    public boolean isSaturated() {
        return runners.get() >= maxRunners - maxRunners / 8;
    }

    public int queued() {
        long done = taken.get();
        return (int) (submitted.get() - done);
    }

    public int runners() {
        return runners.get();
    }

    private void watch() {
        loop.releaseWakes();
        long done = taken.get();
        long overdue = submittedWhenArmed - done;
        int running = runners.get();
        // More threads help while there are idle cores, or while the runners finish less than a task each per round.
        if (overdue > 0 && starting.get() == 0 && (running < cores || done - takenWhenArmed <= running)) {
            for (long left = Math.min(overdue, boost); left > 0; left--) {
                startRunner();
            }
            boost = Math.min(MAX_BOOST, boost * 2);
        } else {
            boost = 1;
        }
        dispatch();
    }

    private boolean startRunner() {
        int running = runners.incrementAndGet();
        if (running > maxRunners) {
            runners.decrementAndGet();
            return false;
        }
        starting.incrementAndGet();
        try {
            threads.start(runner, running);
            return true;
        } catch (RejectedExecutionException | OutOfMemoryError refusal) {
            if (loop.hasEnded()) {
                // The pool is closed, and only failures of late calls are left to deliver.
                runTasks(false);
                return true;
            }
            // The watchdog tries again.
            starting.decrementAndGet();
            runners.decrementAndGet();
            return false;
        }
    }

    private void runOnPooledThread() {
        runTasks(true);
    }

    /** A thread that is not {@code pooled} is a caller's own, and its state must be left as it is. */
    private void runTasks(boolean pooled) {
        if (loop.inLoop()) {
            throw new IllegalStateException("The configured executor ran a task on the calling thread");
        }
        Thread self = Thread.currentThread();
        Runnable task = take(self);
        starting.decrementAndGet();
        if (task == null) {
            task = take(self); // A submit may have counted on this runner.
        }
        if (pooled) {
            // The application's executor may have used the thread for something else.
            resetThread();
        }
        for (; task != null; task = take(self)) {
            try {
                task.run();
            } catch (Throwable failure) {
                LOG.warn("A listener failed", failure);
            }
            if (pooled) {
                resetThread();
            }
        }
        runners.decrementAndGet();
        loop.releaseWakes();
    }

    private void resetThread() {
        Thread.interrupted();
        cleaner.clean();
    }

    private @Nullable Runnable take(Thread self) {
        Runnable task = queue.poll();
        if (task == null && self.equals(carrier)) {
            carrier = null;
            task = queue.poll(); // A submit that saw this carrier started no other.
        }
        if (task != null) {
            taken.incrementAndGet();
            lastTakeNanos = loop.nanos();
            carrier = self;
        }
        return task;
    }
}
