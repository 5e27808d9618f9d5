package dev.rivetenvoy.client;

/** Work that gives no result. */
@FunctionalInterface
public interface Task {
    /**
     * Does the work.
     *
     * @throws Exception if it fails
     */
    void run() throws Exception;
}
