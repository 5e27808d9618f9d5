package dev.rivetenvoy.actors.spi;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.client.Step;
import dev.rivetenvoy.client.spi.ActorRuntime;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What {@code envoy-workflows} needs of one start of a typed actor. Used in a turn, unless a method says otherwise. */
public interface WorkflowHost {
    /** Implemented by the context of a typed actor. */
    interface Source {
        /** Returns the host, which is made at the first call. */
        WorkflowHost workflowHost();
    }

    /** Returns the host behind the context that an actor's constructor was given. */
    static WorkflowHost of(Context context) {
        if (context instanceof Source source) {
            return source.workflowHost();
        }
        throw new IllegalArgumentException("Expected the Context that the actor's constructor was given, but got a "
                + context.getClass().getName());
    }

    /** Returns the engine, if the actor uses workflows. */
    Optional<WorkflowEngine> engine();

    /** Returns the engine, which the factory makes if there is none yet. */
    WorkflowEngine engine(Function<WorkflowHost, WorkflowEngine> factory);

    /** From any thread. */
    Context context();

    /** From any thread. */
    ActorRuntime runtime();

    /** Returns the keys that are set aside for workflows. */
    TurnKeys keys();

    /** From any thread: returns how a type's values are stored, or throws IllegalArgumentException with the fix. */
    ValueForm form(Type type);

    /** Returns a stored value as plain lists, maps, text and numbers. */
    @Nullable
    Object plain(byte[] stored);

    /** Returns a declared queue. */
    Optional<QueueReader<?>> queue(String name);

    /** Adds a run to the index of durable work. It is begun again and again until it is removed. */
    void addDue(String runKey, long dueMs);

    /** Removes what {@link #addDue} added with these arguments. */
    void removeDue(String runKey, long dueMs);

    /** Runs the work as a transaction of its own, which is committed if it returns and rolled back if it throws. */
    <E extends Exception> void transact(Step<E> work) throws E;

    /**
     * From any thread: runs the task, which must not block, once all that has been committed is durable. In a turn it also
     * waits for that turn, and is dropped if that is rolled back.
     */
    void afterSave(Runnable task);

    /**
     * Runs the actor's code inside the transaction, under the action timeout. If it gives up the turn or commits, it fails. If it
     * ignores its interrupt, the actor is crashed, and the next start finds {@code workId} as its {@link #stuckWork}.
     */
    <T> T runUnbroken(String name, String workId, Callable<T> code) throws Exception;

    /** Returns the id of the work for which an earlier start was crashed, until that attempt has been counted. */
    Optional<String> stuckWork();

    /** Notes, as part of the transaction, that the stuck attempt has been counted. */
    void forgetStuckWork();

    /** With no turn: runs a step's code inside the interceptors that the actor's type was given. */
    @Nullable
    Object intercept(String name, Callable<?> code) throws Exception;

    /** From any thread: returns the actor type's policy. */
    RetryPolicy retryPolicy();

    /** From any thread: returns the actor type's timeout. */
    Duration actionTimeout();

    /** From any thread: returns how long to wait after this many failures, unless they have used up the policy. */
    Optional<Duration> waitBeforeRetry(RetryPolicy policy, int failures);

    /**
     * Outside a transaction: makes a dead letter of a run, and tells the hook and the meter. Retrying the letter calls {@link
     * WorkflowEngine#resume}.
     *
     * @param putAside joins the letter's transaction, and runs again if that is rolled back
     */
    void giveUp(String runKey, String workflow, Throwable failure, Runnable putAside);

    /** Removes the run's dead letter, if it has one. */
    void deleteDeadLetter(String runKey);

    /** Logs a failure that is not the work's fault, and begins no durable work for a moment. */
    void pauseAfter(Throwable failure);

    /** Returns whether no more work may begin, because the actor is stopping or about to be destroyed. */
    boolean isEnding();
}
