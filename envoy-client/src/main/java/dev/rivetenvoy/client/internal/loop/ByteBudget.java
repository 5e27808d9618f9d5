package dev.rivetenvoy.client.internal.loop;

import java.util.concurrent.atomic.AtomicLong;

/** The bytes that all of a host's tunnels may buffer in one direction. Thread-safe. */
public final class ByteBudget {
    /** What a queued message costs beside its payload, so that a flood of empty ones is bounded too. */
    public static final int OVERHEAD = 64;

    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public ByteBudget(long limit) {
        this.limit = limit;
    }

    public boolean tryTake(long bytes) {
        return tryTake(bytes, limit);
    }

    /** For buffers that only add speed: they leave half of the budget to those that are needed. */
    public boolean tryTakeSpare(long bytes) {
        return tryTake(bytes, limit / 2);
    }

    /** Counts bytes that are already in memory, even if that overspends the budget. */
    public void take(long bytes) {
        used.addAndGet(bytes);
    }

    public void give(long bytes) {
        used.addAndGet(-bytes);
    }

    public boolean isSpent() {
        return used.get() >= limit;
    }

    public long used() {
        return used.get();
    }

    private boolean tryTake(long bytes, long ceiling) {
        if (used.addAndGet(bytes) <= ceiling) {
            return true;
        }
        give(bytes);
        return false;
    }
}
