package dev.rivetenvoy.workflows;

/** A step has run out of attempts. It has no cause, since it must be the same when the run is replayed; the log has the traces. */
public final class StepFailedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The step's name. */
    private final String step;

    /** Makes the failure of the named step. */
    public StepFailedException(String step, String message) {
        super(message);
        this.step = step;
    }

    /** Returns the step's name. */
    public String step() {
        return step;
    }
}
