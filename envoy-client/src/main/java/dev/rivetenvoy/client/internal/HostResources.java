package dev.rivetenvoy.client.internal;

import dev.rivetenvoy.client.EnvoyConfig;
import java.util.concurrent.CompletableFuture;

/** The threads, clock and network that one host runs on: the JVM's, or a supplied platform's. */
interface HostResources {
    /** Makes the core that runs on these resources. */
    HostCore newCore(EnvoyConfig config);

    /** Runs the task off the loop once the future is done. */
    void afterEnd(CompletableFuture<?> ended, Runnable task);

    /** Waits for the future, however it ends. */
    void await(CompletableFuture<?> future) throws InterruptedException;

    /** Waits briefly for the task of {@link #afterEnd} to return. */
    void awaitRelease() throws InterruptedException;

    /** Off the loop: ends the threads and sockets. */
    void close() throws InterruptedException;
}
