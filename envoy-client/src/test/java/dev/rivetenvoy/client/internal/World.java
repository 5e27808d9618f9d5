package dev.rivetenvoy.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.internal.loop.LoopDriver;
import dev.rivetenvoy.client.internal.turn.Threads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** A fake clock, and threads that run one at a time, only when the test lets them. */
final class World implements Threads, AutoCloseable {
    static final long EPOCH_MS = 1_800_000_000_000L;
    private static final ExecutorService CARRIERS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "lock-step");
        thread.setDaemon(true);
        return thread;
    });

    private static final class Fiber {
        final Semaphore go = new Semaphore(0);
        Runnable task;
        Thread thread;
        boolean runnable = true;
        boolean permit;
    }

    /** Shared by the worlds of one simulation. */
    static final class Time {
        long nanos;
    }

    private record Due(long nanos, long order, Runnable task) {}

    final Time time;
    boolean frozen;
    Consumer<Throwable> onBug = bug -> {};

    private final List<Fiber> fibers = new ArrayList<>();
    private final Semaphore back = new Semaphore(0);
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final TreeSet<Due> timers =
            new TreeSet<>(Comparator.comparingLong(Due::nanos).thenComparingLong(Due::order));
    private Fiber current;
    private Thread loopThread;
    private long order;

    final LoopDriver driver = new LoopDriver() {
        @Override
        public boolean execute(Runnable task) {
            return tasks.add(task);
        }

        @Override
        public LoopDriver.Timer schedule(long delayNanos, Runnable task) {
            Due due = new Due(time.nanos + Math.min(delayNanos, Long.MAX_VALUE / 2), order++, task);
            timers.add(due);
            return () -> timers.remove(due);
        }

        @Override
        public boolean inLoop() {
            return Thread.currentThread().equals(loopThread);
        }

        @Override
        public long nanos() {
            return time.nanos;
        }

        @Override
        public long millis() {
            return EPOCH_MS + time.nanos / 1_000_000;
        }
    };

    World(Time time) {
        this.time = time;
    }

    void onLoop(Runnable task) {
        loopThread = Thread.currentThread();
        try {
            task.run();
        } catch (RuntimeException bug) {
            onBug.accept(bug);
        } finally {
            loopThread = null;
        }
    }

    /** Runs one task, timer or thread; {@code choice} says which. Returns false if there was none. */
    boolean step(int choice) {
        if (frozen) {
            return false;
        }
        List<Runnable> options = new ArrayList<>();
        if (!tasks.isEmpty()) {
            options.add(() -> onLoop(tasks.remove()));
        }
        fibers.stream().filter(fiber -> fiber.runnable).forEach(fiber -> options.add(() -> resume(fiber)));
        if (nextTimer() <= time.nanos) {
            options.add(() -> onLoop(timers.pollFirst().task));
        }
        if (!options.isEmpty()) {
            options.get(choice % options.size()).run();
        }
        return !options.isEmpty();
    }

    void settle() {
        for (int steps = 0; step(0); steps++) {
            assertThat(steps).as("steps without time passing").isLessThan(5_000_000);
        }
    }

    long nextTimer() {
        return timers.isEmpty() || frozen ? Long.MAX_VALUE : timers.first().nanos;
    }

    int timers() {
        return timers.size();
    }

    int liveThreads() {
        return fibers.size();
    }

    @Override
    public void start(Runnable task, int running) {
        Fiber fiber = new Fiber();
        fiber.task = task;
        fibers.add(fiber);
    }

    @Override
    public void park() {
        Fiber self = current;
        if (!self.permit && !Thread.currentThread().isInterrupted()) {
            self.runnable = false;
            back.release();
            self.go.acquireUninterruptibly();
        }
        self.permit = false;
    }

    @Override
    public void unpark(Thread thread) {
        for (Fiber fiber : fibers) {
            if (thread.equals(fiber.thread)) {
                fiber.permit = true;
                fiber.runnable = true;
            }
        }
    }

    @Override
    public void interrupt(Thread thread) {
        thread.interrupt();
        unpark(thread);
    }

    @Override
    public int cores() {
        return 2;
    }

    @Override
    public void close() {
        frozen = false;
        settle();
    }

    private void resume(Fiber fiber) {
        current = fiber;
        if (fiber.thread != null) {
            fiber.go.release();
        } else {
            CARRIERS.execute(() -> {
                fiber.thread = Thread.currentThread();
                try {
                    fiber.task.run();
                } finally {
                    fibers.remove(fiber);
                    back.release();
                }
            });
        }
        back.acquireUninterruptibly();
    }
}
