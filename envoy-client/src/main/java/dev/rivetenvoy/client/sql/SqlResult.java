package dev.rivetenvoy.client.sql;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave.
 *
 * @param columns the names of its columns
 * @param rows its rows; a value is null, a {@code Long}, a {@code Double}, a {@code String} or a {@code byte[]}
 * @param changes how many rows it inserted, updated or deleted
 * @param lastInsertRowId the row id of the last row that it inserted; empty if it inserted none, as an upsert may
 */
public record SqlResult(
        List<String> columns, List<List<@Nullable Object>> rows, long changes, OptionalLong lastInsertRowId) {
    /** Returns the rows as {@link Sql#query} reads them. */
    public <T> List<T> as(Class<T> type) {
        Function<List<@Nullable Object>, @Nullable T> reader = RowReader.of(type, columns);
        List<T> all = new ArrayList<>(rows.size());
        for (List<@Nullable Object> row : rows) {
            T value = reader.apply(row);
            if (value == null) {
                throw new IllegalArgumentException(
                        "Column " + columns.get(0) + " is NULL in row " + (all.size() + 1) + "; read it into a record");
            }
            all.add(value);
        }
        return Collections.unmodifiableList(all);
    }

    /** Returns the first row as {@link Sql#queryFirst} reads it. */
    public <T> Optional<T> first(Class<T> type) {
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(RowReader.of(type, columns).apply(rows.get(0)));
    }
}
