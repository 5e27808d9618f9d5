package dev.rivetenvoy.workflows;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One operation of a run.
 *
 * @param path the names of the forks, branches, loops and rounds that it is in, and then its own
 * @param kind what sort of operation it is
 * @param state how it stands
 * @param startedAt when it was first reached
 * @param endedAt when it ended
 * @param dueAt when a wait ends at the latest, or a step is tried again
 * @param attempts how many tries of a step have been counted, a running one included
 * @param errors the last ten failures of a step, oldest first
 * @param value its result as plain lists, maps, text and numbers
 */
public record TimelineEntry(
        List<String> path,
        Kind kind,
        State state,
        Instant startedAt,
        Optional<Instant> endedAt,
        Optional<Instant> dueAt,
        int attempts,
        List<FailedAttempt> errors,
        @Nullable Object value) {
    /** A sort of operation. */
    public enum Kind {
        /** The run's input. */
        INPUT,
        /** A step, a call, or work in a turn. */
        STEP,
        /** A compensation. */
        UNDO,
        /** A sleep. */
        SLEEP,
        /** A wait for a queue's message. */
        MESSAGE,
        /** A wait for a signal. */
        SIGNAL,
        /** Branches that must all end. */
        PARALLEL,
        /** Branches of which one wins. */
        RACE,
        /** One branch. */
        BRANCH,
        /** A loop. */
        LOOP,
        /** One round of a loop. Its value is what it began with. */
        ROUND,
        /** A recorded time. */
        TIME,
        /** A recorded seed. */
        RANDOM,
        /** A recorded version. */
        VERSION
    }

    /** How an operation stands. */
    public enum State {
        /** It is running or waiting. */
        OPEN,
        /** It has its result. */
        DONE,
        /** It has failed for good. */
        FAILED,
        /** No message came in time. */
        TIMED_OUT,
        /** It was given up, because the run was cancelled or another branch decided the outcome. */
        STOPPED
    }

    /**
     * A try that failed.
     *
     * @param at when it failed
     * @param error the failure's class and message
     */
    public record FailedAttempt(Instant at, String error) {}
}
