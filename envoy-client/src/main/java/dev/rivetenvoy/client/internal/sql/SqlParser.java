package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Splits SQL into statements, and refuses those that an actor's database cannot allow. Thread-safe. */
final class SqlParser {
    private static final int MAX_CACHED = 2048;
    private static final int MAX_CACHED_CHARS = 4096;

    /** Enough for {@code EXPLAIN QUERY PLAN PRAGMA main.name =}. */
    private static final int HEAD_TOKENS = 8;

    private static final Set<String> VERBS_AFTER_WITH =
            Set.of("SELECT", "VALUES", "INSERT", "REPLACE", "UPDATE", "DELETE");
    private static final Set<String> FIXED_PRAGMAS = Set.of(
            "PAGE_SIZE",
            "JOURNAL_MODE",
            "SYNCHRONOUS",
            "LOCKING_MODE",
            "TEMP_STORE",
            "AUTO_VACUUM",
            "MAX_PAGE_COUNT",
            "CACHE_SPILL",
            "JOURNAL_SIZE_LIMIT",
            "TEMP_STORE_DIRECTORY",
            "DATA_STORE_DIRECTORY",
            "WAL_AUTOCHECKPOINT",
            "MMAP_SIZE",
            "HARD_HEAP_LIMIT",
            "SOFT_HEAP_LIMIT");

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
                    "sql.not_one_statement",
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

    static List<SqlText> split(String sql) {
        if (sql.indexOf('\0') >= 0) {
            throw refusal("SQL must not hold a NUL character; bind such text as a parameter");
        }
        List<SqlText> statements = new ArrayList<>(1);
        SqlLexer tokens = new SqlLexer(sql);
        while (tokens.next()) {
            if (!tokens.isSymbol(';')) {
                statements.add(read(sql, tokens));
            }
        }
        return statements;
    }

    static StorageException refusal(String message) {
        return new StorageException(StorageException.Outcome.NEVER_SENT, "sql.refused", message);
    }

    private static SqlText read(String sql, SqlLexer tokens) {
        int start = tokens.start();
        int end;
        String verb = tokens.name();
        List<String> head = new ArrayList<>(HEAD_TOKENS);
        Set<String> named = new HashSet<>();
        int parameters = 0;
        int depth = 0;
        boolean afterSemicolon = false;
        boolean triggerEnded = false;
        do {
            end = tokens.end();
            if (head.size() < HEAD_TOKENS) {
                head.add(tokens.name());
            }
            depth += tokens.isSymbol('(') ? 1 : tokens.isSymbol(')') ? -1 : 0;
            if (depth == 0
                    && verb.equals("WITH")
                    && tokens.kind() == SqlLexer.Kind.WORD
                    && VERBS_AFTER_WITH.contains(tokens.name())) {
                verb = tokens.name();
            }
            if (tokens.kind() == SqlLexer.Kind.PARAMETER) {
                parameters = counted(tokens.text(), parameters, named);
            }
            // A trigger's body holds semicolons, and ends with "; END".
            triggerEnded = afterSemicolon && tokens.isWord("END");
            afterSemicolon = tokens.isSymbol(';');
        } while (tokens.next() && !(tokens.isSymbol(';') && (triggerEnded || !isTrigger(head))));
        return new SqlText(sql.substring(start, end), verb, parameters, check(withoutExplain(head)));
    }

    private static int counted(String parameter, int count, Set<String> named) {
        if (parameter.matches("\\?\\d{1,9}")) {
            return Math.max(count, Integer.parseInt(parameter.substring(1)));
        }
        return parameter.equals("?") || named.add(parameter) ? count + 1 : count;
    }

    private static boolean isTrigger(List<String> tokens) {
        List<String> head = withoutExplain(tokens);
        return at(head, 0).equals("CREATE")
                && at(head, at(head, 1).startsWith("TEMP") ? 2 : 1).equals("TRIGGER");
    }

    /** Some pragmas act as soon as they are prepared, even under {@code EXPLAIN}. */
    private static List<String> withoutExplain(List<String> head) {
        return head.subList(
                Math.min(
                        head.size(),
                        !at(head, 0).equals("EXPLAIN") ? 0 : at(head, 1).equals("QUERY") ? 3 : 1),
                head.size());
    }

    /** Returns whether the statement leaves something in its connection. */
    private static boolean check(List<String> head) {
        String verb = at(head, 0);
        if (Set.of("ATTACH", "DETACH", "BACKUP", "RESTORE").contains(verb)
                || (verb.equals("VACUUM") && head.contains("INTO"))) {
            throw refusal((verb.equals("VACUUM") ? "VACUUM INTO" : verb)
                    + " is not allowed: an actor has one database, and no other files");
        }
        if (verb.equals("BEGIN")
                || verb.equals("COMMIT")
                || verb.equals("END")
                || (verb.equals("ROLLBACK") && !head.contains("TO"))) {
            throw refusal(
                    verb
                            + " is not allowed as a statement, because a reconnect would end its transaction silently; use transaction()");
        }
        if (verb.equals("PRAGMA")) {
            int name = at(head, 2).equals(".") ? 3 : 1;
            boolean hasValue = head.size() > name + 1;
            if (at(head, name).equals("WAL_CHECKPOINT") || (hasValue && FIXED_PRAGMAS.contains(at(head, name)))) {
                throw refusal("PRAGMA " + at(head, name).toLowerCase(Locale.ROOT)
                        + " is not allowed: how the database is stored and journalled is fixed");
            }
            return hasValue && !at(head, name).matches("USER_VERSION|APPLICATION_ID|.*_(X?INFO|LIST|CHECK)");
        }
        return verb.equals("CREATE") && (head.contains("TEMP") || head.contains("TEMPORARY"));
    }

    private static String at(List<String> head, int index) {
        return index < head.size() ? head.get(index) : "";
    }
}
