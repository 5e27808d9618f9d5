package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.TurnSql;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Nests all-or-none scopes in SQLite's one transaction. That begins at the first write. It ends with the outermost scope,
 * or with the turn if the actor has {@link TurnSql.Turns}. For one thread at a time.
 */
final class Transactions {
    enum Kind {
        /** The library's scope around one call. */
        CALL,
        /** The user's transaction, which any failed statement rolls back. */
        STRICT,
        /** The user's transaction, which outlives a failed statement, as JDBC expects. */
        LENIENT
    }

    /** How a scope's changes are undone. */
    private enum Undo {
        NOTHING,
        /** Nothing was written before the scope began, so it needs no savepoint. */
        WHOLE_TRANSACTION,
        SAVEPOINT
    }

    private final SqlBackend backend;
    private final TurnSql.@Nullable Turns turns;
    private @Nullable Scope innermost;
    private boolean begun;
    private boolean committedEarly;
    private int rollbacks;

    /** Why the turn can no longer commit. */
    private @Nullable StorageException lost;

    Transactions(SqlBackend backend, TurnSql.@Nullable Turns turns) {
        this.backend = backend;
        this.turns = turns;
    }

    /** Returns whether SQLite's transaction is open, which it is once something was written. */
    boolean hasBegun() {
        return begun;
    }

    /** Returns whether the turn has something to commit, or a local commit that nobody has been told to ship. */
    boolean hasChanges() {
        return begun || committedEarly;
    }

    void vacuumed() {
        committedEarly = !backend.isRemote();
    }

    /** Commits ahead of the turn, for a statement that cannot share its transaction. */
    void commitEarly() {
        commit();
        committedEarly = !backend.isRemote();
    }

    boolean inScope() {
        return innermost != null;
    }

    /** Returns whether a write made now would be a whole transaction. */
    boolean isAlone() {
        return turns == null && innermost == null;
    }

    /** Counts rollbacks, so that what was learned about the schema can be dropped after one. */
    int rollbacks() {
        return rollbacks;
    }

    /** Returns the innermost scope if it is a {@link Kind#STRICT} one, which a further transaction then joins. */
    @Nullable
    Scope strictScope() {
        return innermost != null && innermost.kind == Kind.STRICT ? innermost : null;
    }

    Scope open(Kind kind, Runnable onEnd) {
        check();
        Scope scope = new Scope(kind, innermost, onEnd);
        innermost = scope;
        return scope;
    }

    /** Runs the work all or none. */
    <T extends @Nullable Object> T atomically(Supplier<T> work) {
        if (innermost != null && innermost.kind != Kind.LENIENT) {
            return attempt(work);
        }
        try (Scope scope = open(Kind.CALL, () -> {})) {
            T result = attempt(work);
            scope.commit();
            return result;
        }
    }

    /** Runs work that uses the backend, and settles what its failure means for the open scopes. */
    <T extends @Nullable Object> T attempt(Supplier<T> work) {
        check();
        T result;
        try {
            result = work.get();
        } catch (RuntimeException | Error thrown) {
            boolean wasBegun = begun;
            failed(thrown);
            // Whatever became of the statement, its transaction will not commit.
            if (wasBegun && thrown instanceof StorageException unsure && unsure.outcome() == Outcome.UNKNOWN) {
                throw rolledBack(unsure.code(), unsure);
            }
            throw thrown;
        }
        if (turns == null && !begun) {
            backend.makeDurable(); // VACUUM commits by itself, and so do a few functions that a query can call.
        }
        return result;
    }

    /** Opens the transaction and the savepoints that a write needs. Call it inside {@link #attempt}. */
    void beforeWrite() {
        boolean first = !begun;
        if (first) {
            backend.begin();
            begun = true;
        }
        mark(innermost, first);
    }

    /** Commits SQLite's transaction, or rolls it back and throws. */
    void commit() {
        try {
            check();
            if (innermost != null) {
                throw new IllegalStateException("An SQL call ended half-way, so the turn cannot commit");
            }
            if (begun) {
                backend.commit();
                begun = false;
            }
            committedEarly = false;
        } catch (RuntimeException | Error failure) {
            rollback();
            throw failure;
        }
    }

    void rollback() {
        rollBackTransaction();
        while (innermost != null) {
            innermost.end();
        }
        lost = null;
    }

    /** Returns whether a transaction of the user's is open and has written. */
    boolean hasUncommittedUserWrites() {
        for (Scope scope = innermost; scope != null; scope = scope.outer) {
            if (scope.kind != Kind.CALL && scope.undo != Undo.NOTHING) {
                return true;
            }
        }
        return false;
    }

    /** Rolls back the user's transactions that are still open. Returns whether there were any. */
    boolean closeUserScopes() {
        Scope outermost = null;
        for (Scope scope = innermost; scope != null; scope = scope.outer) {
            outermost = scope.kind == Kind.CALL ? outermost : scope;
        }
        if (outermost != null) {
            outermost.close();
        }
        return outermost != null;
    }

