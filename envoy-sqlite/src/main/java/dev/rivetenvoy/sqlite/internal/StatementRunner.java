package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.SqlBackend.Bound;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.sqlite.internal.vfs.StackRoom;
import dev.rivetenvoy.sqlite.internal.vfs.VfsConnection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.Codes;
import org.sqlite.core.CoreStatement;
import org.sqlite.core.DB;

/**
 * Prepares, keeps and runs one connection's statements. It goes beneath the driver's result sets, which cost more than a
 * point read does.
 */
final class StatementRunner {
    /** The same as engine 3's, so that what works here works there. */
    private static final long MAX_RESULT_BYTES = 24 << 20;

    private static final int MAX_STATEMENTS = 64;
    private static final int MAX_CACHED_CHARS = 8192;

    private static final class Prepared {
        final PreparedStatement statement;

        /** Read after the first step, which may prepare the statement again. */
        @Nullable
        List<String> columns;

        Prepared(PreparedStatement statement) {
            this.statement = statement;
        }
    }

    private final VfsConnection connection;
    private final DB db;
    private final UserCounts counts;
    private final Map<String, Prepared> statements = new LinkedHashMap<>(16, 0.75f, true);

    /** Whether a rollback could change the schema, and with it the names of columns. */
    private boolean schemaTouched;

    StatementRunner(VfsConnection connection, Session session) throws SQLException {
        this.connection = connection;
        this.db = connection.driver().getDatabase();
        this.counts = new UserCounts(connection, session);
    }

    SqlResult run(Bound statement) throws SQLException {
        SqlText text = statement.text();
        boolean hidden = statement.own() && text.changesRows();
        boolean keep = false;
        if (hidden) {
            counts.save();
        }
        try {
            SqlResult result = step(prepare(text.sql()), text, statement.values());
            keep = (text.isQuery() || text.changesRows()) && text.sql().length() <= MAX_CACHED_CHARS;
            return result;
        } finally {
            if (!keep) {
                forget(text.sql());
            }
            if (hidden) {
                counts.restore();
            } else if (text.changesRows()) {
                counts.userWrote();
            } else if (!text.isQuery() && text.effect() != SqlText.Effect.READ) {
                schemaTouched = true;
                forgetColumns();
            }
        }
    }

    /** Runs a statement that begins or ends a transaction or a savepoint. */
    void control(String sql) throws SQLException {
        try {
            db.execute((CoreStatement) prepare(sql).statement, null);
        } catch (SQLException failure) {
            forget(sql);
            throw failure;
        }
        if (sql.startsWith("ROLLBACK")) {
            rolledBack();
        } else if (sql.equals("COMMIT")) {
            schemaTouched = false;
        }
    }

    void rolledBack() {
        if (schemaTouched) {
            forgetColumns();
        }
    }

    void saveCounts() throws SQLException {
        counts.save();
    }

    private Prepared prepare(String sql) throws SQLException {
        Prepared prepared = statements.get(sql);
        if (prepared == null) {
            StackRoom.require(); // A statement that the driver lost half-way would keep the connection from closing.
            if (statements.size() == MAX_STATEMENTS) {
                forget(statements.keySet().iterator().next());
            }
            prepared = new Prepared(connection.driver().prepareStatement(sql));
            statements.put(sql, prepared);
        }
        return prepared;
    }

    private SqlResult step(Prepared prepared, SqlText text, List<@Nullable Object> values) throws SQLException {
        CoreStatement statement = (CoreStatement) prepared.statement;
        boolean hasRow = db.execute(statement, values.toArray());
        return statement.pointer.safeRun((same, pointer) -> {
            List<String> columns = prepared.columns != null ? prepared.columns : List.of(db.column_names(pointer));
            prepared.columns = columns;
            List<List<@Nullable Object>> rows = hasRow ? readRows(pointer, columns.size()) : List.of();
            if (holdsLargeValue(values)) {
                db.clear_bindings(pointer);
            }
            long changes = text.changesRows() ? db.changes() : 0;
            return text.result(
                    columns, rows, changes, changes > 0 && text.inserts() ? connection.lastInsertRowId() : null);
        });
    }

    /** SQLite keeps its copy of each parameter for as long as the statement is cached. */
    private static boolean holdsLargeValue(List<@Nullable Object> values) {
        long bytes = 0;
        for (Object value : values) {
            bytes += sizeOf(value);
        }
        return bytes > MAX_CACHED_CHARS;
    }

    private List<List<@Nullable Object>> readRows(long pointer, int width) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        long bytes = 0;
        int status = Codes.SQLITE_ROW;
        for (; status == Codes.SQLITE_ROW; status = db.step(pointer)) {
            @Nullable Object[] row = new Object[width];
            for (int i = 0; i < width; i++) {
                row[i] = value(pointer, i);
                bytes += sizeOf(row[i]);
            }
            if (bytes > MAX_RESULT_BYTES) {
                throw new StorageException(
                        StorageException.Outcome.REFUSED,
                        ErrorCodes.SQLITE_RESPONSE_TOO_LARGE,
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

    private static long sizeOf(@Nullable Object value) {
        return (long) Long.BYTES
                + (value instanceof String text ? text.length() : value instanceof byte[] blob ? blob.length : 0);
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

    private void forgetColumns() {
        statements.values().forEach(prepared -> prepared.columns = null);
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
