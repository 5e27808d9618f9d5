package dev.rivetenvoy.client.internal.turn;

import dev.rivetenvoy.client.Task;
import org.jspecify.annotations.Nullable;

/** Work that another thread can interrupt, without the risk of hitting whatever its thread does afterwards. */
public final class Interruptible {
    private final Dispatcher dispatcher;
    private @Nullable Thread thread;
    private boolean interrupted;

    public Interruptible(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    /** Runs the task on this thread, which starts out interrupted if {@link #interrupt} came first. */
    public void run(Task task) throws Exception {
        synchronized (this) {
            thread = Thread.currentThread();
            if (interrupted) {
                thread.interrupt();
            }
        }
        try {
            task.run();
        } finally {
            synchronized (this) {
                thread = null;
                Thread.interrupted();
            }
        }
    }

    public synchronized void interrupt() {
        interrupted = true;
        if (thread != null) {
            dispatcher.interrupt(thread);
        }
    }
}
