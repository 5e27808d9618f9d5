package dev.rivetenvoy.actors.spi;

import dev.rivetenvoy.client.Handle;
import java.util.List;
import java.util.Optional;

/** What a typed actor, and the inspector, need of {@code envoy-workflows}. A run's key is {@code WORKFLOW/ID}. Used in a turn. */
public interface WorkflowEngine {
    /**
     * Outside a transaction: takes up a run that is due.
     *
     * @param claim keeps the run from being begun a second time
     * @return true if the run goes on after this returns, and closes the claim itself, in a turn
     */
    boolean begin(String runKey, long dueMs, Handle claim);

    /** Lets a paused run go on. It does nothing to any other. */
    void resume(String runKey);

    /** Runs inside each transaction that adds a message to a queue or ends its pause. */
    void messageArrived(String queue);

    /**
     * Returns summaries of runs, in the order of their keys, as values that an action could return.
     *
     * @param afterKey the last key of the page before, or empty for the first page
     */
    List<?> listRuns(String afterKey, int limit);

    /** Returns a run's summary and timeline, as a value that an action could return. */
    Optional<?> describeRun(String runKey);
}
