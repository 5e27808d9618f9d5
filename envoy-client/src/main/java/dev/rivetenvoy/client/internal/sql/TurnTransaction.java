package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.Work;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.TurnSql;
import dev.rivetenvoy.client.spi.value.SqlValues;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlResult;
import org.jspecify.annotations.Nullable;

/** Lets the typed layer end the transaction that a turn's statements have opened. */
final class TurnTransaction implements TurnSql {
    private final Sql sql;
    private final StorageAccess access;
    private final SqlBackend backend;
    private final Statements statements;
    private final Transactions transactions;
    private boolean committedForeignKeys = true;
    private int runningBodies;

    TurnTransaction(
            Sql sql, StorageAccess access, SqlBackend backend, Statements statements, Transactions transactions) {
        this.sql = sql;
        this.access = access;
        this.backend = backend;
        this.statements = statements;
        this.transactions = transactions;
    }

    /** Runs an {@link Sql#transaction}, during which the turn cannot commit. */
    <T extends @Nullable Object, E extends Exception> T body(Work<T, E> transaction) throws E {
        runningBodies++;
        try {
            return transaction.call();
        } finally {
            runningBodies--;
        }
    }

    @Override
    public Sql sql() {
        return sql;
    }

    @Override
    public boolean hasChanges() {
        return transactions.hasChanges();
    }

    @Override
    public SqlResult executeOwn(String statement, @Nullable Object... values) {
        return statements.own(statement, SqlValues.asList(values));
    }

    @Override
    public boolean commitIsDurable() {
        return backend.isRemote();
    }

    @Override
    public boolean inUserTransaction() {
        return transactions.inScope();
    }

    @Override
    public void closeUserTransactions() {
        if (runningBodies > 0) {
            throw new IllegalStateException("A turn cannot commit inside sql.transaction(...); commit after it");
        }
        // Dropping only these writes would save the rest of the turn, and tell its caller that all went well.
        if (transactions.hasUncommittedUserWrites()) {
            throw new IllegalStateException("An SQL transaction that has written was left open, so the turn cannot"
                    + " commit; commit it or roll it back before the turn ends");
        }
        transactions.closeUserScopes();
    }

    @Override
    public void commit() {
        closeUserTransactions();
        try {
            transactions.commit();
            committedForeignKeys = statements.foreignKeys();
        } catch (RuntimeException failure) {
            rollback();
            throw failure;
        } catch (Error failure) {
            access.crash(failure); // It can strike after SQLite has committed, so only storage knows what holds.
            throw failure;
        }
    }

    /** A rebuild that failed half-way must not leave foreign keys off. */
    @Override
    public void rollback() {
        transactions.rollback();
        statements.setForeignKeys(committedForeignKeys);
    }

    @Override
    public Shipment takeCommits() {
        Shipment commits = backend.takeCommits();
        return () -> access.offLoop(commits.send());
    }

    @Override
    public long unshippedBytes() {
        return backend.unshippedBytes();
    }
}
