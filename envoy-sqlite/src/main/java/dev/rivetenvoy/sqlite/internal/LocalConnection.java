package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.spi.Ticker;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.sqlite.internal.pages.CommittedPages;
import dev.rivetenvoy.sqlite.internal.pages.Scratch;
import dev.rivetenvoy.sqlite.internal.pages.WorkingFile;
import dev.rivetenvoy.sqlite.internal.vfs.StackRoom;
import dev.rivetenvoy.sqlite.internal.vfs.VfsConnection;
import java.sql.SQLException;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteLimits;

/**
 * An open connection to a database's committed pages. It checks every call, and calls itself broken after anything that
 * could have left SQLite's own cache wrong. For one thread at a time.
 */
final class LocalConnection implements AutoCloseable {
    interface Call<T> {
        T on(LocalConnection connection) throws SQLException;
    }

    private static final int STEPS_BETWEEN_CHECKS = 20_000;
    private static final int MAX_VALUE_BYTES = PageStore.MAX_COMMIT_PAGES * PageStore.PAGE_BYTES;

    /**
     * SQLite holds a transaction's pages until it has this many, which is more than the engine takes. It reads the number's
     * lowest byte as the switch for spilling, so that byte must not be zero.
     */
    private static final int SPILL_PAGES = PageStore.MAX_COMMIT_PAGES + 100;

    private static final Set<Integer> CACHE_IN_DOUBT = Set.of(
            SQLiteErrorCode.SQLITE_IOERR.code,
            SQLiteErrorCode.SQLITE_NOMEM.code,
            SQLiteErrorCode.SQLITE_CORRUPT.code,
            SQLiteErrorCode.SQLITE_NOTADB.code);

    /** The driver puts its own words around SQLite's. */
    private static final Pattern SQLITE_SAID = Pattern.compile("^\\[\\w+] [^(]*\\((.*)\\)$", Pattern.DOTALL);

    final VfsConnection vfs;
    final WorkingFile file;
    final StatementRunner statements;

    private final Scratch scratch;
    private final long maxPages;
    private final StatementWatch watch;
    private final Ticker ticker;
    private boolean broken;

    LocalConnection(
            CommittedPages pages,
            Session session,
            StatementWatch watch,
            Scratch scratch,
            Ticker ticker,
            long maxPages) {
        this.scratch = scratch;
        this.maxPages = maxPages;
        this.watch = watch;
        this.ticker = ticker;
        file = new WorkingFile(pages, scratch, this::waitForPage);
        String folder = scratch.folder().toString().replace("'", "''");
        try {
            vfs = VfsConnection.open(
                    file,
                    "PRAGMA cache_size=-1024; PRAGMA cache_spill=" + SPILL_PAGES + "; PRAGMA max_page_count=" + maxPages
                            + "; PRAGMA temp_store=FILE; PRAGMA temp_store_directory='" + folder + "'");
        } catch (SQLException failure) {
            throw translate(failure);
        }
        try {
            statements = new StatementRunner(vfs, session);
            restore(session);
        } catch (SQLException failure) {
            closeQuietly();
            throw translate(failure);
        }
    }

    boolean isBroken() {
        return broken;
    }

    /** Runs the call. If SQLite committed in it, that becomes the database's next commit. */
    <T> T run(Call<T> call) {
        if (vfs.hasTemporaryObjects()) {
            StackRoom.require();
        }
        // Set first, because after a stack overflow there may be no room to call anything.
        broken = true;
        T result;
        try {
            result = call.on(this);
        } catch (SQLException failure) {
            verify();
            broken = file.hasWrites() || CACHE_IN_DOUBT.contains(failure.getErrorCode());
            throw translate(failure);
        } catch (StorageException refusal) {
            verify();
            broken = file.hasWrites();
            throw refusal;
        }
        verify();
        file.keep();
        broken = false;
        return result;
    }

    /** Rolls back whatever is open. */
    @Override
    public void close() throws SQLException {
        try (vfs) {
            statements.saveCounts();
        } finally {
            file.discard();
        }
    }

    private void restore(Session session) throws SQLException {
        vfs.driver().setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES);
        vfs.setForeignKeys(session.foreignKeys);
        for (String pragma : session.settings.values()) {
            vfs.driver().getDatabase()._exec(pragma);
        }
        ProgressHandler.setHandler(vfs.driver(), STEPS_BETWEEN_CHECKS, new ProgressHandler() {
            @Override
            protected int progress() {
                return watch.mustStop() ? 1 : 0;
            }
        });
    }

    private void verify() {
        Throwable failure = vfs.fileFailure();
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        } else if (!vfs.allPagesMoved()) {
            throw new StackOverflowError("The stack ran out inside SQLite; the call had no effect");
        }
    }

    private byte[] waitForPage(Supplier<byte[]> fetch) {
        StackRoom.require(); // An overflow half-way through sending a request would leave later ones waiting behind it.
        if (watch.mustStop()) {
            // A scan inside one instruction, such as count(*), never reaches the progress handler.
            interrupt();
        }
        long start = ticker.nanos();
        byte[] page = fetch.get();
        watch.waited(ticker.nanos() - start);
        return page;
    }

    private void interrupt() {
        try {
            vfs.driver().getDatabase().interrupt();
        } catch (SQLException failure) {
            throw translate(failure);
        }
    }

    private void closeQuietly() {
        try {
            vfs.close();
        } catch (SQLException second) {
            // The failure that led here is the one to report.
        }
    }

    private StorageException translate(SQLException failure) {
        int code = failure.getErrorCode();
        Matcher said = SQLITE_SAID.matcher(String.valueOf(failure.getMessage()));
        String message = said.matches() ? said.group(1) : String.valueOf(failure.getMessage());
        if (code == SQLiteErrorCode.SQLITE_INTERRUPT.code) {
            return watch.stopped();
        } else if (code == SQLiteErrorCode.SQLITE_FULL.code && file.size() + SPILL_PAGES >= maxPages) {
            return new StorageException(
                    Outcome.REFUSED,
                    ErrorCodes.SQL_DATABASE_FULL,
                    "The database is full: the limit is " + ((maxPages * PageStore.PAGE_BYTES) >> 20) + " MiB");
        } else if (code == SQLiteErrorCode.SQLITE_FULL.code
                || code == SQLiteErrorCode.SQLITE_IOERR.code
                || code == SQLiteErrorCode.SQLITE_CANTOPEN.code
                || message.equals("not a writable directory")) {
            return scratch.failed(failure);
        }
        return new StorageException(Outcome.REFUSED, ErrorCodes.SQL_ERROR, message);
    }
}
