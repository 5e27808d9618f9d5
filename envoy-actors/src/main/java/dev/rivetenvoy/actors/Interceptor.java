package dev.rivetenvoy.actors;

import org.jspecify.annotations.Nullable;

/**
 * Wraps every action, schedule and message of an actor type, and its queues' sends and consumers, inside the turn and under
 * the timeout. One object serves all the actors of the type, on many threads.
 */
@FunctionalInterface
public interface Interceptor {
    /**
     * Calls {@link Invocation#proceed} to let the method run, or throws to refuse it.
     *
     * @param invocation the call
     * @return the method's result, or another value of its return type
     * @throws Exception to fail the call, and undo its turn
     */
    @Nullable
    Object intercept(Invocation invocation) throws Exception;
}
