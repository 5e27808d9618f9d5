package dev.rivetenvoy.workflows;

import org.jspecify.annotations.Nullable;

/**
 * One of the things that {@link Flow#parallel} or {@link Flow#race} does at once.
 *
 * @param name tells it from the others
 * @param body its code
 * @param <T> the type of its result
 */
public record Branch<T>(String name, Body<T> body) {
    /**
     * A branch's code, which follows the rules of a workflow's, on a thread of its own.
     *
     * @param <T> the type of its result
     */
    @FunctionalInterface
    public interface Body<T> {
        /**
         * Carries out the branch.
         *
         * @param flow the branch's own operations; the outer flow cannot be used here
         * @return the branch's result
         * @throws Exception as a {@linkplain Workflow.Body workflow's code} does
         */
        @Nullable
        T run(Flow flow) throws Exception;
    }
}
