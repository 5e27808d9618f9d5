package dev.rivetenvoy.workflows.internal.run;

/** Takes a thread out of a workflow's code. It is an Error so that {@code catch (Exception)} lets it pass. */
final class Unwind extends Error {
    private static final long serialVersionUID = 1L;

    Unwind() {
        super("The workflow's code is being left, to go on later or be undone; do not catch this", null, false, false);
    }
}
