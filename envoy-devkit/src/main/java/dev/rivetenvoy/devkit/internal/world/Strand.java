package dev.rivetenvoy.devkit.internal.world;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A thread as a {@link World} sees it: one of its own, or an outside one that waits in it. The world's lock guards it. */
final class Strand {
    final boolean outside;
    volatile @Nullable Thread thread;

    /** The machine whose task this thread is in. Events do not count. */
    @Nullable
    Machine machine;

    volatile boolean parked;
    boolean permit;

    /** False from a park until the thread is back in its task, which is a moment after it became the driver. */
    volatile boolean resumed;

    /** Counts that the {@link Pacer} keeps while the task runs beside the world. */
    int ticksLoose;

    int ticksBlocked;

    Strand(@Nullable Thread outsider) {
        outside = outsider != null;
        thread = outsider;
    }

    void wake() {
        LockSupport.unpark(thread);
    }

    boolean isComputing() {
        Thread running = thread;
        return running != null && running.getState() == Thread.State.RUNNABLE;
    }
}
