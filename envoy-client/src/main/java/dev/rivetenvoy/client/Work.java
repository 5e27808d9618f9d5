package dev.rivetenvoy.client;

import org.jspecify.annotations.Nullable;

/**
 * Work that gives a result.
 *
 * @param <T> the result
 * @param <E> what it may throw
 */
@FunctionalInterface
public interface Work<T extends @Nullable Object, E extends Exception> {
    /**
     * Does the work.
     *
     * @return its result
     * @throws E if it fails
     */
    T call() throws E;
}
