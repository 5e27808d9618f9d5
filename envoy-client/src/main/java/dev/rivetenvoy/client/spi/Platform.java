package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.Handle;
import java.security.SecureRandom;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/**
 * Stands in for one machine: its clocks, threads, randomness and network. The in-memory engine supplies one through
 * {@link EnvoyConfig.Builder#platform}. Any thread may call any method.
 */
public interface Platform extends Ticker {
    /** Returns a new generator, which is not thread-safe: the platform's if the settings have one. It is not for secrets. */
    static RandomGenerator newRandom(EnvoyConfig config) {
        return config.platform().map(Platform::newRandom).orElseGet(SplittableRandom::new);
    }

    /** Like {@link #newRandom(EnvoyConfig)}, for numbers that nobody must be able to guess. */
    static RandomGenerator newSecureRandom(EnvoyConfig config) {
        return config.platform().map(Platform::newRandom).orElseGet(SecureRandom::new);
    }

    /** Returns a new generator, which is not thread-safe. */
    RandomGenerator newRandom();

    /** Runs a task that never waits on the machine's one event thread, after those already queued. */
    void execute(Runnable task);

    /** Runs a task that never waits on the event thread after a delay, unless the handle is closed first. */
    Handle schedule(long delayNanos, Runnable task);

    /** Returns whether this is the event thread. */
    boolean inEventThread();

    /** Runs a task that may wait on another thread. */
    void start(Runnable task);

    /** Parks this thread until it is unparked or interrupted, and lets time pass meanwhile. It may return early. */
    void park();

    /** Ends the thread's current or next {@link #park}. */
    void unpark(Thread thread);

    /** Interrupts the thread, and so unparks it. */
    void interrupt(Thread thread);

    /** Parks until the future is done. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stage only wakes this thread.
    default void await(CompletableFuture<?> future) throws InterruptedException {
        Thread self = Thread.currentThread();
        if (!future.isDone()) {
            future.whenComplete((value, failure) -> unpark(self));
        }
        while (!future.isDone()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            park();
        }
    }

    /** Opens a caller's way to the engine's API and gateway. */
    EngineTransport openEngineTransport();

    /** Opens a host's link to the engine. It is called on the event thread, and returns before the listener hears anything. */
    HostLink connect(HostLink.Identity host, HostLink.Listener listener);
}
