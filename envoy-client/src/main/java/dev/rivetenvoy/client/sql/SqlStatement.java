package dev.rivetenvoy.client.sql;

import dev.rivetenvoy.client.spi.value.SqlValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement of a batch.
 *
 * @param sql one statement
 * @param parameters its parameters, by position
 */
public record SqlStatement(String sql, List<@Nullable Object> parameters) {
    /** Returns a statement with these parameters. */
    public static SqlStatement of(String sql, @Nullable Object... parameters) {
        return new SqlStatement(sql, SqlValues.asList(parameters));
    }
}
