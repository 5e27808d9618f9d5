package dev.rivetenvoy.workflows.internal.run;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One thread of a run: the workflow's own, or a branch's. It is changed in a turn, unless a field says otherwise. */
final class Strand {
    enum State {
        /** It is replaying, or has just ended a wait. No other wait ends meanwhile, so they end in the order of their times. */
        CATCHING_UP,
        /** It has begun a step, and has not waited since. */
        WORKING,
        WAITING,
        /** It waits for its branches. */
        JOINING
    }

    /** Only the strand's own thread reads it outside a turn. */
    State state = State.CATCHING_UP;

    @Nullable
    Wait wait;

    /** Set by the strand's own thread, in no turn. */
    volatile @Nullable Attempt attempt;

    /** Gives true when the strand may go on, and false if the run has been put aside. */
    private CompletableFuture<Boolean> resumed = new CompletableFuture<>();

    /** Returns what the strand's thread must now wait for. */
    CompletableFuture<Boolean> block(@Nullable Wait on) {
        state = on == null ? State.JOINING : State.WAITING;
        wait = on;
        resumed = new CompletableFuture<>();
        return resumed;
    }

    /** Returns what wakes the thread, which must not run before this turn has committed. */
    Runnable resume() {
        state = State.CATCHING_UP;
        wait = null;
        CompletableFuture<Boolean> blocked = resumed;
        return () -> blocked.complete(true);
    }

    void release() {
        resumed.complete(false);
    }
}
