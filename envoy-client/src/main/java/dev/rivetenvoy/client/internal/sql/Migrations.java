package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.spi.SqlBackend.Bound;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Runs scripts and numbered migrations, and gives those that cannot share a turn's transaction one of their own. */
final class Migrations {
    private static final String TABLE = "_envoy_migrations";

    private final Statements statements;
    private final Transactions transactions;
    private final Function<String, List<Bound>> parse;
    private final boolean remote;

    Migrations(Statements statements, Transactions transactions, Function<String, List<Bound>> parse, boolean remote) {
        this.statements = statements;
        this.transactions = transactions;
        this.parse = parse;
        this.remote = remote;
    }

    void script(String sql) {
        List<Bound> script = parse.apply(sql);
        boolean commitsAlone = isUntouched() && needsOwnTransaction(script);
        statements.script(script);
        if (commitsAlone) {
            transactions.commitEarly();
        }
    }

    void migrate(String... scripts) {
        int applied = applied();
        List<List<Bound>> pending = new ArrayList<>();
        int lastAlone = 0;
        for (int version = applied + 1; version <= scripts.length; version++) {
            try {
                List<Bound> script = parse.apply(scripts[version - 1]);
                pending.add(script);
                lastAlone = isUntouched() && needsOwnTransaction(script) ? version : lastAlone;
            } catch (StorageException refusal) {
                throw failed(version, refusal);
            }
        }
        for (int version = applied + 1; version <= scripts.length; version++) {
            try {
                apply(version, pending.get(version - applied - 1));
                // Those before it commit too, so that it finds no transaction open.
                if (version <= lastAlone) {
                    transactions.commitEarly();
                }
            } catch (StorageException failure) {
                throw failed(version, failure);
            }
        }
    }

    private int applied() {
        String exists = "SELECT 1 FROM sqlite_schema WHERE name = '" + TABLE + "'";
        return statements.own(exists, List.of()).rows().isEmpty()
                ? 0
                : statements
                        .own("SELECT max(version) FROM " + TABLE, List.of())
                        .first(Integer.class)
                        .orElse(0);
    }

    private void apply(int version, List<Bound> script) {
        List<Bound> recorded = new ArrayList<>(script);
        for (SqlText text : SqlParser.split("CREATE TABLE IF NOT EXISTS " + TABLE + " (version INTEGER PRIMARY KEY);"
                + " INSERT INTO " + TABLE + " VALUES (" + version + ")")) {
            recorded.add(new Bound(text, List.of(), true));
        }
        if (script.stream().noneMatch(each -> each.text().setsForeignKeys())) {
            statements.script(recorded);
            return;
        }
        // A migration runs only once, so a setting that outlived it would make this start differ from all others.
        boolean before = statements.foreignKeys();
        try {
            transactions.atomically(() -> {
                statements.script(recorded);
                if (has(script, SqlText.Effect.FOREIGN_KEYS_OFF)) {
                    statements.checkForeignKeys();
                }
                return version;
            });
        } finally {
            statements.setForeignKeys(before);
        }
    }

    private boolean isUntouched() {
        return !transactions.hasBegun() && !transactions.inScope();
    }

    /** Local SQL can switch foreign keys inside a transaction, and the engine's cannot. */
    private boolean needsOwnTransaction(List<Bound> script) {
        return has(script, SqlText.Effect.VACUUM) || (remote && has(script, SqlText.Effect.FOREIGN_KEYS_OFF));
    }

    private static boolean has(List<Bound> script, SqlText.Effect effect) {
        return script.stream().anyMatch(each -> each.text().effect() == effect);
    }

    private static StorageException failed(int version, StorageException cause) {
        return new StorageException(
                cause.outcome(), cause.code(), "Migration " + version + " failed: " + cause.getMessage(), cause);
    }
}
