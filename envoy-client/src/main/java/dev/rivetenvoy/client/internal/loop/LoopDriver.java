package dev.rivetenvoy.client.internal.loop;

/** The loop's thread and clocks. Production runs it on the link's event loop, and tests by hand. */
public interface LoopDriver {
    /** A task that waits for its time. */
    interface Timer {
        /** Called on the loop. A cancelled timer never fires. */
        void cancel();
    }

    /** From any thread: runs the task on the loop, after those already queued. Returns false once the loop has ended. */
    boolean execute(Runnable task);

    /** Called on the loop. Delays of centuries are fine. */
    Timer schedule(long delayNanos, Runnable task);

    boolean inLoop();

    /** A monotonic clock, readable from any thread. */
    long nanos();

    /** The wall clock in Unix milliseconds, readable from any thread. */
    long millis();
}