    private void mark(@Nullable Scope scope, boolean first) {
        if (scope != null && scope.undo == Undo.NOTHING) {
            mark(scope.outer, first);
            if (!first) {
                backend.control("SAVEPOINT " + scope.savepoint());
            }
            scope.undo = first ? Undo.WHOLE_TRANSACTION : Undo.SAVEPOINT;
        }
    }

    /** Throws if the running scope or turn has failed. */
    void check() {
        if (lost != null) {
            throw rolledBack(ErrorCodes.SQL_TRANSACTION_FAILED, lost);
        }
        if (innermost != null && innermost.failure != null) {
            throw rolledBack(ErrorCodes.SQL_TRANSACTION_FAILED, innermost.failure);
        }
    }

    private void failed(Throwable cause) {
        Scope scope = innermost;
        if (scope != null && scope.failure != null) {
            return;
        }
        boolean failsScope = scope != null && scope.kind != Kind.LENIENT;
        boolean losesNothingElse = scope != null && failsScope && scope.undo == Undo.WHOLE_TRANSACTION;
        // SQLite itself ends a transaction after some failures, such as a conflict under OR ROLLBACK.
        if (begun && !(losesNothingElse && isRefusal(cause)) && !backend.survived(cause)) {
            lose(cause);
        } else if (scope != null && failsScope) {
            scope.fail(cause);
        }
    }

    private void lose(Throwable cause) {
        boolean coveredByScope = false;
        for (Scope scope = innermost; scope != null; scope = scope.outer) {
            coveredByScope |= scope.undo == Undo.WHOLE_TRANSACTION;
            scope.failure = cause;
        }
        rollBackTransaction();
        if (turns != null && !(coveredByScope && isRefusal(cause))) {
            lost = rolledBack(ErrorCodes.SQL_TRANSACTION_FAILED, cause);
            turns.failed(lost);
        }
    }

    private void rollBackTransaction() {
        if (begun) {
            backend.rollback();
            begun = false;
            rollbacks++;
        }
        for (Scope scope = innermost; scope != null; scope = scope.outer) {
            scope.undo = Undo.NOTHING;
        }
    }

    /** Returns whether SQLite or the library refused the statement, as opposed to storage having failed. */
    private static boolean isRefusal(Throwable failure) {
        return failure instanceof StorageException storage
                && storage.outcome() != Outcome.UNKNOWN
                && (storage.code().startsWith("sql") || storage.code().equals(ErrorCodes.STORAGE_TOO_LARGE));
    }

    private static StorageException rolledBack(String code, Throwable cause) {
        return new StorageException(
                Outcome.REFUSED,
                code,
                "The transaction was rolled back, after this failure: " + cause.getMessage(),
                cause);
    }

    /** A part of the transaction that is kept or undone as a whole. */
    final class Scope implements AutoCloseable {
        private final Kind kind;
        private final @Nullable Scope outer;
        private final int depth;
        private final Runnable onEnd;
        private Undo undo = Undo.NOTHING;
        private @Nullable Throwable failure;
        private volatile boolean ended;

        private Scope(Kind kind, @Nullable Scope outer, Runnable onEnd) {
            this.kind = kind;
            this.outer = outer;
            this.depth = outer == null ? 0 : outer.depth + 1;
            this.onEnd = onEnd;
        }

        boolean hasEnded() {
            return ended;
        }

        /** Ends the scope either way. */
        void commit() {
            try {
                closeInner();
                check();
                if (undo == Undo.SAVEPOINT) {
                    control("RELEASE");
                    check();
                }
                undo = Undo.NOTHING;
                if (turns == null && outer == null && begun) {
                    commitDurably();
                }
            } finally {
                close();
            }
        }

        /** Rolls back, unless the scope has ended. */
        @Override
        public void close() {
            if (!ended) {
                closeInner();
                undo();
                end();
            }
        }

        /** Rolls back at once. Later statements in the scope fail. */
        void fail(Throwable cause) {
            if (!ended && failure == null) {
                failure = cause;
                closeInner();
                undo();
            }
        }

        private void commitDurably() {
            undo = Undo.WHOLE_TRANSACTION;
            backend.commit();
            begun = false;
            undo = Undo.NOTHING;
            try {
                backend.makeDurable();
            } catch (RuntimeException refused) {
                rollbacks++;
                throw refused;
            }
        }

        private void undo() {
            if (undo == Undo.WHOLE_TRANSACTION) {
                rollBackTransaction();
            } else if (undo == Undo.SAVEPOINT) {
                rollbacks++;
                control("ROLLBACK TO");
                control("RELEASE");
                undo = Undo.NOTHING;
            }
        }

        private void control(String verb) {
            try {
                if (begun) {
                    backend.control(verb + " " + savepoint());
                }
            } catch (RuntimeException | Error broken) {
                lose(broken);
            }
        }

        private void closeInner() {
            while (innermost != null && !equals(innermost)) {
                innermost.close();
            }
        }

        private void end() {
            ended = true;
            innermost = outer;
            onEnd.run();
        }

        private String savepoint() {
            return "_envoy_" + depth;
        }
    }
}
