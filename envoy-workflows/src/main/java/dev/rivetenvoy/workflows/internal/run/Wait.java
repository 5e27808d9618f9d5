package dev.rivetenvoy.workflows.internal.run;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.workflows.TimelineEntry.Kind;
import dev.rivetenvoy.workflows.TimelineEntry.State;
import dev.rivetenvoy.workflows.internal.store.Entry;
import dev.rivetenvoy.workflows.internal.store.Form;
import dev.rivetenvoy.workflows.internal.store.History;
import dev.rivetenvoy.workflows.internal.store.Times;
import org.jspecify.annotations.Nullable;

/**
 * What a strand is blocked on: a time, or a message that may come before it. Used in a turn.
 *
 * @param entry the sleep, the receipt or the step that waits to be tried again; null if the strand waits for the run to be put
 *     aside
 */
record Wait(
        Scope scope,
        @Nullable Entry entry,
        long deadlineMs,
        @Nullable Mailbox mailbox) {
    /** Returns a wait that does not end in this execution. */
    static Wait untilPutAside(Scope scope) {
        return new Wait(scope, null, 0, null);
    }

    /** Returns when the wait could have ended, or will. */
    long readyMs(long nowMs) {
        long acceptedMs = acceptedMs();
        // Another host's clock may have been ahead of this one's.
        return Math.min(deadlineMs, acceptedMs == Times.NEVER ? acceptedMs : Math.min(acceptedMs, nowMs));
    }

    /** Ends a wait that is ready, and returns whether it took a message. One that was accepted in time counts, however late. */
    boolean end(History history, long nowMs) {
        if (entry == null || entry.kind == Kind.STEP || entry.kind == Kind.UNDO) {
            return false;
        }
        long acceptedMs = acceptedMs();
        boolean takes = acceptedMs != Times.NEVER && acceptedMs <= deadlineMs;
        byte[] message = takes ? requireNonNull(mailbox).take() : Form.NOTHING;
        entry.end(takes || mailbox == null ? State.DONE : State.TIMED_OUT, message, nowMs);
        history.put(entry);
        return takes;
    }

    void giveUp(History history, long nowMs) {
        requireNonNull(entry).end(State.STOPPED, Form.NOTHING, nowMs);
        history.put(entry);
    }

    private long acceptedMs() {
        return mailbox == null ? Times.NEVER : mailbox.oldestMs();
    }
}
