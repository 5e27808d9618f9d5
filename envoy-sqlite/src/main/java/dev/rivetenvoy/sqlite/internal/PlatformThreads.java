package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.client.spi.LocalSql;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQLite for virtual threads. One that waited for a page inside a callback would be pinned to its carrier, and a few
 * of those would stall every virtual thread in the JVM. Each thread here serves one waiting caller.
 */
final class PlatformThreads implements AutoCloseable {
    private static final @Nullable Class<?> VIRTUAL_THREAD = virtualThreadClass();

    private final ExecutorService pool = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "envoy-sqlite");
        thread.setDaemon(true);
        return thread;
    });

    static boolean onVirtualThread() {
        return Thread.currentThread().getClass() == VIRTUAL_THREAD;
    }

    /** Returns only when the work has ended. If the caller is interrupted first, {@code onInterrupt} should hasten that. */
    <T> T call(LocalSql.Actor actor, Supplier<T> work, Runnable onInterrupt) {
        CompletableFuture<T> result;
        try {
            result = CompletableFuture.supplyAsync(work, pool);
        } catch (RejectedExecutionException closed) {
            return work.get(); // The host has stopped, so the work fails without a wait.
        }
        try {
            actor.await(result.handle((value, failure) -> true));
        } catch (StorageException interrupted) {
            onInterrupt.run();
        }
        try {
            return result.join();
        } catch (CompletionException wrapped) {
            if (wrapped.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
        }
    }

    @Override
    public void close() {
        pool.shutdown();
    }

    private static @Nullable Class<?> virtualThreadClass() {
        try {
            return Class.forName("java.lang.VirtualThread", false, null);
        } catch (ClassNotFoundException beforeJava21) {
            return null;
        }
    }
}
