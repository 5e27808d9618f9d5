package dev.rivetenvoy.client.internal.turn;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's threads. The first few hundred are pooled platform threads, because the system preempts those: on virtual
 * threads, as many spinning actors as there are cores would starve all others. Virtual threads, where the JVM has them,
 * take what is beyond that, which is nearly always blocked work.
 */
public final class SystemThreads implements Threads {
    private static final int PLATFORM_THREADS = 256;
    private static final long KEEP_IDLE_SECONDS = 30;

    private final @Nullable Executor supplied;
    private final Set<Thread> made = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private final AtomicInteger numbers = new AtomicInteger();
    private final @Nullable ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    private final ExecutorService pool = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, KEEP_IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), this::newThread);
    private final ExecutorService overflow = virtualThreads().orElse(pool);

    public SystemThreads(@Nullable Executor supplied) {
        this.supplied = supplied;
    }

    @Override
    public void start(Runnable task, int running) {
        (supplied != null ? supplied : running <= PLATFORM_THREADS ? pool : overflow).execute(task);
    }

    @Override
    public void park() {
        LockSupport.park(this);
    }

    @Override
    public void unpark(Thread thread) {
        LockSupport.unpark(thread);
    }

    @Override
    public void interrupt(Thread thread) {
        thread.interrupt();
    }

    @Override
    public int cores() {
        return Runtime.getRuntime().availableProcessors();
    }

    /** Ends the idle threads, and returns those that are still busy when the wait is over. */
    public List<Thread> close(Duration wait) throws InterruptedException {
        pool.shutdown();
        overflow.shutdown();
        long deadline = System.nanoTime() + wait.toNanos();
        List<Thread> threads = new ArrayList<>(made);
        for (Thread thread : threads) {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
        threads.removeIf(thread -> !thread.isAlive());
        return threads;
    }

    private Thread newThread(Runnable task) {
        // It inherits no thread-locals, because the thread that makes it may be running another actor's code.
        Thread thread = new Thread(null, task, "envoy-actor-" + numbers.incrementAndGet(), 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(classLoader);
        made.add(thread);
        return thread;
    }

    private static Optional<ExecutorService> virtualThreads() {
        try {
            Class<?> builderType = Class.forName("java.lang.Thread$Builder");
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            builderType
                    .getMethod("inheritInheritableThreadLocals", boolean.class)
                    .invoke(builder, false);
            Object factory = builderType.getMethod("factory").invoke(builder);
            return Optional.of((ExecutorService) Executors.class
                    .getMethod("newThreadPerTaskExecutor", ThreadFactory.class)
                    .invoke(null, factory));
        } catch (ReflectiveOperationException absent) {
            return Optional.empty();
        }
    }
}
