package dev.rivetenvoy.client.sql;

import dev.rivetenvoy.client.storage.StorageException;

/** An open transaction. It belongs to the thread that began it, and is rolled back if that thread's turn ends first. */
public interface Transaction extends AutoCloseable {
    /**
     * Commits, durably. In a typed actor it hands its changes to the turn, which commits them.
     *
     * @throws StorageException whose outcome says whether the transaction took effect
     */
    void commit();

    /** Returns whether this thread's calls join the transaction: false once it has ended, and on any other thread. */
    boolean isOpen();

    /** Rolls back, unless the transaction has ended. */
    @Override
    void close();
}
