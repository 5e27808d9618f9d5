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

    /** Like {@link #finish}, for work that has ended with a user error or has run out of attempts. */
    default void finishAfter(Throwable failure) {
        finish();
    }

    /** If the attempt was at several pieces of work, arranges for each to be tried alone, and returns true. */
    default boolean divide() {
        return false;
    }

    void postpone(long dueMs, int failures);

    /** Returns what to keep of the work if it runs out of attempts. */
    StoredDeadLetters.Remains remains();
}
