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
 * @param effect what it does to the database or the connection
 * @param subject the table of an insert as it is written, a pragma's name in lower case, or else empty
 * @param upserts whether it has a {@code DO UPDATE} clause
 * @param writesLibraryTable whether it would change one of the tables named {@code _envoy_*}
 */
public record SqlText(
        String sql,
        String verb,
        int parameters,
        Effect effect,
        String subject,
        boolean upserts,
        boolean writesLibraryTable) {
    /** The kinds of statement that need different treatment. */
    public enum Effect {
        /** It needs no transaction. */
        READ,
        /** It may change the database, and runs in a transaction. */
        WRITE,
        /** A pragma that leaves a setting in the connection. */
        SETTING,
        /** The pragma that turns foreign keys on, which SQLite ignores inside a transaction. */
        FOREIGN_KEYS_ON,
        /** The pragma that turns them off. */
        FOREIGN_KEYS_OFF,
        /** It cannot run inside a transaction. */
        VACUUM,
        /** It makes, releases or returns to a savepoint. */
        SAVEPOINT,
        /** It begins or ends a transaction. */
        TRANSACTION
    }

    /** Returns whether the statement counts the rows that it changes. */
    public boolean changesRows() {
        return inserts() || verb.equals("UPDATE") || verb.equals("DELETE");
    }

    /** Returns whether the statement is a query. */
    public boolean isQuery() {
        return verb.equals("SELECT") || verb.equals("VALUES");
    }

    /** Returns whether the statement may make a row id. */
    public boolean inserts() {
        return verb.equals("INSERT") || verb.equals("REPLACE");
    }

    /** Returns whether the statement drops or alters part of the schema. */
    public boolean reshapes() {
        return verb.equals("DROP") || verb.equals("ALTER");
    }

    /** Returns whether the statement turns foreign keys on or off. */
    public boolean setsForeignKeys() {
        return effect == Effect.FOREIGN_KEYS_ON || effect == Effect.FOREIGN_KEYS_OFF;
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
}
