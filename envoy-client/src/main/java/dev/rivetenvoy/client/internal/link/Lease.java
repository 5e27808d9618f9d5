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
    private volatile long lengthNanos;
    private volatile long renewedNanos;
    private volatile boolean held;
    private volatile boolean lapsed;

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
        renewedNanos = loop.nanos();
        held = true;
        lapsed = false;
        timer.set(lengthNanos);
    }

    boolean hasRunOut() {
        return held && age() >= lengthNanos;
    }

    /** From any thread. It is false from the moment that the lease runs out, even before the loop has noticed. */
    boolean isValid() {
        // In this order, because lapse() sets its flag before it stops hasRunOut() from being true.
        return !hasRunOut() && !lapsed;
    }

    /** Records that the lease has run out. It stays invalid until it is renewed. */
    void lapse() {
        lapsed = true;
        release();
    }

    long age() {
        return loop.nanos() - renewedNanos;
    }

    void release() {
        held = false;
        timer.cancel();
    }
}
