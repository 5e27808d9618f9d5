package dev.rivetenvoy.workflows.internal.run;

import dev.rivetenvoy.client.spi.ActorRuntime;

/**
 * How many strands the workflows of one host may have. A run waits for its branches and a branch for its step, so without this
 * they could take every thread and then wait for each other. Thread-safe.
 */
public final class ThreadBudget implements AutoCloseable {
    /** How long work that found no thread waits before it tries again. */
    public static final long RETRY_MS = 1000;

    final int limit;
    private int taken;

    /** Each strand may have a step's thread too, and a quarter of the threads is left for all else. */
    private ThreadBudget(int maxThreads) {
        this.limit = maxThreads / 8 * 3;
    }

    public static ThreadBudget of(ActorRuntime runtime) {
        return runtime.shared(
                ThreadBudget.class,
                () -> new ThreadBudget(runtime.context().config().maxThreads()));
    }

    /** Returns a new share, which holds nothing. */
    Share newShare() {
        return new Share();
    }

    /** What one execution holds. */
    final class Share {
        private int held;
        private boolean isClosed;

        /** Changes how many strands it holds, unless that would be more than the host has left. */
        boolean resize(int strands) {
            synchronized (ThreadBudget.this) {
                if (isClosed || taken - held + strands > limit) {
                    return false;
                }
                taken += strands - held;
                held = strands;
                return true;
            }
        }

        void close() {
            synchronized (ThreadBudget.this) {
                resize(0);
                isClosed = true;
            }
        }
    }

    @Override
    public void close() {}
}
