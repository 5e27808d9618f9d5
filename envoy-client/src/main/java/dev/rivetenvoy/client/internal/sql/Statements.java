package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.SqlBackend.Bound;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.spi.SqlText.Effect;
import dev.rivetenvoy.client.spi.value.SqlValues;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs each kind of statement with the transaction that it needs, or without one. For one thread at a time. */
final class Statements {
    private final SqlBackend backend;
    private final SqlParser parser;
    private final Transactions transactions;
    private final InsertedIds ids;
    private boolean foreignKeys = true;

    /** Set once a table was dropped or altered while foreign keys were off. */
    private boolean rebuilt;

    Statements(SqlBackend backend, SqlParser parser, Transactions transactions) {
        this.backend = backend;
        this.parser = parser;
        this.transactions = transactions;
        this.ids = new InsertedIds(backend, parser, transactions);
    }

    static Bound bind(SqlText text, List<@Nullable Object> parameters, boolean own) {
        if (parameters.size() != text.parameters()) {
            throw SqlParser.refusal(
                    "The statement takes " + text.parameters() + " parameters, but was given " + parameters.size());
        }
        List<@Nullable Object> values = new ArrayList<>(parameters.size());
        for (Object parameter : parameters) {
            values.add(SqlValues.toSql(parameter));
        }
        return new Bound(text, values, own);
    }

    SqlResult one(Bound statement) {
        SqlText text = statement.text();
        return switch (text.effect()) {
            case READ, SETTING -> transactions.attempt(() -> backend.execute(statement));
            case WRITE -> write(List.of(statement)).get(0);
            case FOREIGN_KEYS_ON, FOREIGN_KEYS_OFF ->
                transactions.attempt(() -> {
                    boolean check = rebuilt && text.effect() == Effect.FOREIGN_KEYS_ON;
                    setForeignKeys(text.effect() == Effect.FOREIGN_KEYS_ON);
                    if (check) {
                        checkForeignKeys();
                    }
                    return text.result(List.of(), List.of(), 0, null);
                });
            case VACUUM -> {
                if (transactions.hasBegun()) {
                    throw SqlParser.refusal("VACUUM cannot run inside a transaction that has written. Run it first,"
                            + " or in a typed actor call context.commit() before it");
                }
                transactions.vacuumed();
                yield transactions.attempt(() -> backend.execute(statement));
            }
            case SAVEPOINT -> {
                if (!transactions.inScope()) {
                    throw SqlParser.refusal(text.verb() + " is allowed only inside transaction()");
                }
                ids.schemaMayHaveChanged();
                yield inTransaction(statement);
            }
            case TRANSACTION ->
                throw SqlParser.refusal(text.verb() + " is not allowed as a statement, because a reconnect would end"
                        + " its transaction silently; use transaction()");
        };
    }

    /** Runs the statements all or none, in one request where that is possible. */
    List<SqlResult> batch(List<Bound> statements) {
        if (statements.isEmpty()) {
            return List.of();
        } else if (statements.stream().allMatch(each -> each.text().isQuery())) {
            return transactions.attempt(() -> backend.executeAll(statements));
        } else if (statements.stream()
                .allMatch(each -> each.text().isQuery() || each.text().changesRows())) {
            return write(statements);
        }
        return stepwise(() -> statements.stream().map(this::one).toList());
    }

    /** Like {@link #batch}, for statements whose results nobody sees. */
    void script(List<Bound> statements) {
        if (!statements.isEmpty()
                && statements.stream().allMatch(each -> each.text().effect() == Effect.WRITE)) {
            writing(statements, () -> backend.executeAll(statements));
            return;
        }
        String transactionVerbs = statements.stream()
                .filter(each -> each.text().effect() == Effect.TRANSACTION)
                .map(each -> each.text().verb())
                .collect(Collectors.joining());
        // The script is all or none already, so its own pairs of BEGIN and COMMIT have nothing to add.
        boolean paired = transactionVerbs.matches("(?:BEGIN(?:COMMIT|END))*+");
        stepwise(() -> {
            for (Bound statement : statements) {
                SqlText text = statement.text();
                if (text.effect() != Effect.TRANSACTION || !paired) {
                    SqlResult result = one(statement);
                    if (text.subject().equals("foreign_key_check")) {
                        refuseOrphans(result);
                    }
                }
            }
            return statements;
        });
    }

    /** Runs one of the library's statements, with no savepoint around it. */
    SqlResult own(String sql, List<@Nullable Object> values) {
        Bound statement = bind(parser.one(sql), values, true);
        return statement.text().effect() == Effect.WRITE ? inTransaction(statement) : one(statement);
    }

    boolean foreignKeys() {
        return foreignKeys;
    }

    void setForeignKeys(boolean on) {
        if (on != foreignKeys) {
            foreignKeys = on;
            rebuilt = false;
            backend.setForeignKeys(on);
        }
    }

    /** Throws if a row lacks its parent. */
    void checkForeignKeys() {
        refuseOrphans(own("SELECT * FROM pragma_foreign_key_check LIMIT 1", List.of()));
    }

    private static void refuseOrphans(SqlResult check) {
        if (!check.rows().isEmpty()) {
            List<@Nullable Object> row = check.rows().get(0);
            throw new StorageException(
                    StorageException.Outcome.REFUSED,
                    ErrorCodes.SQL_ERROR,
                    "FOREIGN KEY constraint failed: foreign_key_check found a row of " + row.get(0)
                            + " without its parent in " + row.get(2));
        }
    }

    private <T> T stepwise(Supplier<T> steps) {
        boolean before = foreignKeys;
        try {
            return transactions.atomically(steps);
        } catch (RuntimeException | Error failure) {
            setForeignKeys(before);
            throw failure;
        }
    }

    private SqlResult inTransaction(Bound statement) {
        return transactions.attempt(() -> {
            transactions.beforeWrite();
            return backend.execute(statement);
        });
    }

    private List<SqlResult> write(List<Bound> statements) {
        return writing(statements, () -> ids.executeAll(statements));
    }

    /** Even one statement needs a scope, because under {@code OR FAIL} it would keep the rows before its failure. */
    private List<SqlResult> writing(List<Bound> statements, Supplier<List<SqlResult>> send) {
        for (Bound statement : statements) {
            SqlText text = statement.text();
            rebuilt |= !foreignKeys && text.reshapes();
            if (!text.changesRows() && !text.isQuery()) {
                ids.schemaMayHaveChanged();
            }
        }
        if (backend.isRemote() && transactions.isAlone()) {
            return send.get();
        }
        return transactions.atomically(() -> {
            transactions.beforeWrite();
            return send.get();
        });
    }
}
