package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.LocalSql;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.spi.TurnSql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.sqlite.internal.jdbc.ActorDataSource;
import dev.rivetenvoy.sqlite.internal.jdbc.DriverAccess;
import dev.rivetenvoy.sqlite.internal.pages.CommittedPages;
import dev.rivetenvoy.sqlite.internal.vfs.StackRoom;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One generation's database. Its committed pages and its session last as long as the generation. Its connection is opened
 * when needed, and may be closed between transactions.
 */
final class LocalDatabase implements SqlBackend, DriverAccess {
    private static final Logger LOG = LoggerFactory.getLogger(LocalDatabase.class);

    private final LocalDatabases host;
    private final LocalSql.Actor actor;
    private final PageStore store;
    private final Session session = new Session();
    private final StatementWatch watch;

    /**
     * Keeps out the threads that close or retire the database while a call runs. It is a field and not a lock, because
     * clearing it must work with the stack full.
     */
    private volatile boolean inCall;

    private volatile @Nullable CommittedPages pages;
    private @Nullable LocalConnection connection;
    private @Nullable DataSource dataSource;

    /** Whether the caller takes a transaction to be open. */
    private boolean inTransaction;

    /** Set once that transaction is gone, so that no statement runs outside it by mistake. */
    private boolean transactionLost;

    private volatile long lastUse;
    private volatile boolean retired;
    private volatile boolean destroyed;

