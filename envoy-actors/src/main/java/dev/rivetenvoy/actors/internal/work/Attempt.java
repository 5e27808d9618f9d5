package dev.rivetenvoy.actors.internal.work;

/** One attempt at a piece of durable work, as {@link Retries} needs to see it. Its methods are called in a transaction. */
interface Attempt {
    String workId();

    /** Names the work in the log. */
    String description();

    int earlierFailures();

    /** Returns false if the work has been cancelled since the attempt began. */
    boolean isPending();

    /** Ends the work, so that it is not tried again. */
    void finish();

    void postpone(long dueMs, int failures);

    /** Returns what to keep of the work if it runs out of attempts. */
    StoredDeadLetters.Remains remains();
}
