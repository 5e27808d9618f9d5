package dev.rivetenvoy.sqlite.internal.vfs;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConnection;
import org.sqlite.jdbc4.JDBC4Connection;

/** A connection of sqlite-jdbc whose database is a {@link PagedFile}. For one thread at a time. */
public final class VfsConnection implements AutoCloseable {
    private static final int COUNTER_PAGES_READ = 8;
    private static final int COUNTER_PAGES_WRITTEN = 9;
    private static final int OPTION_FOREIGN_KEYS = 1002;

    /** With these SQLite opens no second file beside the database, and never asks whether another process changed it. */
    private static final String ONE_FILE = """
            PRAGMA locking_mode=EXCLUSIVE; PRAGMA page_size=4096; PRAGMA main.journal_mode=MEMORY;
            PRAGMA synchronous=OFF;""";

    private final NativeSqlite sqlite;
    private final OpenFile file;
    private final long id;
    private final SQLiteConnection driver;
    private final long handle;
    private final Memory counter = new Memory(2L * Integer.BYTES);

    VfsConnection(NativeSqlite sqlite, PagedFile pages, String settings) throws SQLException {
        this.sqlite = sqlite;
        file = new OpenFile(pages);
        id = sqlite.vfs().add(file);
        SQLiteConnection opened = null;
        try {
            opened = new JDBC4Connection(
                    "jdbc:sqlite:", "file:" + id + "?cache=private&vfs=" + sqlite.vfs().name, new Properties());
            // Otherwise the driver runs a BEGIN and a COMMIT of its own after each statement.
            opened.getConnectionConfig().setAutoCommit(false);
            handle = ApiTable.handleOf(opened);
            // The main database stays with us. Sorts and temporary tables go to real files, with no callbacks.
            ApiTable.setVfs(handle, sqlite.table().systemVfs());
            SqliteApi.setAuthorizer(handle, sqlite.vfs().authorizer, id);
            opened.getDatabase()._exec(ONE_FILE + settings);
            file.sealed = true;
            driver = opened;
        } catch (SQLException | RuntimeException | Error failure) {
            if (opened != null) {
                opened.close();
            }
            sqlite.vfs().remove(id);
            if (file.failure instanceof RuntimeException cause) {
                throw cause;
            }
            throw failure;
        }
    }

    /** Opens a connection, and runs the pragmas in {@code settings}. */
    public static VfsConnection open(PagedFile pages, String settings) throws SQLException {
        StackRoom.require();
        return new VfsConnection(NativeSqlite.get(), pages, settings);
    }

    public SQLiteConnection driver() {
        return driver;
    }

    /** Returns what the file threw at SQLite, if it has thrown. */
    public @Nullable Throwable fileFailure() {
        return file.failure;
    }

    public boolean hasTemporaryObjects() {
        return file.hasTemporaryObjects;
    }

    /**
     * Returns whether each page that SQLite has read or written since the last call really passed through the file. With
     * the stack nearly full a callback can fail unseen. SQLite's counts include temporary tables, so a connection with
     * such tables always passes, and needs {@link StackRoom} instead.
     */
    public boolean allPagesMoved() {
        boolean reads = takeCounter(COUNTER_PAGES_READ) <= file.reads;
        boolean writes = takeCounter(COUNTER_PAGES_WRITTEN) <= file.writes;
        file.reads = 0;
        file.writes = 0;
        return (reads && writes) || file.hasTemporaryObjects;
    }

    public boolean inTransaction() {
        return SqliteApi.getAutocommit(handle) == 0;
    }

    public long lastInsertRowId() {
        return SqliteApi.lastInsertRowId(handle);
    }

    public void setLastInsertRowId(long rowId) {
        SqliteApi.setLastInsertRowId(handle, rowId);
    }

    /** Unlike the pragma, this works inside a transaction too. */
    public void setForeignKeys(boolean on) {
        int status = sqlite.api().dbConfig(handle, OPTION_FOREIGN_KEYS, on ? 1 : 0, counter);
        ApiTable.check(status == OpenFile.OK && (counter.getInt(0) != 0) == on, "foreign keys could not be switched");
    }

    @Override
    public void close() throws SQLException {
        try (counter) {
            driver.close();
        } finally {
            sqlite.vfs().remove(id);
        }
    }

    private int takeCounter(int which) {
        long address = Pointer.nativeValue(counter);
        SqliteApi.dbStatus(handle, which, address, address + Integer.BYTES, 1);
        return counter.getInt(0);
    }
}
