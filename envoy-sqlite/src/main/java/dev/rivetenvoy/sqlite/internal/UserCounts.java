package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.sqlite.internal.vfs.VfsConnection;
import java.sql.SQLException;
import org.sqlite.Function;
import org.sqlite.core.DB;

/**
 * Keeps {@code last_insert_rowid()}, {@code changes()} and {@code total_changes()} as the user's statements left them,
 * across the library's own writes and across connections. SQLite cannot set the last two, so they are replaced.
 */
final class UserCounts {
    /** Lets triggers call a function even under {@code trusted_schema=OFF}, as they can call the original. */
    private static final int INNOCUOUS = 0x200000;

    private interface Count {
        long get() throws SQLException;
    }

    private final VfsConnection connection;
    private final DB db;
    private final Session session;

    /** SQLite's total at the last {@link #restore}. */
    private long totalAtRestore;

    private boolean userHasWritten;

    UserCounts(VfsConnection connection, Session session) throws SQLException {
        this.connection = connection;
        this.db = connection.driver().getDatabase();
        this.session = session;
        define("changes", this::changes);
        define("total_changes", this::total);
        restore();
    }

    void save() throws SQLException {
        session.lastInsertRowId = connection.lastInsertRowId();
        session.changes = changes();
        session.totalChanges = total();
    }

    void restore() throws SQLException {
        connection.setLastInsertRowId(session.lastInsertRowId);
        totalAtRestore = db.total_changes();
        userHasWritten = false;
    }

    void userWrote() {
        userHasWritten = true;
    }

    /** The total also moves in the middle of a statement, when a trigger writes. */
    private long changes() throws SQLException {
        return userHasWritten || db.total_changes() != totalAtRestore ? db.changes() : session.changes;
    }

    private long total() throws SQLException {
        return session.totalChanges + db.total_changes() - totalAtRestore;
    }

    private void define(String name, Count count) throws SQLException {
        Function function = new Function() {
            @Override
            protected void xFunc() throws SQLException {
                result(count.get());
            }
        };
        Function.create(connection.driver(), name, function, 0, INNOCUOUS);
    }
}
