package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.Handle;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** The network, clocks, timers and threads of whatever calls the engine. Thread-safe. */
public interface CallerResources extends Ticker, AutoCloseable {
    /** Returns the way to the engine. */
    EngineTransport transport();

    /** Returns a thread-safe generator whose numbers no other machine repeats. */
    RandomGenerator random();

    /** Runs a task that never waits after a delay, unless the handle or these resources are closed first. */
    Handle schedule(long delayNanos, Runnable task);

    /** Runs a task that may wait on another thread, or on this one once the resources are closed. */
    void start(Runnable task);

    /** Waits until the future is done or the time is up, and returns whether it is done. */
    boolean await(CompletableFuture<?> future, long timeoutNanos) throws InterruptedException;

    /** Releases every thread and descriptor. */
    @Override
    void close();
}
