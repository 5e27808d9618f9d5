package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.SqlBackend.Bound;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs writes so that each reports only a row id of its own. SQLite repeats the connection's previous id after an upsert
 * that updated, and after an insert into a table that has no row ids.
 */
final class InsertedIds {
    private final SqlBackend backend;
    private final SqlParser parser;
    private final Transactions transactions;
    private final Map<String, Boolean> hasRowIds = new HashMap<>();
    private int rollbacksSeen;

    InsertedIds(SqlBackend backend, SqlParser parser, Transactions transactions) {
        this.backend = backend;
        this.parser = parser;
        this.transactions = transactions;
    }

    void schemaMayHaveChanged() {
        hasRowIds.clear();
    }

    /** Takes statements that leave the schema alone. */
    List<SqlResult> executeAll(List<Bound> statements) {
        if (rollbacksSeen != transactions.rollbacks()) {
            rollbacksSeen = transactions.rollbacks();
            schemaMayHaveChanged();
        }
        List<Bound> sent = new ArrayList<>(statements.size());
        boolean[] probed = new boolean[statements.size()];
        for (int i = 0; i < probed.length; i++) {
            Bound statement = statements.get(i);
            SqlText text = statement.text();
            probed[i] = text.inserts() && text.upserts() && hasRowIds(text.subject());
            if (probed[i]) {
                Bound probe = query("SELECT last_insert_rowid(), EXISTS (SELECT 1 FROM " + text.subject()
                        + " WHERE _rowid_ = last_insert_rowid())");
                Collections.addAll(sent, probe, statement, probe);
            } else {
                sent.add(statement);
            }
        }
        Iterator<SqlResult> answers = backend.executeAll(sent).iterator();
        List<SqlResult> results = new ArrayList<>(probed.length);
        for (int i = 0; i < probed.length; i++) {
            SqlResult before = probed[i] ? answers.next() : null;
            SqlResult result = answers.next();
            boolean stale = before != null
                    ? !inserted(before.rows().get(0), answers.next().rows().get(0))
                    : result.lastInsertRowId().isPresent()
                            && !isKnownToHaveRowIds(statements.get(i).text().subject());
            results.add(
                    stale
                            ? new SqlResult(result.columns(), result.rows(), result.changes(), OptionalLong.empty())
                            : result);
        }
        return Collections.unmodifiableList(results);
    }

    /** A row was inserted if the last id has changed, or if a row with that id has appeared. */
    private static boolean inserted(List<@Nullable Object> before, List<@Nullable Object> after) {
        return !Objects.equals(before.get(0), after.get(0))
                || (Objects.equals(before.get(1), 0L) && Objects.equals(after.get(1), 1L));
    }

    private boolean isKnownToHaveRowIds(String table) {
        try {
            return hasRowIds(table);
        } catch (StorageException failure) {
            if (transactions.hasBegun()) {
                throw failure;
            }
            return false; // The write has committed, so it must not be reported as failed.
        }
    }

    private boolean hasRowIds(String table) {
        return hasRowIds.computeIfAbsent(table, unknown -> {
            try {
                backend.execute(query("SELECT _rowid_ FROM " + table + " LIMIT 0"));
                return true;
            } catch (StorageException failure) {
                if (!failure.code().equals(ErrorCodes.SQL_ERROR)) {
                    throw failure;
                }
                return false;
            }
        });
    }

    private Bound query(String sql) {
        return new Bound(parser.one(sql), List.of(), true);
    }
}
