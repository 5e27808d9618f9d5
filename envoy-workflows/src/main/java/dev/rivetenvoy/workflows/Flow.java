package dev.rivetenvoy.workflows;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The durable operations of a run, a branch or a round. Each is recorded under its name, and gives its recorded outcome when the
 * code is replayed. A name that is used again stands for its next occurrence. Only the code that was given a flow may use it.
 *
 * <p>When a run has to wait for long, or is cancelled, an operation throws an {@link Error} to free the thread. Let it pass:
 * catching it changes nothing, and {@code finally} blocks run each time.
 */
public interface Flow {
    /**
     * A step's work. It runs without the turn, at least once, and is interrupted when it times out or the run is cancelled.
     *
     * @param <T> the type of its result
     */
    @FunctionalInterface
    interface StepBody<T> {
        /**
         * Makes one attempt.
         *
         * @param step the attempt
         * @return the result to record
         * @throws Exception a {@link UserError} ends the step; after any other it is tried again
         */
        @Nullable
        T run(StepContext step) throws Exception;
    }

    /** Like a {@link StepBody}, with no result. */
    @FunctionalInterface
    interface StepAction {
        /**
         * Makes one attempt.
         *
         * @param step the attempt
         * @throws Exception a {@link UserError} ends the step; after any other it is tried again
         */
        void run(StepContext step) throws Exception;
    }

    /**
     * One round of a loop. All that it hands to later rounds must be in its result.
     *
     * @param <S> the type of the carried value
     */
    @FunctionalInterface
    interface Round<S> {
        /**
         * Carries out the round.
         *
         * @param flow the round's own operations
         * @param carried what the last round returned
         * @return the value for the next round
         * @throws Exception as a {@linkplain Workflow.Body workflow's code} does
         */
        S run(Flow flow, S carried) throws Exception;
    }

    /** Returns the id that the run was started with. */
    String runId();

    /**
     * Runs a step, once all before it is saved, and records its result.
     *
     * @throws UserError if the step threw one; it has the same code, message and metadata, but not its subclass
     * @throws StepFailedException if it ran out of attempts
     */
    <T> T step(String name, Class<T> type, StepOptions options, StepBody<T> body);

    /** Like {@link #step(String, Class, StepOptions, StepBody)}, for a generic type. */
    <T> T step(String name, TypeReference<T> type, StepOptions options, StepBody<T> body);

    /** Runs a step with the default options. */
    default <T> T step(String name, Class<T> type, StepBody<T> body) {
        return step(name, type, StepOptions.DEFAULT, body);
    }

    /** Runs a step with a retry policy of its own. */
    default <T> T step(String name, Class<T> type, RetryPolicy retry, StepBody<T> body) {
        return step(name, type, StepOptions.DEFAULT.withRetry(retry), body);
    }

    /** Runs a step that has no result. */
    default void run(String name, StepOptions options, StepAction action) {
        step(name, Void.class, options, step -> {
            action.run(step);
            return null;
        });
    }

    /** Runs a step that has no result, with the default options. */
    default void run(String name, StepAction action) {
        run(name, StepOptions.DEFAULT, action);
    }

    /**
     * Reads or changes the actor's data in a turn, exactly once, and records the result. The work must not give up the turn.
     * It fails, and is tried again, as a step is.
     */
    <T> T inTurn(String name, Class<T> type, Callable<T> work);

    /** Like {@link #inTurn(String, Class, Callable)}, for a generic type. */
    <T> T inTurn(String name, TypeReference<T> type, Callable<T> work);

    /** Like {@link #inTurn(String, Class, Callable)}, for work with no result. */
    default void runInTurn(String name, Task work) {
        inTurn(name, Void.class, () -> {
            work.run();
            return null;
        });
    }

    /**
     * Makes one call to an actor on a Java host, as a step whose attempts share an idempotency key. The actor's {@link
     * UserError} is thrown here.
     */
    <A, T> T call(String name, ActorHandle<A> actor, Class<T> type, Function<A, T> call);

    /** Sends a message to another actor, exactly once, as {@link Context#send} does. */
    <A> void send(String name, Class<A> actor, String key, Consumer<A> message);

    /**
     * Adds a compensation. If the run fails or is cancelled, those added so far run as steps, one at a time, the latest
     * first. One that throws a {@link UserError} or runs out of attempts pauses the run.
     */
    void onFailure(String name, StepOptions options, StepAction undo);

    /** Adds a compensation with the default options. */
    default void onFailure(String name, StepAction undo) {
        onFailure(name, StepOptions.DEFAULT, undo);
    }

    /** Waits until this long after the sleep was first reached. */
    void sleep(String name, Duration time);

    /** Waits until this time. */
    void sleepUntil(String name, Instant time);

    /** Takes the oldest message of a queue that has no consumer, however long that takes. A sender that waits is told. */
    <M> M receive(String name, Queue<M> queue);

    /** Like {@link #receive(String, Queue)}, for a message accepted within this time of when the wait was first reached. */
    <M> Optional<M> receive(String name, Queue<M> queue, Duration timeout);

    /** Like {@link #receive(String, Queue)}, but a sender that waits goes on waiting for an answer. */
    <M> Received<M> receiveRequest(String name, Queue<M> queue);

    /** Like {@link #receiveRequest(String, Queue)}, with a deadline. */
    <M> Optional<Received<M>> receiveRequest(String name, Queue<M> queue, Duration timeout);

    /** Takes the oldest such {@linkplain Run#signal signal} to this run, however long that takes. */
    <M> M receive(String name, Signal<M> signal);

    /** Like {@link #receive(String, Signal)}, for a signal sent within this time of when the wait was first reached. */
    <M> Optional<M> receive(String name, Signal<M> signal, Duration timeout);

    /**
     * Runs the branches at once, and returns their results in the order given. If one fails, the others finish the steps that
     * they are running and begin no more, and then its failure is thrown.
     */
    <T> List<T> parallel(String name, List<Branch<T>> branches);

    /**
     * Runs the branches at once, and returns the result of the first that succeeds; the others are interrupted. If all fail,
     * the first one's failure is thrown. A branch that takes a message or a signal has won at that moment, so that none is
     * lost to a loser.
     */
    <T> T race(String name, List<Branch<T>> branches);

    /**
     * Runs rounds while the carried value passes the test, and returns the value that did not. A finished round is forgotten,
     * unless it added a compensation.
     */
    <S> S loop(String name, Class<S> type, S initial, Predicate<S> goesOn, Round<S> round);

    /** Like {@link #loop(String, Class, Object, Predicate, Round)}, for a generic type. */
    <S> S loop(String name, TypeReference<S> type, S initial, Predicate<S> goesOn, Round<S> round);

    /** Returns the time at which this was first reached, to the millisecond. */
    Instant now(String name);

    /** Returns a generator with a recorded seed, so it gives the same numbers in each replay. It is not for secrets. */
    RandomGenerator random(String name);

    /**
     * Tells which version of a change this run follows: {@code latest} as it was when the run first came here, or 1 if it
     * passed this point before the code had this call.
     */
    int version(String change, int latest);

    /** Stands where an operation used to be, so that runs which have recorded it go on. It records nothing. */
    void removed(String name);
}
