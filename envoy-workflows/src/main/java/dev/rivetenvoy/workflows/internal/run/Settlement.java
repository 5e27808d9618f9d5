package dev.rivetenvoy.workflows.internal.run;

import dev.rivetenvoy.workflows.RunStatus;
import dev.rivetenvoy.workflows.internal.store.RunRecord;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How an execution hands its run back to storage. Unless a method says otherwise, it is called inside a transaction. */
public interface Settlement {
    /** Returns whether other runs are waiting for a thread, so that this one must not hold one in vain. */
    boolean isCrowded();

    /** Wakes a run for each queue that has a message which no active run has taken. */
    void passOnMessages();

    /** Puts the run aside until its time, or until one of the queues has a message. The caller saves the record. */
    void suspend(RunRecord run, long dueMs, Map<String, Long> queuesSinceMs);

    /** Ends the run. The caller saves the record. */
    void finish(RunRecord run, RunStatus status);

    /** Called in a turn, outside a transaction: the execution is over, and the run is to be paused if there is a problem. */
    void released(@Nullable RuntimeException problem);
}
