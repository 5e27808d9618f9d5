package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.spi.SqlValues;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.sql.SqlStatement;
import dev.rivetenvoy.client.sql.Transaction;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What actor code holds of its database: checks statements, and keeps each transaction to its thread. */
public final class SqlHandle implements Sql {
    private static final Set<String> SAVEPOINT_VERBS = Set.of("SAVEPOINT", "RELEASE", "ROLLBACK");
    private static final String MIGRATIONS = "_envoy_migrations";

    private final StorageAccess access;
    private final SqlParser parser;
    private final SqlBackend backend;
    private final DatabaseLock lock;

    /** Guarded by the lock. */
    private @Nullable Outermost open;

    SqlHandle(StorageAccess access, SqlParser parser, SqlBackend backend) {
        this.access = access;
        this.parser = parser;
        this.backend = backend;
        this.lock = new DatabaseLock(access);
    }

    @Override
    public SqlResult execute(String sql, @Nullable Object... parameters) {
        Outermost mine = mine();
        SqlBackend.Bound statement = bind(parser.one(sql), SqlValues.asList(parameters), mine != null);
        if (mine != null) {
            return mine.run(() -> backend.execute(statement));
        }
        // As a batch, because by itself a write under OR FAIL would keep the rows before its failure.
        return alone(() -> statement.text().changesRows()
                ? backend.batch(List.of(statement)).get(0)
                : backend.execute(statement));
    }

    @Override
    public List<SqlResult> batch(List<SqlStatement> statements) {
        return all(statements.stream()
                .map(each -> bind(parser.one(each.sql()), each.parameters(), true))
                .toList());
    }

    @Override
    public void script(String sql) {
        all(statementsOf(sql));
    }

    @Override
    public void migrate(String... scripts) {
        execute("CREATE TABLE IF NOT EXISTS " + MIGRATIONS + " (version INTEGER PRIMARY KEY)");
        int applied = queryFirst(Integer.class, "SELECT max(version) FROM " + MIGRATIONS)
                .orElse(0);
        for (int version = applied + 1; version <= scripts.length; version++) {
            // The key makes a second run of the same version fail whole.
            String script = "INSERT INTO " + MIGRATIONS + " VALUES (" + version + ");" + scripts[version - 1];
            try {
                script(script);
            } catch (StorageException failure) {
                throw new StorageException(
                        failure.outcome(),
                        failure.code(),
                        "Migration " + version + " failed: " + failure.getMessage(),
                        failure);
            }
        }
    }

    @Override
    public Transaction begin() {
        Outermost mine = mine();
        if (mine != null) {
            return new Nested(mine);
        }
        enter();
        Outermost transaction = new Outermost();
        open = transaction;
        try {
            backend.begin();
        } catch (RuntimeException | Error failure) {
            transaction.close();
            throw failure;
        }
        return transaction;
    }

    @Override
    public DataSource dataSource() {
        return backend.dataSource(this);
    }

    /** Rolls back what this thread left open, which its next job would otherwise join. Returns true if there was any. */
    public boolean abandonTransaction() {
        Outermost mine = mine();
        if (mine != null) {
            mine.close();
        }
        return mine != null;
    }

    private @Nullable Outermost mine() {
        return lock.isMine() ? open : null;
    }

    private List<SqlResult> all(List<SqlBackend.Bound> statements) {
        Outermost mine = mine();
        if (mine != null) {
            // Engine 2 cannot run a batch inside a transaction.
            return mine.run(() -> statements.stream().map(backend::execute).toList());
        }

        return statements.isEmpty() ? List.of() : alone(() -> backend.batch(statements));
    }

    private <T> T alone(Supplier<T> call) {
        enter();
        try {
            return call.get();
        } finally {
            lock.unlock();
        }
    }

    private void enter() {
        access.beforeEffect();
        lock.lock();
    }

    private static List<SqlBackend.Bound> statementsOf(String script) {
        return SqlParser.split(script).stream()
                .map(text -> bind(text, List.of(), true))
                .toList();
    }

    private static SqlBackend.Bound bind(SqlText text, List<@Nullable Object> parameters, boolean inTransaction) {
        if (parameters.size() != text.parameters()) {
            throw SqlParser.refusal(
                    "The statement takes " + text.parameters() + " parameters, but was given " + parameters.size());
        }
        if (!inTransaction && SAVEPOINT_VERBS.contains(text.verb())) {
            throw SqlParser.refusal(text.verb() + " is allowed only inside transaction()");
        }
        List<@Nullable Object> values = new ArrayList<>(parameters.size());
        for (Object parameter : parameters) {
            values.add(SqlValues.toSql(parameter));
        }
        return new SqlBackend.Bound(text, values);
    }

    private final class Outermost implements Transaction {
        private final Handle pin = access.pinTurn();
        private @Nullable Throwable failure;
        private volatile boolean ended;

        <T> T run(Supplier<T> call) {
            check();
            try {
                return call.get();
            } catch (RuntimeException | Error thrown) {
                fail(thrown);
                // Whatever became of the statement, its transaction will not commit.
                if (thrown instanceof StorageException unsure && unsure.outcome() == StorageException.Outcome.UNKNOWN) {
                    throw rolledBack(unsure.code(), unsure);
                }
                throw thrown;
            }
        }

        void fail(Throwable cause) {
            if (failure == null && !ended) {
                failure = cause;
                backend.rollback();
            }
        }

        @Override
        public boolean isOpen() {
            return !ended && lock.isMine();
        }

        void check() {
            if (!isOpen()) {
                throw new IllegalStateException("The transaction has ended, or belongs to another thread");
            }
            if (failure != null) {
                throw rolledBack("sql.transaction_failed", failure);
            }
        }

        @Override
        public void commit() {
            check();
            try {
                backend.commit();
                end();
            } finally {
                close();
            }
        }

        @Override
        public void close() {
            if (!ended) {
                if (!lock.isMine()) {
                    throw new IllegalStateException("The transaction belongs to another thread");
                }
                if (failure == null) {
                    backend.rollback();
                }
                end();
            }
        }

        private void end() {
            ended = true;
            open = null;
            pin.close();
            lock.unlock();
        }

        private StorageException rolledBack(String code, Throwable cause) {
            return new StorageException(
                    StorageException.Outcome.REFUSED,
                    code,
                    "The transaction was rolled back, after this failure: " + cause.getMessage(),
                    cause);
        }
    }

    private static final class Nested implements Transaction {
        private final Outermost outer;
        private boolean done;

        Nested(Outermost outer) {
            this.outer = outer;
        }

        @Override
        public boolean isOpen() {
            return !done && outer.isOpen();
        }

        @Override
        public void commit() {
            outer.check();
            done = true;
        }

        @Override
        public void close() {
            if (!done) {
                done = true;
                outer.fail(new IllegalStateException("a transaction inside it did not commit"));
            }
        }
    }
}
