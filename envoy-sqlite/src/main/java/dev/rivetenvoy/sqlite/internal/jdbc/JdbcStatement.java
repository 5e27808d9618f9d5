package dev.rivetenvoy.sqlite.internal.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rivetenvoy.client.spi.SqlValues;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.sql.SqlStatement;
import dev.rivetenvoy.client.storage.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.sql.BatchUpdateException;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement, prepared or not. It runs to its end, and to its commit, before any row is shown. */
final class JdbcStatement extends Facade {
    private static final int MAX_PARAMETERS = 32_766;

    private final JdbcConnection connection;
    private final @Nullable String prepared;
    private final boolean returnsKeys;
    private final List<@Nullable Object> parameters = new ArrayList<>();
    private final BitSet bound = new BitSet();
    private final List<SqlStatement> batch = new ArrayList<>();
    private List<SqlResult> results = List.of();
    private boolean resultPassed;
    private int maxRows;

    JdbcStatement(JdbcConnection connection, @Nullable String sql, String @Nullable [] keys) {
        this.connection = connection;
        this.returnsKeys = keys != null && keys.length > 0;
        this.prepared = sql == null || keys == null || keys.length == 0 || sql.matches("(?is).*\\breturning\\b[^']*")
                ? sql
                : sql.replaceFirst(";\\s*$", "")
                        + Arrays.stream(keys)
                                .map(key -> '"' + key.replace("\"", "\"\"") + '"')
                                .collect(joining(", ", "\nRETURNING ", ""));
    }

    public Connection getConnection() {
        return connection.proxy;
    }

    public void clearParameters() {
        parameters.clear();
        bound.clear();
    }

    public void clearBatch() {
        batch.clear();
    }

    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch()).mapToInt(Math::toIntExact).toArray();
    }

    public long[] executeLargeBatch() throws SQLException {
        try {
            results = connection.sql().batch(List.copyOf(batch));
            return results.stream().mapToLong(SqlResult::changes).toArray();
        } catch (StorageException failure) {
            SQLException cause = translate(failure);
            throw new BatchUpdateException(cause.getMessage(), cause.getSQLState(), new int[0], cause);
        } finally {
            batch.clear();
        }
    }

    public @Nullable ResultSet getResultSet() {
        return hasRows() ? rows() : null;
    }

    public int getUpdateCount() {
        return Math.toIntExact(getLargeUpdateCount());
    }

    public long getLargeUpdateCount() {
        return resultPassed || hasRows() ? -1 : changes();
    }

    public ResultSet getGeneratedKeys() {
        if (!results.isEmpty() && !results.get(0).columns().isEmpty()) {
            return new JdbcRows(
                            results.get(0).columns(),
                            results.stream()
                                    .flatMap(result -> result.rows().stream())
                                    .toList(),
                            self())
                    .as(ResultSet.class);
        }
        List<List<@Nullable Object>> ids = results.stream()
                .flatMapToLong(result -> result.lastInsertRowId().stream())
                .mapToObj(id -> Collections.<@Nullable Object>singletonList(id))
                .toList();
        return new JdbcRows(List.of("last_insert_rowid()"), ids, self()).as(ResultSet.class);
    }

    public int getMaxRows() {
        return maxRows;
    }

    public void setMaxRows(int limit) {
        maxRows = limit;
    }

    @Override
    @Nullable
    Object other(Method method, Object[] arguments) throws SQLException {
        String name = method.getName();
        if (name.startsWith("set") && method.getDeclaringClass() == PreparedStatement.class) {
            bind(
                    (Integer) arguments[0],
                    name.equals("setNull") ? null : arguments[1],
                    name.endsWith("Stream") && arguments.length == 3
                            ? ((Number) arguments[2]).longValue()
                            : Long.MAX_VALUE);
            return null;
        }
        if (name.startsWith("execute")) {
            run(statement(arguments));
        }
        return switch (name) {
            case "execute" -> hasRows();
            case "executeQuery" -> rows();
            case "executeUpdate" -> Math.toIntExact(changes());
            case "executeLargeUpdate" -> changes();
            case "addBatch" -> batch.add(statement(arguments));
            case "getMoreResults" -> {
                resultPassed = true;
                yield false;
            }
            case "getQueryTimeout", "getFetchSize", "getMaxFieldSize" -> 0;
            case "getResultSetType" -> ResultSet.TYPE_FORWARD_ONLY;
            case "getResultSetConcurrency" -> ResultSet.CONCUR_READ_ONLY;
            case "isPoolable", "isCloseOnCompletion" -> false;
            case "setQueryTimeout",
                    "setFetchSize",
                    "setFetchDirection",
                    "setEscapeProcessing",
                    "setPoolable",
                    "closeOnCompletion" -> null;
            default -> super.other(method, arguments);
        };
    }

    private SqlStatement statement(Object[] arguments) throws SQLException {
        if (arguments.length > 0) {
            return SqlStatement.of((String) arguments[0]);
        }
        if (bound.nextClearBit(0) < parameters.size()) {
            throw new SQLException("Parameter " + (bound.nextClearBit(0) + 1) + " has no value");
        }
        return new SqlStatement(requireNonNull(prepared), new ArrayList<>(parameters));
    }

    private void run(SqlStatement statement) {
        results = List.of();
        resultPassed = false;
        try {
            results = List.of(connection
                    .sql()
                    .execute(statement.sql(), statement.parameters().toArray()));
        } catch (StorageException failure) {
            if (!failure.code().equals("sql.not_one_statement")
                    || !statement.parameters().isEmpty()) {
                throw failure;
            }
            connection.sql().script(statement.sql());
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

    private ResultSet rows() {
        List<List<@Nullable Object>> rows =
                results.isEmpty() ? List.of() : results.get(0).rows();
        return new JdbcRows(
                        results.isEmpty() ? List.of() : results.get(0).columns(),
                        maxRows > 0 && maxRows < rows.size() ? rows.subList(0, maxRows) : rows,
                        self())
                .as(ResultSet.class);
    }

    private Statement self() {
        return prepared == null ? as(Statement.class) : as(PreparedStatement.class);
    }

    private void bind(int position, @Nullable Object value, long length) throws SQLException {
        if (position < 1 || position > MAX_PARAMETERS) {
            throw new SQLException("A parameter's position must be from 1 to " + MAX_PARAMETERS + ", not " + position);
        }
        while (parameters.size() < position) {
            parameters.add(null);
        }
        try {
            parameters.set(position - 1, SqlValues.toSql(plain(value, (int) Math.min(Integer.MAX_VALUE, length))));
        } catch (IOException unreadable) {
            throw new SQLException("Parameter " + position + " could not be read", unreadable);
        }
        bound.set(position - 1);
    }

    private static @Nullable Object plain(@Nullable Object value, int length) throws IOException, SQLException {
        if (value instanceof java.sql.Timestamp time) {
            return time.toInstant();
        } else if (value instanceof java.sql.Date date) {
            return date.toLocalDate();
        } else if (value instanceof Time time) {
            return time.toLocalTime();
        } else if (value instanceof InputStream bytes) {
            return bytes.readNBytes(length);
        } else if (value instanceof Blob blob) {
            return blob.getBinaryStream().readAllBytes();
        } else if (value instanceof Reader reader) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.getBuffer()
                    .substring(0, Math.min(length, text.getBuffer().length()));
        }
        return value;
    }
}
