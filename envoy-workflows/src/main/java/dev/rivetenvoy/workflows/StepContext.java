package dev.rivetenvoy.workflows;

import dev.rivetenvoy.client.Task;

/** One attempt at a step. */
public interface StepContext {
    /** Returns 1 for the first try, and one more after each failure. A try that a crash cut off is not counted. */
    int attempt();

    /** Returns a UUID that is the same for every attempt at this step, on any host, and differs for every other step and run. */
    String idempotencyKey();

    /**
     * Asks for a change to the actor's data, which is made in a turn and saved together with the step's result: both or
     * neither. If the change throws, the attempt has failed. It must not give up the turn.
     */
    void onSuccess(Task change);
}
