package dev.rivetenvoy.client;

/**
 * Work that gives no result, and whose exception reaches its caller.
 *
 * @param <E> what it may throw
 */
@FunctionalInterface
public interface Step<E extends Exception> {
    /**
     * Does the work.
     *
     * @throws E if it fails
     */
    void run() throws E;
}
