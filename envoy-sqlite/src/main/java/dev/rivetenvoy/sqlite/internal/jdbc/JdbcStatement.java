package dev.rivetenvoy.sqlite.internal.jdbc;

import static java.util.stream.Collectors.joining;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.sql.SqlStatement;
import dev.rivetenvoy.client.storage.StorageException;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A statement, prepared or not. It runs through the actor's own {@link Sql}, to its end and to its commit, before any row
 * is shown. So no cursor is open when a turn ends, and no row is seen that could still fail to commit.
 */
final class JdbcStatement extends JdbcParameters {
    private final JdbcConnection connection;
    private final ActorDataSource source;
    private final @Nullable String prepared;
    private final boolean returnsKeys;
    private final List<SqlStatement> queued = new ArrayList<>();
    private List<SqlResult> results = List.of();
    private boolean resultPassed;
    private boolean closed;
    private volatile boolean cancelled;

    JdbcStatement(JdbcConnection connection, @Nullable String sql, List<String> keyColumns) throws SQLException {
        super(connection.source.blank);
        this.connection = connection;
        this.source = connection.source;
        this.returnsKeys = !keyColumns.isEmpty();
        this.prepared = sql == null || !returnsKeys || sql.matches("(?is).*\\breturning\\b[^']*")
                ? sql
                : sql.replaceFirst(";\\s*$", "")
                        + keyColumns.stream()
                                .map(key -> '"' + key.replace("\"", "\"\"") + '"')
                                .collect(joining(", ", "\nRETURNING ", ""));
    }

    @Override
    public boolean execute() throws SQLException {
        return run(prepared(), parameters());
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(sql, List.of());
    }

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        return execute(sql);
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public boolean execute(String sql, int[] keyColumns) throws SQLException {
        return execute(sql);
    }

    @Override
    public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public boolean execute(String sql, String[] keyColumns) throws SQLException {
        return execute(sql);
    }

    @Override
    public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        execute();
        return rows();
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        execute(sql);
        return rows();
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return Math.toIntExact(executeLargeUpdate(sql));
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        execute();
        return changes();
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        execute(sql);
        return changes();
    }

    @Override
    public void addBatch() throws SQLException {
        queued.add(new SqlStatement(prepared(), parameters()));
    }

    @Override
    public void addBatch(String sql) {
        queued.add(SqlStatement.of(sql));
    }

    @Override
    public void clearBatch() {
        queued.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        try {
            call(sql -> sql.batch(queued));
            return results.stream().mapToLong(SqlResult::changes).toArray();
        } catch (SQLTimeoutException late) {
            throw late;
        } catch (SQLException failure) {
            throw new BatchUpdateException(failure.getMessage(), failure.getSQLState(), new int[0], failure);
        } finally {
            queued.clear();
        }
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        return hasRows() ? rows() : null;
    }

    @Override
    public long getLargeUpdateCount() {
        return resultPassed || hasRows() ? -1 : changes();
    }

    @Override
    public boolean getMoreResults(int current) {
        resultPassed = true;
        return false;
    }

    @Override
    public ResultSet getGeneratedKeys() {
        if (!results.isEmpty() && !results.get(0).columns().isEmpty()) {
            return new JdbcRows(
                    results.get(0).columns(),
                    results.stream().flatMap(result -> result.rows().stream()).toList(),
                    this,
                    source.blank);
        }
        List<List<@Nullable Object>> ids = results.stream()
                .flatMapToLong(result -> result.lastInsertRowId().stream())
                .mapToObj(id -> Collections.<@Nullable Object>singletonList(id))
                .toList();
        return new JdbcRows(List.of("last_insert_rowid()"), ids, this, source.blank);
    }

    /** Returns null before the statement has run, as JDBC allows. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        return hasRows() ? rows().getMetaData() : null;
    }

    @Override
    public int getParameterCount() throws SQLException {
        return JdbcErrors.checked(() -> source.sql.parse(prepared())).stream()
                .mapToInt(SqlText::parameters)
                .sum();
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public void cancel() {
        cancelled = true;
    }

    @Override
    public void close() {
        closed = true;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public String toString() {
        return String.valueOf(prepared);
    }

    private String prepared() throws SQLException {
        if (prepared == null) {
            throw new SQLException("The statement was not prepared with any SQL");
        }
        return prepared;
    }

    private boolean run(String text, List<@Nullable Object> values) throws SQLException {
        results = List.of();
        List<SqlText> parts = JdbcErrors.checked(() -> source.sql.parse(text));
        if (parts.size() == 1 && parts.get(0).effect() == SqlText.Effect.TRANSACTION) {
            connection.control(parts.get(0).verb());
        } else if (parts.size() == 1 || !values.isEmpty()) {
            call(sql -> List.of(sql.execute(text, values.toArray())));
        } else if (parts.stream().allMatch(SqlText::changesRows)) {
            call(sql -> sql.batch(
                    parts.stream().map(part -> SqlStatement.of(part.sql())).toList()));
        } else {
            call(sql -> {
                sql.script(text);
                return List.of();
            });
        }
        return hasRows();
    }

    private void call(Function<Sql, List<SqlResult>> work) throws SQLException {
        if (closed) {
            throw new SQLException("The statement is closed");
        }
        results = List.of();
        resultPassed = false;
        cancelled = false;
        Sql sql = connection.sql();
        long start = source.ticker.nanos();
        long limit = TimeUnit.SECONDS.toNanos(getQueryTimeout());
        BooleanSupplier late = () -> limit > 0 && source.ticker.nanos() - start > limit;
        try {
            results = source.sql.exclusively(() -> {
                source.driver.setCancellation(() -> cancelled || late.getAsBoolean());
                try {
                    return work.apply(sql);
                } finally {
                    source.driver.setCancellation(null);
                }
            });
        } catch (RuntimeException failure) {
            if (failure instanceof StorageException stopped
                    && stopped.code().equals(ErrorCodes.STORAGE_INTERRUPTED)
                    && stopped.outcome() == StorageException.Outcome.REFUSED
                    && late.getAsBoolean()) {
                throw new SQLTimeoutException(
                        "The statement ran for over " + getQueryTimeout() + " s; it had no effect", failure);
            }
            throw JdbcErrors.translate(failure);
        }
    }

    private boolean hasRows() {
        return !resultPassed
                && !returnsKeys
                && results.size() == 1
                && !results.get(0).columns().isEmpty();
    }

    private long changes() {
        return results.stream().mapToLong(SqlResult::changes).sum();
    }

    private ResultSet rows() throws SQLException {
        List<List<@Nullable Object>> rows =
                results.isEmpty() ? List.of() : results.get(0).rows();
        long limit = getLargeMaxRows();
        return new JdbcRows(
                results.isEmpty() ? List.of() : results.get(0).columns(),
                limit > 0 && limit < rows.size() ? rows.subList(0, (int) limit) : rows,
                this,
                source.blank);
    }
}
