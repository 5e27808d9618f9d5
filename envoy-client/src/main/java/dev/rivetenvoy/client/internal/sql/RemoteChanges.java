package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.spi.SqlBackend.Bound;
import java.util.List;

/**
 * Keeps the library's own writes out of the user's {@code changes()}. The engine's count cannot be set back, so after such
 * a write each call of the function is replaced with the user's count.
 */
final class RemoteChanges {
    private long count;
    private boolean overwritten;

    void ran(Bound statement, long changes) {
        if (statement.text().changesRows()) {
            overwritten = statement.own();
            count = overwritten ? count : changes;
        }
    }

    String sqlOf(Bound statement) {
        String sql = statement.text().sql();
        if (!overwritten
                || statement.own()
                || !(statement.text().isQuery() || statement.text().changesRows())) {
            return sql;
        }
        StringBuilder replaced = new StringBuilder();
        int copied = 0;
        for (SqlLexer tokens = new SqlLexer(sql); tokens.next(); ) {
            int start = tokens.start();
            if (tokens.isWord("changes")
                    && tokens.next()
                    && tokens.isSymbol('(')
                    && tokens.next()
                    && tokens.isSymbol(')')) {
                replaced.append(sql, copied, start).append(replacement());
                copied = tokens.end();
            }
        }
        return copied == 0 ? sql : replaced.append(sql, copied, sql.length()).toString();
    }

    /** SQLite names a column after its expression, so the replacement is taken out of the names again. */
    List<String> columnsOf(List<String> columns) {
        return overwritten
                ? columns.stream()
                        .map(name -> name.replace(replacement(), "changes()"))
                        .toList()
                : columns;
    }

    private String replacement() {
        return "ifnull(" + count + ", changes())";
    }
}
