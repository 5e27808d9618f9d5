package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gives a database to one thread at a time, in the order they asked, and never makes one wait past the storage timeout. */
final class DatabaseLock {
    private record Waiter(Thread thread, CompletableFuture<Boolean> granted) {}

    private final StorageAccess access;
    private final Queue<Waiter> waiters = new ArrayDeque<>(0);
    private volatile @Nullable Thread owner;

    /** How many more times the owner has locked it. */
    private int reentries;

    DatabaseLock(StorageAccess access) {
        this.access = access;
    }

    boolean isMine() {
        return Thread.currentThread().equals(owner);
    }

    void lock() {
        if (isMine()) {
            reentries++;
            return;
        }
        Waiter waiter;
        synchronized (this) {
            if (owner == null) {
                owner = Thread.currentThread();
                return;
            }
            waiter = new Waiter(Thread.currentThread(), new CompletableFuture<>());
            waiters.add(waiter);
        }
        String code = ErrorCodes.STORAGE_TIMEOUT;
        try (Handle deadline = access.afterStorageTimeout(() -> waiter.granted.complete(false))) {
            access.await(waiter.granted);
        } catch (StorageException interrupted) {
            code = interrupted.code();
        }
        synchronized (this) {
            if (waiters.remove(waiter)) {
                throw new StorageException(
                        StorageException.Outcome.NEVER_SENT,
                        code,
                        "SQL for " + access
                                + ": gave up waiting for another thread's statement or transaction; it was never sent");
            }
        }
    }

    synchronized void unlock() {
        if (reentries > 0) {
            reentries--;
            return;
        }
        Waiter next = waiters.poll();
        owner = next == null ? null : next.thread;
        if (next != null) {
            next.granted.complete(true);
        }
    }
}
