package dev.rivetenvoy.client.sql;

import dev.rivetenvoy.client.Step;
import dev.rivetenvoy.client.Work;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * An actor's SQLite database. Calls block, keep the turn, and work from any thread, one at a time. In a typed actor a write
 * is part of the turn. Otherwise it is durable when its call, or its transaction's commit, returns. A failure is a {@link StorageException}: {@code sql.error} if SQLite
 * refused the statement.
 *
 * <p>Parameters bind by position, and may be null, numbers, booleans, text, {@code byte[]}, enums, UUIDs, {@code
 * java.time} values, or an {@code Optional} of one.
 */
public interface Sql {
    /** Runs one statement. */
    SqlResult execute(String sql, @Nullable Object... parameters);

    /**
     * Runs one statement, and reads each row as a record whose components match columns by name, whatever their case and
     * underscores. A type that is no record takes the only column.
     *
     * @throws IllegalArgumentException if a row does not fit the type
     */
    default <T> List<T> query(Class<T> type, String sql, @Nullable Object... parameters) {
        return execute(sql, parameters).as(type);
    }

    /** Like {@link #query}, for the first row. A NULL in the only column gives an empty result too. */
    default <T> Optional<T> queryFirst(Class<T> type, String sql, @Nullable Object... parameters) {
        return execute(sql, parameters).first(type);
    }

    /** Runs the statements, all or none, and returns a result for each. */
    List<SqlResult> batch(List<SqlStatement> statements);

    /** Runs statements that semicolons separate, all or none. */
    void script(String sql);

    /**
     * Brings the schema up to date. The scripts are its versions, oldest first: add new ones at the end. Each runs once in
     * the actor's life, all or none, and is recorded in the table {@code _envoy_migrations}. A script may turn foreign keys off
     * to rebuild a table; it fails if it leaves a row without its parent.
     */
    void migrate(String... scripts);

    /**
     * Begins a transaction, which this thread's calls join until it ends. Other threads wait for it, and this one cannot
     * give up the turn. After any failed statement it is rolled back, and its later calls fail. Inside another transaction
     * it joins that one, and closing it without a commit fails both.
     */
    Transaction begin();

    /** Runs the work in a transaction, which commits if it returns. See {@link #begin}. */
    default <T extends @Nullable Object, E extends Exception> T transaction(Work<T, E> work) throws E {
        try (Transaction transaction = begin()) {
            T result = work.call();
            transaction.commit();
            return result;
        }
    }

    /** Like {@link #transaction}, for work with no result. */
    default <E extends Exception> void runInTransaction(Step<E> step) throws E {
        transaction(() -> {
            step.run();
            return step;
        });
    }

    /**
     * Returns the database as JDBC, with the same durability.
     *
     * @throws IllegalStateException if the actor's SQL runs on the engine
     */
    DataSource dataSource();
}
