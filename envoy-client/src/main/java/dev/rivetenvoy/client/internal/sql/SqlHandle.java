package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.Work;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.SqlBackend.Bound;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.spi.TurnSql;
import dev.rivetenvoy.client.spi.value.SqlValues;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.sql.SqlStatement;
import dev.rivetenvoy.client.sql.Transaction;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * What actor code holds of its database. It gives the database to one thread at a time: to the holder of the turn if the
 * actor has {@link TurnSql.Turns}, and otherwise under a lock.
 */
public final class SqlHandle implements SqlBackend.Front {
    private final StorageAccess access;
    private final SqlParser parser;
    private final SqlBackend backend;
    private final TurnSql.@Nullable Turns turns;
    private final DatabaseLock lock;
    private final Transactions transactions;
    private final Statements statements;
    private final Migrations migrations;
    private final TurnTransaction turnSql;

    SqlHandle(StorageAccess access, SqlParser parser, SqlBackend backend, TurnSql.@Nullable Turns turns) {
        this.access = access;
        this.parser = parser;
        this.backend = backend;
        this.turns = turns;
        this.lock = new DatabaseLock(access);
        this.transactions = new Transactions(backend, turns);
        this.statements = new Statements(backend, parser, transactions);
        this.migrations = new Migrations(statements, transactions, this::statementsOf, backend.isRemote());
        this.turnSql = new TurnTransaction(this, access, backend, statements, transactions);
    }

    /** See {@code ActorRuntime.turnSql}. */
    public TurnSql turnSql() {
        if (turns == null) {
            throw new IllegalStateException("The database of " + access + " is in use without turns already");
        }
        return turnSql;
    }

    @Override
    public SqlResult execute(String sql, @Nullable Object... parameters) {
        Bound statement = bind(parser.one(sql), SqlValues.asList(parameters));
        return exclusively(() -> statements.one(statement));
    }

    @Override
    public List<SqlResult> batch(List<SqlStatement> batch) {
        List<Bound> bound = batch.stream()
                .map(each -> bind(parser.one(each.sql()), each.parameters()))
                .toList();
        return exclusively(() -> statements.batch(bound));
    }

    @Override
    public void script(String sql) {
        exclusively(() -> {
            migrations.script(sql);
            return sql;
        });
    }

    @Override
    public void migrate(String... scripts) {
        exclusively(() -> {
            migrations.migrate(scripts);
            return scripts;
        });
    }

    @Override
    public Transaction begin() {
        Transactions.Scope joined = isMine() ? transactions.strictScope() : null;
        return joined != null ? new Joined(joined) : open(Transactions.Kind.STRICT);
    }

    @Override
    public Transaction beginLenient() {
        return open(Transactions.Kind.LENIENT);
    }

    @Override
    @SuppressWarnings("unchecked") // Only the work's own checked exception is carried.
    public <T extends @Nullable Object, E extends Exception> T transaction(Work<T, E> work) throws E {
        Work<T, E> whole = () -> SqlBackend.Front.super.transaction(work);
        if (turns == null) {
            return whole.call();
        }
        try {
            return turns.inTurn(() -> {
                try {
                    return turnSql.body(whole);
                } catch (RuntimeException unchecked) {
                    throw unchecked;
                } catch (Exception checked) {
                    throw new Carried(checked);
                }
            });
        } catch (Carried carried) {
            throw (E) carried.checked;
        }
    }

    @Override
    public DataSource dataSource() {
        return backend.dataSource(this);
    }

    @Override
    public List<SqlText> parse(String sql) {
        return parser.all(sql);
    }

    @Override
    public <T extends @Nullable Object> T exclusively(Supplier<T> call) {
        if (turns != null) {
            return turns.inTurn(call);
        }
        lock.lock();
        try {
            return call.get();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public <T extends @Nullable Object> T reading(Supplier<T> call) {
        return exclusively(() -> transactions.attempt(call));
    }

    /** Rolls back what this thread left open, which its next job would otherwise join. Returns true if there was any. */
    public boolean abandonTransaction() {
        return isMine() && transactions.closeUserScopes();
    }

    private boolean isMine() {
        return turns == null ? lock.isMine() : access.holdsTurn();
    }

    private Transaction open(Transactions.Kind kind) {
        if (turns != null && !access.holdsTurn()) {
            throw new IllegalStateException(
                    "A transaction of a typed actor is part of a turn, and this thread has none."
                            + " Run the whole transaction inside context.inTurn(...), or use sql.transaction(...)");
        }
        return exclusively(() -> {
            transactions.check();
            Handle pin = access.pinTurn();
            if (turns == null) {
                lock.lock();
            }
            return new Owned(transactions.open(kind, () -> {
                pin.close();
                if (turns == null) {
                    lock.unlock();
                }
            }));
        });
    }

    private List<Bound> statementsOf(String script) {
        return SqlParser.split(script).stream()
                .map(text -> bind(text, List.of()))
                .toList();
    }

    private Bound bind(SqlText text, List<@Nullable Object> parameters) {
        if (turns != null && text.writesLibraryTable()) {
            throw SqlParser.refusal(
                    "Names that begin with _envoy_ are the library's; they can be read, but not changed");
        }
        return Statements.bind(text, parameters, false);
    }

    /** Takes a checked exception through a supplier. */
    private static final class Carried extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final Exception checked;

        Carried(Exception checked) {
            super(checked);
            this.checked = checked;
        }
    }

    private static class Owned implements Transaction {
        final Transactions.Scope scope;
        private final Thread thread = Thread.currentThread();

        Owned(Transactions.Scope scope) {
            this.scope = scope;
        }

        @Override
        public boolean isOpen() {
            return !scope.hasEnded() && thread.equals(Thread.currentThread());
        }

        @Override
        public void commit() {
            requireOpen();
            scope.commit();
        }

        @Override
        public void close() {
            if (!scope.hasEnded()) {
                requireOpen();
                scope.close();
            }
        }

        final void requireOpen() {
            if (!isOpen()) {
                throw new IllegalStateException("The transaction has ended, or belongs to another thread");
            }
        }
    }

    /** A transaction inside another, which shares that one's fate. */
    private final class Joined extends Owned {
        private boolean done;

        Joined(Transactions.Scope scope) {
            super(scope);
        }

        @Override
        public boolean isOpen() {
            return !done && super.isOpen();
        }

        @Override
        public void commit() {
            requireOpen();
            transactions.check();
            done = true;
        }

        @Override
        public void close() {
            if (isOpen()) {
                done = true;
                scope.fail(new IllegalStateException("a transaction inside it did not commit"));
            }
        }
    }
}
