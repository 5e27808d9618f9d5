package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Splits SQL into statements, and refuses those that an actor's database cannot allow. Thread-safe. */
final class SqlParser {
    private static final int MAX_CACHED = 2048;
    private static final int MAX_CACHED_CHARS = 4096;

    private final Map<String, SqlText> cache = new ConcurrentHashMap<>();

    SqlText one(String sql) {
        SqlText known = cache.get(sql);
        if (known != null) {
            return known;
        }
        List<SqlText> all = split(sql);
        if (all.size() != 1) {
            throw new StorageException(
                    StorageException.Outcome.NEVER_SENT,
                    ErrorCodes.SQL_NOT_ONE_STATEMENT,
                    all.isEmpty()
                            ? "The SQL holds no statement"
                            : "The SQL holds " + all.size() + " statements; use script() or batch()");
        }
        if (sql.length() <= MAX_CACHED_CHARS) {
            if (cache.size() >= MAX_CACHED) {
                cache.clear();
            }
            cache.put(sql, all.get(0));
        }
        return all.get(0);
    }

    /** Like {@link #split}, but quick for a single statement that has been seen before. */
    List<SqlText> all(String sql) {
        SqlText known = cache.get(sql);
        return known != null ? List.of(known) : split(sql);
    }

    static List<SqlText> split(String sql) {
        if (sql.indexOf('\0') >= 0) {
            throw refusal("SQL must not hold a NUL character; bind such text as a parameter");
        }
        List<SqlText> statements = new ArrayList<>(1);
        SqlLexer tokens = new SqlLexer(sql);
        while (tokens.next()) {
            if (!tokens.isSymbol(';')) {
                statements.add(StatementReader.read(sql, tokens));
            }
        }
        return statements;
    }

    static StorageException refusal(String message) {
        return new StorageException(StorageException.Outcome.NEVER_SENT, ErrorCodes.SQL_REFUSED, message);
    }
}
