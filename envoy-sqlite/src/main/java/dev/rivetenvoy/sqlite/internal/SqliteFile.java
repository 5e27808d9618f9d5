package dev.rivetenvoy.sqlite.internal;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteCommitListener;
import org.sqlite.SQLiteConnection;
import org.sqlite.core.Codes;
import org.sqlite.core.CoreStatement;
import org.sqlite.core.DB;
import org.sqlite.jdbc4.JDBC4Connection;

/** An open SQLite connection to a private file. For one thread at a time. */
final class SqliteFile implements AutoCloseable {
    /** The same as engine 3's, so that what works here works there. */
    private static final long MAX_RESULT_BYTES = 24 << 20;

    private static final int MAX_STATEMENTS = 64;
    private static final int MAX_CACHED_CHARS = 8192;
    private static final int STEPS_BETWEEN_CHECKS = 200_000;

    /** The file is only a copy of what the engine holds, so nothing is synced. It must not checkpoint what is unconfirmed. */
    private static final String SETTINGS = """
            PRAGMA locking_mode=EXCLUSIVE; PRAGMA synchronous=OFF; PRAGMA page_size=4096; PRAGMA journal_mode=WAL;
            PRAGMA wal_autocheckpoint=0; PRAGMA cache_spill=OFF; PRAGMA temp_store=MEMORY; PRAGMA foreign_keys=ON;
            PRAGMA cache_size=-1024; PRAGMA journal_size_limit=8388608; PRAGMA max_page_count=65536;
            SELECT count(*) FROM sqlite_schema""";

    private static final class Prepared {
        final PreparedStatement statement;

        @Nullable
        List<String> columns;

        Prepared(PreparedStatement statement) {
            this.statement = statement;
        }
    }

    final WriteAheadLog log;

    private final SQLiteConnection connection;
    private final DB db;
    private final Map<String, Prepared> statements = new LinkedHashMap<>(16, 0.75f, true);
    private boolean committed;

    /** A statement is stopped once {@code giveUp} says so. */
    SqliteFile(Path path, BooleanSupplier giveUp) throws SQLException, IOException {
        log = new WriteAheadLog(path);
        connection = new JDBC4Connection("jdbc:sqlite:", path.toString(), new Properties());
        db = connection.getDatabase();
        try (Statement setup = connection.createStatement()) {
            // Otherwise the driver runs a BEGIN and a COMMIT of its own after each statement.
            connection.getConnectionConfig().setAutoCommit(false);
            setup.executeUpdate(SETTINGS);
            log.open();
            connection.addCommitListener(new SQLiteCommitListener() {
                @Override
                public void onCommit() {
                    committed = true;
                }

                @Override
                public void onRollback() {}
            });
            ProgressHandler.setHandler(connection, STEPS_BETWEEN_CHECKS, new ProgressHandler() {
                @Override
                protected int progress() {
                    return giveUp.getAsBoolean() ? 1 : 0;
                }
            });
        } catch (SQLException | IOException failure) {
            close();
            throw failure;
        }
    }

    /** Runs a statement to its end. It goes beneath the driver's result sets, which cost more than a point read does. */
    SqlResult run(SqlText text, List<@Nullable Object> values) throws SQLException {
        boolean plain = text.isQuery() || text.changesRows();
        boolean keep = false;
        Prepared prepared = statements.get(text.sql());
        if (prepared == null) {
            prepared = new Prepared(connection.prepareStatement(text.sql()));
            statements.put(text.sql(), prepared);
        }
        try {
            SqlResult result = step(prepared, text, values);
            keep = text.sql().length() <= MAX_CACHED_CHARS;
            return result;
        } finally {
            // After anything that may have changed the schema, a failure included, the names of columns may be stale.
            if (!plain) {
                forgetStatements();
            } else if (!keep) {
                forget(text.sql());
            } else if (statements.size() > MAX_STATEMENTS) {
                forget(statements.keySet().iterator().next());
            }
        }
    }

    /** Runs a statement that has no parameters or rows, and leaves the schema alone. */
    void control(String sql) throws SQLException {
        db._exec(sql);
    }

    /** Returns whether SQLite has reported a commit since the last call. */
    boolean takeCommitted() {
        boolean was = committed;
        committed = false;
        return was;
    }

    DatabaseMetaData metaData() throws SQLException {
        return connection.getMetaData();
    }

    @Override
    public void close() throws SQLException, IOException {
        try (log;
                connection) {
            forgetStatements();
        }
    }

    private SqlResult step(Prepared prepared, SqlText text, List<@Nullable Object> values) throws SQLException {
        CoreStatement statement = (CoreStatement) prepared.statement;
        boolean hasRow = db.execute(statement, values.toArray());
        List<List<@Nullable Object>> rows = statement.pointer.safeRun((same, pointer) -> {
            if (prepared.columns == null) {
                prepared.columns = List.of(db.column_names(pointer));
            }
            return hasRow ? readRows(pointer, prepared.columns.size()) : List.of();
        });
        long changes = text.changesRows() ? db.changes() : 0;
        return text.result(
                requireNonNull(prepared.columns), rows, changes, changes > 0 && text.inserts() ? lastRowId() : null);
    }

    private @Nullable Long lastRowId() throws SQLException {
        return (Long) run(new SqlText("SELECT last_insert_rowid()", "SELECT", 0, false), List.of())
                .rows()
                .get(0)
                .get(0);
    }

    private List<List<@Nullable Object>> readRows(long pointer, int width) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        long bytes = 0;
        int status = Codes.SQLITE_ROW;
        for (; status == Codes.SQLITE_ROW; status = db.step(pointer)) {
            @Nullable Object[] row = new Object[width];
            for (int i = 0; i < width; i++) {
                row[i] = value(pointer, i);
                bytes += Long.BYTES
                        + (row[i] instanceof String text
                                ? text.length()
                                : row[i] instanceof byte[] blob ? blob.length : 0);
            }
            if (bytes > MAX_RESULT_BYTES) {
                // Ending the statement in any other way would commit what an INSERT ... RETURNING had written.
                db.interrupt();
                db.step(pointer);
                throw new StorageException(
                        StorageException.Outcome.REFUSED,
                        "sqlite.response_too_large",
                        "The result is too large: the limit is " + MAX_RESULT_BYTES + " bytes; ask for fewer rows");
            }
            rows.add(Arrays.asList(row));
        }
        if (status != Codes.SQLITE_DONE) {
            db.throwex(status);
        }
        db.reset(pointer);
        return rows;
    }

    private @Nullable Object value(long pointer, int column) throws SQLException {
        return switch (db.column_type(pointer, column)) {
            case Codes.SQLITE_INTEGER -> db.column_long(pointer, column);
            case Codes.SQLITE_FLOAT -> db.column_double(pointer, column);
            case Codes.SQLITE_TEXT -> db.column_text(pointer, column);
            case Codes.SQLITE_BLOB -> db.column_blob(pointer, column);
            default -> null;
        };
    }

    private void forgetStatements() {
        List.copyOf(statements.keySet()).forEach(this::forget);
    }

    private void forget(String sql) {
        Prepared prepared = statements.remove(sql);
        try {
            if (prepared != null) {
                prepared.statement.close();
            }
        } catch (SQLException repeated) {
            // Closing a statement that failed reports that failure again.
        }
    }
}
