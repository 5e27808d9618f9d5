package dev.rivetenvoy.client.internal.link;

import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.loop.Loop;
import java.util.concurrent.TimeUnit;

/**
 * The time for which the engine will not start this host's actors elsewhere. It counts from the last ping, and not from a
 * close, which a silent link never brings.
 */
final class Lease {
    private static final long MARGIN_MS = 500;

    private final Loop loop;
    private final Deadline timer;
    private long lengthNanos;
    private long renewedNanos;
    private boolean held;

    Lease(Loop loop, Runnable check) {
        this.loop = loop;
        this.timer = new Deadline(loop, check);
    }

    /** Changes the length without renewing, since only a pong tells the engine that this host is alive. */
    void setLength(long lostThresholdMs) {
        lengthNanos = TimeUnit.MILLISECONDS.toNanos(Math.max(MARGIN_MS, lostThresholdMs - MARGIN_MS));
        if (held) {
            timer.set(lengthNanos - age());
        }
    }

    void renew() {
        held = true;
        renewedNanos = loop.nanos();
        timer.set(lengthNanos);
    }

    boolean hasRunOut() {
        return held && age() >= lengthNanos;
    }

    long age() {
        return loop.nanos() - renewedNanos;
    }

    void release() {
        held = false;
        timer.cancel();
    }
}
