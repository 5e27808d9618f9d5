package dev.rivetenvoy.sqlite.internal;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.spi.LocalSql;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.sqlite.internal.jdbc.Jdbc;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteErrorCode;

/**
 * One generation's database in a private file. SQLite commits first, and the call returns only once the engine has the same
 * pages. Whenever the two may differ the file is thrown away, and the next call fetches it again.
 */
final class LocalDatabase implements SqlBackend {
    private static final Logger LOG = LoggerFactory.getLogger(LocalDatabase.class);
    private static final int CHECKPOINT_FRAMES = 1000;

    /** Temporary tables and pragma settings last through a pause this long, as they do on engine 3. */
    private static final long SESSION_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** Unlike BEGIN and COMMIT it can undo a change of schema, so it takes the path that forgets cached statements. */
    private static final SqlText ROLLBACK = new SqlText("ROLLBACK", "ROLLBACK", 0, false);

    private static final Set<Integer> FILE_FAULTS = Stream.of(
                    SQLiteErrorCode.SQLITE_IOERR,
                    SQLiteErrorCode.SQLITE_CORRUPT,
                    SQLiteErrorCode.SQLITE_FULL,
                    SQLiteErrorCode.SQLITE_NOTADB,
                    SQLiteErrorCode.SQLITE_CANTOPEN)
            .map(error -> error.code)
            .collect(Collectors.toUnmodifiableSet());

    /** The driver puts its own words around SQLite's. */
    private static final Pattern SQLITE_SAID = Pattern.compile("^\\[\\w+] [^(]*\\((.*)\\)$", Pattern.DOTALL);

    private interface FileWork<T> {
        T on(SqliteFile file) throws SQLException, IOException;
    }

    private final LocalDatabases host;
    private final LocalSql.Actor actor;
    private final PageStore pages;
    private final long timeoutNanos;

    /** Calls come one at a time already. This keeps out the threads that close or retire the database. */
    private final ReentrantLock lock = new ReentrantLock();

    private PageStore.Version version = new PageStore.Version(0, 0);
    private @Nullable Path path;
    private @Nullable SqliteFile file;
    private @Nullable DataSource dataSource;
    private boolean inTransaction;
    private boolean hasSessionState;
    private volatile long lastUsedNanos;
    private volatile boolean retired;
    private volatile boolean destroyed;

    LocalDatabase(LocalDatabases host, LocalSql.Actor actor, PageStore pages) {
        this.host = host;
        this.actor = actor;
        this.pages = pages;
        this.timeoutNanos = host.config.storageTimeout().toNanos();
    }

    @Override
    public SqlResult execute(Bound statement) {
        return use(open -> {
            try {
                return run(open, statement);
            } catch (SQLException failure) {
                discardAfter(failure);
                throw failure;
            } finally {
                // Whatever SQLite has committed must reach the engine. VACUUM reports no commit.
                if (file != null
                        && !inTransaction
                        && (open.takeCommitted() || !statement.text().isQuery())) {
                    publish(open);
                }
            }
        });
    }

    @Override
    public List<SqlResult> batch(List<Bound> statements) {
        try {
            return use(open -> {
                List<SqlResult> results = new ArrayList<>(statements.size());
                beginOn(open);
                for (Bound statement : statements) {
                    lastUsedNanos = System.nanoTime();
                    results.add(run(open, statement));
                }
                commitOn(open);
                return Collections.unmodifiableList(results);
            });
        } catch (RuntimeException | Error failure) {
            rollback();
            throw failure;
        }
    }

    @Override
    public void begin() {
        use(this::beginOn);
    }

    @Override
    public void commit() {
        use(this::commitOn);
    }

    @Override
    public void rollback() {
        lock.lock();
        try {
            if (file != null && inTransaction) {
                file.run(ROLLBACK, List.of());
            }
        } catch (SQLException failure) {
            // SQLite ends a transaction by itself after some errors.
            if (!String.valueOf(failure.getMessage()).contains("no transaction is active")) {
                discard();
            }
        } finally {
            inTransaction = false;
            unlock();
        }
    }

    @Override
    public synchronized DataSource dataSource(Sql sql) {
        if (dataSource == null) {
            dataSource =
                    Jdbc.dataSource(sql, question -> sql.transaction(() -> use(open -> question.ask(open.metaData()))));
        }
        return dataSource;
    }

    /**
     * Gets the file ready, unless that means fetching more than {@code maxPages}. Returns 0 if it is ready, and otherwise
     * the database's size in pages.
     */
    long prepare(long maxPages) {
        lock.lock();
        try {
            return path != null || load(maxPages) ? 0 : version.pages();
        } catch (IOException failure) {
            throw fileFault(failure);
        } finally {
            unlock();
        }
    }

    long lastUsedNanos() {
        return lastUsedNanos;
    }

    void closeIfIdle() {
        if (!lock.isHeldByCurrentThread() && lock.tryLock()) {
            try {
                if (!inTransaction && (!hasSessionState || System.nanoTime() - lastUsedNanos > SESSION_NANOS)) {
                    closeFile();
                }
            } finally {
                unlock();
            }
        }
    }

    /** The generation is over. If its code is still in a call, that thread does the rest on its way out. */
    void retire(boolean wasDestroyed) {
        destroyed |= wasDestroyed;
        retired = true;
        disposeIfRetired();
    }

    private SqlResult run(SqliteFile open, Bound statement) throws SQLException {
        hasSessionState |= statement.text().changesSession();
        return open.run(statement.text(), statement.values());
    }

    private SqliteFile beginOn(SqliteFile open) throws SQLException {
        open.control("BEGIN");
        inTransaction = true;
        return open;
    }