    LocalDatabase(LocalDatabases host, LocalSql.Actor actor, PageStore store, StatementWatch watch) {
        this.host = host;
        this.actor = actor;
        this.store = store;
        this.watch = watch;
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public SqlResult execute(Bound statement) {
        return use(open -> run(open, statement));
    }

    @Override
    public List<SqlResult> executeAll(List<Bound> statements) {
        return use(open -> {
            List<SqlResult> results = new ArrayList<>(statements.size());
            for (Bound statement : statements) {
                results.add(run(open, statement));
            }
            return results;
        });
    }

    @Override
    public void begin() {
        StackRoom.require(); // Leaves room to commit, or to roll back and let go of the database.
        use(open -> {
            open.statements.control("BEGIN");
            open.file.mayCommit(false);
            inTransaction = true;
            return open;
        });
    }

    @Override
    public void control(String statement) {
        use(open -> {
            open.statements.control(statement);
            return open;
        });
    }

    @Override
    public boolean survived(Throwable failure) {
        return !transactionLost;
    }

    @Override
    public void commit() {
        use(open -> {
            open.file.mayCommit(true);
            open.statements.control("COMMIT");
            inTransaction = false;
            return open;
        });
    }

    /** Reads no page, so any thread may run it. */
    @Override
    public void rollback() {
        enter();
        try {
            LocalConnection open = connection;
            if (open == null || open.isBroken()) {
                closeConnection();
            } else {
                open.run(same -> {
                    if (same.vfs.inTransaction()) {
                        same.statements.control("ROLLBACK");
                    }
                    same.statements.rolledBack();
                    same.file.mayCommit(true);
                    return same;
                });
            }
        } catch (RuntimeException failure) {
            closeConnection();
        } finally {
            inTransaction = false;
            transactionLost = false;
            inCall = false;
            disposeIfRetired();
        }
    }

    @Override
    public void setForeignKeys(boolean on) {
        enter();
        try {
            session.foreignKeys = on;
            if (connection != null) {
                connection.vfs.setForeignKeys(on);
            }
        } finally {
            inCall = false;
            disposeIfRetired();
        }
    }

    @Override
    public void makeDurable() {
        CommittedPages current = pages;
        if (current == null || current.unconfirmedBytes() == 0) {
            return;
        }
        try {
            actor.await(current.take().send());
        } catch (RuntimeException | Error failure) {
            enter();
            try {
                closeConnection();
                current.close(!destroyed);
                pages = null;
            } finally {
                inCall = false;
                disposeIfRetired();
            }
            throw failure;
        }
    }

    @Override
    public TurnSql.Shipment takeCommits() {
        CommittedPages current = pages;
        return current == null ? () -> CompletableFuture.completedFuture(null) : current.take();
    }

    @Override
    public long unshippedBytes() {
        CommittedPages current = pages;
        return current == null ? 0 : current.unconfirmedBytes();
    }

    @Override
    public synchronized DataSource dataSource(Front front) {
        if (dataSource == null) {
            dataSource = new ActorDataSource(front, this, host.blankDatabase, host.ticker);
        }
        return dataSource;
    }

    @Override
    public <T> T ask(Question<T> question) {
        return use(open -> {
            StackRoom.require();
            return question.ask(open.vfs.driver().getMetaData());
        });
    }

    @Override
    public void setCancellation(@Nullable BooleanSupplier cancelled) {
        watch.setCancellation(cancelled);
    }

    long lastUse() {
        return lastUse;
    }

    /** Temporary tables live in their connection, so one that has any stays open. */
    synchronized void closeIfIdle() {
        if (!inCall && !inTransaction && connection != null && !connection.vfs.hasTemporaryObjects()) {
            closeConnection();
        }
    }

    /** The generation is over. If its code is still in a call, that thread does the rest on its way out. */
    void retire(boolean wasDestroyed) {
        destroyed |= wasDestroyed;
        retired = true;
        disposeIfRetired();
    }

    private SqlResult run(LocalConnection open, Bound statement) throws SQLException {
        SqlText text = statement.text();
        if (!text.isQuery() && !text.changesRows()) {
            StackRoom.require(); // These reach callbacks whose silent failure no counter would show.
        }
        watch.start();
        try {
            SqlResult result = open.statements.run(statement);
            if (text.effect() == SqlText.Effect.SETTING) {
                session.settings.put(text.subject(), text.sql());
            }
            return result;
        } finally {
            watch.end();
        }
    }

    private <T> T use(LocalConnection.Call<T> call) {
        if (!PlatformThreads.onVirtualThread()) {
            return useHere(call);
        }
        try {
            return host.platformThreads.call(actor, () -> useHere(call), () -> watch.setCallerInterrupted(true));
        } finally {
            watch.setCallerInterrupted(false);
        }
    }

    private <T> T useHere(LocalConnection.Call<T> call) {
        enter();
        try {
            LocalConnection open = connection();
            // Cleared on the way out, so that it stays set after a failure that leaves no room to look.
            transactionLost = inTransaction;
            try {
                T result = open.run(call);
                transactionLost = false;
                return result;
            } catch (StorageException failure) {
                transactionLost = inTransaction && (open.isBroken() || !open.vfs.inTransaction());
                throw failure;
            }
        } finally {
            inCall = false;
            disposeIfRetired();
        }
    }

    private LocalConnection connection() {
        if (retired || actor.isFenced()) {
            throw new StorageException(
                    Outcome.NEVER_SENT,
                    ErrorCodes.STORAGE_ACTOR_STOPPED,
                    "SQL for " + actor + ": this start of the actor has finished; it was never run");
        } else if (transactionLost) {
            throw new StorageException(
                    Outcome.REFUSED,
                    ErrorCodes.SQL_TRANSACTION_FAILED,
                    "The transaction was rolled back after a failure");
        }
        lastUse = host.nextUse();
        LocalConnection open = connection;
        if (open == null || open.isBroken()) {
            StackRoom.require();
            closeConnection();
            CommittedPages current = pages;
            if (current == null) {
                current = new CommittedPages(actor, store, host.cache);
                pages = current;
            }
            open = host.connect(this, current, session, watch);
            connection = open;
        }
        return open;
    }

    private synchronized void enter() {
        if (inCall) {
            throw new IllegalStateException("Two threads use the database of " + actor + " at once");
        }
        inCall = true;
    }

    private void disposeIfRetired() {
        if (retired) {
            synchronized (this) {
                CommittedPages current = pages;
                if (!inCall && current != null) {
                    closeConnection();
                    current.close(!destroyed);
                }
            }
        }
    }

    private void closeConnection() {
        LocalConnection open = connection;
        if (open != null) {
            connection = null;
            host.closed(this);
            try {
                open.close();
            } catch (SQLException failure) {
                LOG.warn("The SQLite connection of {} did not close", actor, failure);
            }
        }
    }
}
