package dev.rivetenvoy.workflows;

import dev.rivetenvoy.actors.UserError;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One kind of workflow of one actor. A method that is called in a turn joins its transaction; otherwise it takes a turn.
 *
 * @param <I> the type of its input
 * @param <O> the type of its result
 */
public interface Workflow<I, O> {
    /**
     * A workflow's code. It runs without the actor's turn, and again from the top whenever the run is taken up, so all that it
     * learns or does must go through the {@link Flow}.
     *
     * @param <I> the type of its input
     * @param <O> the type of its result
     */
    @FunctionalInterface
    interface Body<I, O> {
        /**
         * Carries out one run.
         *
         * @param flow the run's durable operations
         * @param input what the run was started with
         * @return the run's result
         * @throws Exception a {@link UserError} or {@link StepFailedException} fails the run; any other pauses it
         */
        @Nullable
        O run(Flow flow, I input) throws Exception;
    }

    /** Sets how long a run is kept after it has ended, which is also how long its id stays taken. The default is 7 days. */
    Workflow<I, O> keepFinished(Duration time);

    /**
     * Starts a run, unless there is one with this id, and returns the run either way. No step begins until this is saved.
     *
     * @param id up to 255 bytes of text
     * @throws UserError {@code workflow_limit} if the actor has 1,000,000 unfinished runs
     */
    Run<O> start(String id, @Nullable I input);

    /** Returns the run with this id, unless there is none or it is no longer kept. */
    Optional<Run<O>> find(String id);

    /**
     * Returns the run with this id.
     *
     * @throws UserError {@code workflow_not_found} if there is none
     */
    Run<O> get(String id);
}