    private SqliteFile commitOn(SqliteFile open) throws SQLException, IOException {
        open.control("COMMIT");
        inTransaction = false;
        open.takeCommitted();
        publish(open);
        return open;
    }

    private <T> T use(FileWork<T> work) {
        lock.lock();
        try {
            if (retired || actor.isFenced()) {
                throw new StorageException(
                        Outcome.NEVER_SENT,
                        "storage.actor_stopped",
                        "SQL for " + actor + ": this start of the actor has finished; it was never run");
            }
            SqliteFile open = file != null ? file : open();
            lastUsedNanos = System.nanoTime();
            return work.on(open);
        } catch (SQLException failure) {
            discardAfter(failure);
            throw translate(failure);
        } catch (IOException failure) {
            discard();
            throw fileFault(failure);
        } finally {
            unlock();
        }
    }

    private SqliteFile open() throws SQLException, IOException {
        // A cleaner of temporary files may have been by, and SQLite would take a missing file for an empty database.
        if (path != null && path.toFile().length() < version.pages() * PageStore.PAGE_BYTES) {
            discard();
        }
        if (path == null) {
            load(Long.MAX_VALUE);
        }
        lastUsedNanos = System.nanoTime();
        SqliteFile opened = new SqliteFile(
                requireNonNull(path),
                () -> actor.isFenced()
                        || Thread.currentThread().isInterrupted()
                        || System.nanoTime() - lastUsedNanos > timeoutNanos);
        file = opened;
        host.opened(this);
        return opened;
    }

    private boolean load(long maxPages) throws IOException {
        version = pages.open();
        path = host.cache.take(actor.actorId(), actor.incarnation(), version).orElse(null);
        if (path == null && version.pages() <= maxPages) {
            path = download();
        }
        return path != null;
    }

    private Path download() throws IOException {
        Path fresh = host.folder.newFile();
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(fresh), 16 * PageStore.PAGE_BYTES)) {
            AtomicBoolean first = new AtomicBoolean(true);
            pages.read(version.pages(), page -> {
                if (first.getAndSet(false)) {
                    WriteAheadLog.mark(page, true);
                }
                try {
                    out.write(page);
                } catch (IOException failure) {
                    throw fileFault(failure);
                }
            });
        } catch (IOException | RuntimeException failure) {
            PrivateFolder.delete(fresh);
            throw failure;
        }
        return fresh;
    }

    private void publish(SqliteFile open) throws IOException {
        boolean confirmed = false;
        try {
            WriteAheadLog.Change change = open.log.readCommits().orElse(null);
            if (change != null) {
                version = pages.commit(
                        List.copyOf(change.offsets().keySet()), number -> open.log.page(change, number), change.size());
            }
            confirmed = true;
            if (change != null && open.log.frames() >= CHECKPOINT_FRAMES) {
                open.control("PRAGMA wal_checkpoint(RESTART)");
            }
        } catch (SQLException afterConfirmation) {
            LOG.warn("A checkpoint of {} failed, so its file will be fetched again", actor, afterConfirmation);
            discard();
        } catch (UncheckedIOException unreadable) {
            throw new StorageException(
                    Outcome.UNKNOWN,
                    "sql.local_file",
                    "The local file of " + actor + " failed during a commit, which may have been applied",
                    unreadable);
        } finally {
            if (!confirmed) {
                discard();
            }
        }
    }

    private void unlock() {
        lock.unlock();
        disposeIfRetired();
    }

    private void disposeIfRetired() {
        if (retired && lock.tryLock()) {
            try {
                closeFile();
                if (path != null && !destroyed) {
                    host.cache.put(actor.actorId(), actor.incarnation(), version, path);
                    path = null;
                }
                discard();
            } finally {
                lock.unlock();
            }
        }
    }

    /** Closing rolls back and checkpoints. A log that is left over means that the checkpoint failed. */
    private void closeFile() {
        SqliteFile open = file;
        if (open == null) {
            return;
        }
        file = null;
        host.closed(this);
        try {
            open.close();
            if (path != null && Files.exists(WriteAheadLog.of(path))) {
                discard();
            }
        } catch (SQLException | IOException failure) {
            LOG.warn("The local file of {} did not close, and is thrown away", actor, failure);
            discard();
        }
    }

    private void discardAfter(SQLException failure) {
        if (FILE_FAULTS.contains(failure.getErrorCode())) {
            discard();
        }
    }

    private void discard() {
        Path gone = path;
        path = null;
        closeFile();
        if (gone != null) {
            PrivateFolder.delete(gone);
        }
    }

    private StorageException translate(SQLException failure) {
        if (failure.getErrorCode() == SQLiteErrorCode.SQLITE_INTERRUPT.code) {
            boolean late = !actor.isFenced() && !Thread.currentThread().isInterrupted();
            return new StorageException(
                    Outcome.REFUSED,
                    late ? "storage.timeout" : "storage.interrupted",
                    "A statement of " + actor
                            + (late ? " ran for over " + timeoutNanos / 1_000_000 + " ms" : " was interrupted")
                            + "; it had no effect");
        }
        Matcher said = SQLITE_SAID.matcher(String.valueOf(failure.getMessage()));
        String message = said.matches() ? said.group(1) : String.valueOf(failure.getMessage());
        return new StorageException(
                Outcome.REFUSED,
                "sql.error",
                failure.getErrorCode() == SQLiteErrorCode.SQLITE_FULL.code
                        ? message + " (a database may have up to 256 MiB)"
                        : message);
    }

    private StorageException fileFault(IOException failure) {
        return new StorageException(
                Outcome.NEVER_SENT,
                "sql.local_file",
                "The local file of " + actor + " cannot be used: " + failure + "; the call had no effect",
                failure);
    }
}
