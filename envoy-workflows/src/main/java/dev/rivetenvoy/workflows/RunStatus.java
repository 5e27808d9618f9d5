package dev.rivetenvoy.workflows;

/** How a run stands. */
public enum RunStatus {
    /** It is working or waiting. */
    RUNNING,
    /** It has failed or been cancelled, and its compensations are running. */
    UNDOING,
    /** It needs a person, and goes on at {@link Run#resume}. Its error says why. */
    PAUSED,
    /** It has returned its result. */
    COMPLETED,
    /** It has failed, and been undone. */
    FAILED,
    /** It has been cancelled, and undone. */
    CANCELLED;

    /** Returns whether nothing more will happen to the run. */
    public boolean hasEnded() {
        return this == COMPLETED || this == FAILED || this == CANCELLED;
    }
}
