package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.sql.Transaction;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One generation's SQLite connection, which keeps its settings for as long as the generation runs. Calls come one at a
 * time, and fail with a {@link StorageException}.
 */
public interface SqlBackend {
    /**
     * A statement with its values.
     *
     * @param text the statement
     * @param values one for each of its parameters, as SQLite stores them
     * @param own whether it is the library's, and so must leave the user's counts alone
     */
    record Bound(SqlText text, List<@Nullable Object> values, boolean own) {}

    /** The user's handle, with what JDBC needs beyond it. */
    interface Front extends Sql {
        /** Splits text into its statements. */
        List<SqlText> parse(String sql);

        /** Like {@link #begin}, but a failed statement undoes only itself. */
        Transaction beginLenient();

        /** Runs the call while no other thread can use the database. */
        <T extends @Nullable Object> T exclusively(Supplier<T> call);

        /** Like {@link #exclusively}, for a call that reads from the backend directly. */
        <T extends @Nullable Object> T reading(Supplier<T> call);
    }

    /** Returns whether the engine runs the statements, so that a commit is durable at once. */
    boolean isRemote();

    /** Runs a statement, in the open transaction if there is one. */
    SqlResult execute(Bound statement);

    /** Runs statements up to the first failure. With no transaction open, a remote backend runs all or none. */
    List<SqlResult> executeAll(List<Bound> statements);

    /** Opens a transaction. */
    void begin();

    /** Makes, releases or returns to a savepoint. A failure may be thrown by a later call, but before any commit. */
    void control(String statement);

    /** Returns whether the transaction is still open and whole after this failure. Never fails. */
    boolean survived(Throwable failure);

    /** Commits the transaction. After a failure, {@link #rollback} is called. */
    void commit();

    /** Makes sure that no later statement joins the transaction. Never fails. */
    void rollback();

    /** Turns foreign keys on or off. A backend that cannot do so at once refuses the statements that this affects. */
    void setForeignKeys(boolean on);

    /** Waits until the engine has every commit. After a failure the backend goes on from what the engine has. */
    void makeDurable();

    /** See {@link TurnSql#takeCommits}. */
    TurnSql.Shipment takeCommits();

    /** See {@link TurnSql#unshippedBytes}. */
    long unshippedBytes();

    /** Returns JDBC over the given front of this backend. */
    DataSource dataSource(Front front);
}
