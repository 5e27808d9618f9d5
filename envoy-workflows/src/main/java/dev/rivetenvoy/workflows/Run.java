package dev.rivetenvoy.workflows;

import dev.rivetenvoy.actors.UserError;
import java.time.Duration;
import java.util.List;

/**
 * One run of a workflow. A method that is called in a turn joins its transaction; otherwise it takes a turn. Once the run is no
 * longer kept, they throw the {@link UserError} {@code workflow_not_found}.
 *
 * @param <O> the type of its result
 */
public interface Run<O> {
    /** Returns the id that it was started with. */
    String id();

    /** Returns how it stands. */
    default RunStatus status() {
        return info().status();
    }

    /** Returns its status, times and error. */
    RunInfo info();

    /**
     * Gives up the turn until the run has ended, and returns its result.
     *
     * @throws UserError the one that failed the run, or {@code workflow_failed}, {@code workflow_cancelled} or {@code
     *     workflow_paused}; or {@code workflow_unfinished} if the actor stops first, after which the caller may wait again
     */
    O await();

    /** Gives up the turn until the run has ended or paused, the time is up or the actor stops, and returns how it stands then. */
    RunStatus awaitEnd(Duration timeout);

    /**
     * Leaves a message for this run, which {@link Flow#receive(String, Signal)} takes, now or later.
     *
     * @return false if the run has ended
     * @throws UserError {@code workflow_limit} if 1,000 signals are waiting
     */
    <M> boolean signal(Signal<M> signal, M message);

    /**
     * Interrupts the steps that are running, begins no more, and runs the compensations.
     *
     * @return false if the run has ended, or is already being undone or cancelled
     */
    boolean cancel();

    /**
     * Lets a paused run try again.
     *
     * @return false if it is not paused
     */
    boolean resume();

    /**
     * Removes a run that has ended or is paused, and undoes nothing. Its id is then free.
     *
     * @return false if it is still going on
     */
    boolean delete();

    /** Returns what the run has done and is waiting for, in the order in which those things began. */
    List<TimelineEntry> timeline();

    /** Returns the run's input and history as text, for a {@link WorkflowReplay}. It holds the run's data unencrypted. */
    String exportHistory();
}
