package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.sql.SqlResult;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One statement that has passed the rules for an actor's database.
 *
 * @param sql its text, without a semicolon or anything after one
 * @param verb its first keyword in upper case, or the one that follows its {@code WITH} clause
 * @param parameters how many parameters it takes
 * @param changesSession whether it leaves something in the connection: a pragma's setting or a temporary object
 */
public record SqlText(String sql, String verb, int parameters, boolean changesSession) {
    /** Returns whether the statement counts the rows that it changes. */
    public boolean changesRows() {
        return inserts() || verb.equals("UPDATE") || verb.equals("DELETE");
    }

    /** Returns whether the statement only asks. */
    public boolean isQuery() {
        return verb.equals("SELECT") || verb.equals("VALUES");
    }

    /** Returns the statement's result. SQLite's counts are those of the connection's last write, so they may not be its own. */
    public SqlResult result(
            List<String> columns, List<List<@Nullable Object>> rows, long changes, @Nullable Long rowId) {
        long own = changesRows() ? changes : 0;
        return new SqlResult(
                Collections.unmodifiableList(columns),
                Collections.unmodifiableList(rows),
                own,
                own > 0 && inserts() && rowId != null ? OptionalLong.of(rowId) : OptionalLong.empty());
    }

    /** Returns whether the statement may make a row id. */
    public boolean inserts() {
        return verb.equals("INSERT") || verb.equals("REPLACE");
    }
}
