package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.Handle;

/** What keeps a generation from idling, and what its stop must wait for. Thread-safe. */
final class Holds {
    private final Generation generation;
    private int awake;
    private int admitted;
    private volatile long lastActiveNanos;

    Holds(Generation generation) {
        this.generation = generation;
    }

    /** A stop waits only for a hold that is {@code admittedWork}. */
    synchronized Handle take(boolean admittedWork) {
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
                generation.workEnded();
            }
        };
    }

    void touch() {
        lastActiveNanos = generation.services.loop().nanos();
    }

    synchronized long idleNanos() {
        return awake > 0 ? 0 : generation.services.loop().nanos() - lastActiveNanos;
    }

    synchronized boolean hasAdmittedWork() {
        return admitted > 0;
    }
}
