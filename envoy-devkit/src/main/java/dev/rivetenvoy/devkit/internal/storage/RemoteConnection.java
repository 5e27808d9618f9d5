package dev.rivetenvoy.devkit.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteRequest.BoundSql;
import dev.rivetenvoy.protocol.SqliteResponse;
import dev.rivetenvoy.protocol.SqliteResponse.Executed;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;

/** The engine's own SQLite connection for one actor. Only this class needs sqlite-jdbc. */
final class RemoteConnection {
    private static final int MAX_RESULT_BYTES = 24 << 20;
    private static final int BYTES_PER_VALUE = 8;
    private static final int MAX_PAGES = 65_536;

    /** Where a file's header says whether it uses a write-ahead log, which a database in memory cannot. */
    private static final int FORMAT_OFFSET = 18;

    private static final class ResultTooLarge extends SQLException {
        private static final long serialVersionUID = 1;
    }

    private final SQLiteConnection sqlite;

    RemoteConnection(byte[] file) {
        SQLiteConfig settings = new SQLiteConfig();
        settings.enforceForeignKeys(true);
        settings.setGetGeneratedKeys(false);
        settings.setTempStore(SQLiteConfig.TempStore.MEMORY);
        try {
            sqlite = (SQLiteConnection) settings.createConnection("jdbc:sqlite::memory:");
            if (file.length > 0) {
                file[FORMAT_OFFSET] = 1;
                file[FORMAT_OFFSET + 1] = 1;
                sqlite.deserialize("main", file);
            }
            run("PRAGMA max_page_count = " + MAX_PAGES);
        } catch (SQLException failure) {
            throw new IllegalStateException("SQLite cannot open an actor's database", failure);
        }
    }

    SqliteResponse answer(SqliteRequest request) {
        try {
            if (request instanceof SqliteRequest.Execute execute) {
                return execute(execute.statement());
            } else if (request instanceof SqliteRequest.ExecuteBatch batch) {
                return batch(batch.statements());
            }
            return new SqliteResponse.Failure(
                    request.kind(), "sqlite", "query_error", "The in-memory engine runs one statement at a time");
        } catch (ResultTooLarge tooLarge) {
            return new SqliteResponse.Failure(
                    request.kind(), "sqlite", "response_too_large", "The result is too large");
        } catch (SQLException failure) {
            // The driver puts SQLite's own words in brackets behind its own.
            String said = String.valueOf(failure.getMessage()).replaceFirst("(?s)^\\[[^(]*\\((.*)\\)$", "$1");
            return new SqliteResponse.Failure(
                    request.kind(), "sqlite", "query_error", "failed to step sqlite execute statement: " + said);
        }
    }

    /** Returns the file, without what an open transaction has changed. */
    byte[] close() {
        try (sqlite) {
            // The savepoint makes sure that there is a transaction to end.
            run("SAVEPOINT closing");
            run("ROLLBACK");
            return number("PRAGMA page_count") == 0 ? new byte[0] : sqlite.serialize("main");
        } catch (SQLException failure) {
            throw new IllegalStateException("SQLite cannot close an actor's database", failure);
        }
    }

    /** As on engine 3, a batch nests in a transaction, and one that fails at its commit stays open. */
    private SqliteResponse batch(List<BoundSql> statements) throws SQLException {
        run("SAVEPOINT engine_batch");
        List<Executed> results = new ArrayList<>();
        try {
            for (BoundSql statement : statements) {
                results.add(execute(statement));
            }
        } catch (SQLException failure) {
            try {
                run("ROLLBACK TO engine_batch");
                run("RELEASE engine_batch");
            } catch (SQLException endedBySqlite) {
                failure.addSuppressed(endedBySqlite);
            }
            throw failure;
        }
        run("RELEASE engine_batch");
        return new SqliteResponse.BatchExecuted(results);
    }

    private Executed execute(BoundSql bound) throws SQLException {
        List<String> columns = new ArrayList<>();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (PreparedStatement statement = sqlite.prepareStatement(bound.sql())) {
            int index = 0;
            for (Object value : Objects.requireNonNullElse(bound.params(), List.of())) {
                statement.setObject(++index, value);
            }
            if (statement.execute()) {
                try (ResultSet result = statement.getResultSet()) {
                    read(result, columns, rows);
                }
            }
        }
        long changes = sqlite.getDatabase().changes();
        return new Executed(columns, rows, changes, changes == 0 ? null : number("SELECT last_insert_rowid()"));
    }

    private static void read(ResultSet result, List<String> columns, List<List<@Nullable Object>> rows)
            throws SQLException {
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            columns.add(result.getMetaData().getColumnLabel(column));
        }
        long bytes = 0;
        while (result.next()) {
            List<@Nullable Object> row = new ArrayList<>();
            for (int column = 1; column <= columns.size(); column++) {
                Object value = result.getObject(column);
                row.add(value instanceof Integer small ? (Object) small.longValue() : value);
                bytes += BYTES_PER_VALUE
                        + (value instanceof byte[] blob ? blob.length : 0)
                        + (value instanceof String text ? text.getBytes(UTF_8).length : 0);
            }
            if (bytes > MAX_RESULT_BYTES) {
                throw new ResultTooLarge();
            }
            rows.add(row);
        }
    }

    private long number(String query) throws SQLException {
        try (PreparedStatement statement = sqlite.prepareStatement(query);
                ResultSet result = statement.executeQuery()) {
            return result.next() ? result.getLong(1) : 0;
        }
    }

    private void run(String sql) throws SQLException {
        try (PreparedStatement statement = sqlite.prepareStatement(sql)) {
            statement.execute();
        }
    }
}
