package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Runs one generation's statements. Calls come one at a time, and fail with a {@link StorageException}. */
public interface SqlBackend {
    /**
     * A statement with its values.
     *
     * @param text the statement
     * @param values one for each of its parameters, as SQLite stores them
     */
    record Bound(SqlText text, List<@Nullable Object> values) {}

    /** Runs a statement, in the open transaction if there is one. */
    SqlResult execute(Bound statement);

    /** Runs the statements, all or none. Not called inside a transaction. */
    List<SqlResult> batch(List<Bound> statements);

    /** Opens a transaction. */
    void begin();

    /** Commits it. After a failure, {@link #rollback} is called. */
    void commit();

    /** Makes sure that no later statement joins the transaction. Never fails. */
    void rollback();

    /** Returns JDBC over the given front of this backend. */
    default DataSource dataSource(Sql sql) {
        throw new IllegalStateException(
                "JDBC needs envoy-sqlite on the class path, and an actor type with sql(SqlMode.LOCAL)");
    }
}
