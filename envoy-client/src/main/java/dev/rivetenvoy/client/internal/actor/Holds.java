package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.loop.Loop;

/** What keeps a generation from idling, and what its stop must wait for. Thread-safe. */
final class Holds {
    private final Loop loop;
    private final Runnable onRelease;
    private int awake;
    private int admitted;
    private volatile long lastActiveNanos;

    Holds(Loop loop, Runnable onRelease) {
        this.loop = loop;
        this.onRelease = onRelease;
    }

    /** Keeps the actor from idling until the handle is closed. */
    Handle keepAwake() {
        return take(false);
    }

    /** Like {@link #keepAwake}, and an orderly stop also waits for the handle. */
    Handle admitWork() {
        return take(true);
    }

    private synchronized Handle take(boolean admittedWork) {
        awake++;
        admitted += admittedWork ? 1 : 0;
        return new Handle() {
            private boolean open = true;

            @Override
            public void close() {
                synchronized (Holds.this) {
                    if (!open) {
                        return;
                    }
                    open = false;
                    touch();
                    awake--;
                    admitted -= admittedWork ? 1 : 0;
                }
                onRelease.run();
            }
        };
    }

    void touch() {
        lastActiveNanos = loop.nanos();
    }

    synchronized long idleNanos() {
        return awake > 0 ? 0 : loop.nanos() - lastActiveNanos;
    }

    synchronized boolean hasAdmittedWork() {
        return admitted > 0;
    }
}
