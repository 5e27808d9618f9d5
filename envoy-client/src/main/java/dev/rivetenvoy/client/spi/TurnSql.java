package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One generation's database, for a layer that makes each turn one transaction. Unless a method says otherwise, call it
 * on the thread that holds the turn. That layer must call {@link #commit} or {@link #rollback} at the end of every turn
 * that used the database, even if it only read. Both are cheap when there is nothing to do.
 */
public interface TurnSql {
    /** What the layer above offers. */
    interface Turns {
        /**
         * Runs a user's call in the thread's turn. A thread that has none gets a turn of its own, which is committed if
         * the call returns and rolled back if it throws.
         */
        <T extends @Nullable Object> T inTurn(Supplier<T> call);

        /**
         * Says that the turn's SQL transaction is lost or in doubt, so that the turn can no longer commit. An ordinary
         * failed statement is not reported.
         */
        void failed(RuntimeException cause);
    }

    /** Local commits on their way to the engine. */
    interface Shipment {
        /**
         * Sends them as one commit, holding no thread. Commits that are too large to merge go one by one, so each must
         * be consistent by itself. Send every shipment that was taken, in order, each after the one
         * before has succeeded. A lost answer is looked into, and what is safe is repeated. After a failure the actor
         * must crash. The future completes off the loop.
         */
        CompletableFuture<Void> send();
    }

    /**
     * Returns the user's handle. The first write opens the turn's transaction, and transactions, batches and JDBC
     * transactions are savepoints inside it. Writes to the tables named {@code _envoy_*} are refused.
     */
    Sql sql();

    /** Returns whether the running turn has written, or a {@code VACUUM} has left a commit to ship. */
    boolean hasChanges();

    /**
     * Runs one of the library's own statements in the turn's transaction. It may create, read and write the tables named
     * {@code _envoy_*}, and leaves the user's {@code last_insert_rowid()} and {@code changes()} alone. For that to hold
     * with remote SQL, declare those tables {@code WITHOUT ROWID}.
     */
    SqlResult executeOwn(String statement, @Nullable Object... values);

    /** Returns true for remote SQL, where {@link #commit} waits for the engine and there is nothing to ship. */
    boolean commitIsDurable();

    /** Returns whether the user's code has a transaction open, so that the turn must not commit yet. */
    boolean inUserTransaction();

    /**
     * Rolls back to its savepoint any transaction that the user's code left open. {@link #commit} does this too, so call
     * it before an {@link #executeOwn} that must outlive such a rollback.
     *
     * @throws IllegalStateException changing nothing, if one has written, or inside the body of an {@link Sql#transaction}
     */
    void closeUserTransactions();

    /**
     * Ends the turn's transaction, if there is one. Local SQL does not wait for the engine.
     *
     * @throws StorageException after rolling back, if it cannot commit. With remote SQL the outcome may be unknown
     * @throws IllegalStateException changing nothing, inside the body of an {@link Sql#transaction}
     */
    void commit();

    /** Undoes the turn's transaction, if there is one. Never throws. */
    void rollback();

    /**
     * Returns all local commits so far that no earlier shipment took. Works on any thread, does not block, and is safe
     * while a later turn is in its transaction.
     */
    Shipment takeCommits();

    /** Returns the size of the local commits that the engine has not confirmed. Works on any thread. */
    long unshippedBytes();
}
