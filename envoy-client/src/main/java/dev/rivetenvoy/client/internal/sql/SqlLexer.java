package dev.rivetenvoy.client.internal.sql;

import java.util.Locale;
import java.util.function.IntPredicate;

/** Walks through SQL text by SQLite's tokens, far enough to split statements and to see what each does. */
final class SqlLexer {
    enum Kind {
        WORD,
        QUOTED,
        PARAMETER,
        SYMBOL
    }

    private final String sql;
    private Kind kind = Kind.SYMBOL;
    private int start;
    private int end;

    SqlLexer(String sql) {
        this.sql = sql;
    }

    /** Moves to the next token, past spaces and comments. Returns false at the end. */
    boolean next() {
        skipBlanks();
        start = end;
        if (end == sql.length()) {
            return false;
        }
        char first = sql.charAt(end++);
        if (first == '\'' || first == '"' || first == '`' || first == '[') {
            kind = Kind.QUOTED;
            end = after(String.valueOf(first == '[' ? ']' : first), end);
            while (first != '[' && end < sql.length() && sql.charAt(end) == first) {
                end = after(String.valueOf(first), end + 1);
            }
        } else if (first == '?' || first == ':' || first == '@' || first == '$') {
            kind = Kind.PARAMETER;
            skipWhile(first == '?' ? c -> c >= '0' && c <= '9' : SqlLexer::isWordPart);
        } else if (isWordPart(first)) {
            kind = Kind.WORD;
            skipWhile(SqlLexer::isWordPart);
        } else {
            kind = Kind.SYMBOL;
        }
        return true;
    }

    Kind kind() {
        return kind;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    boolean isSymbol(char symbol) {
        return kind == Kind.SYMBOL && sql.charAt(start) == symbol;
    }

    boolean isWord(String word) {
        return kind == Kind.WORD
                && end - start == word.length()
                && sql.regionMatches(true, start, word, 0, word.length());
    }

    String text() {
        return sql.substring(start, end);
    }

    /** Returns the token in upper case, without its quotes. */
    String name() {
        return (kind == Kind.QUOTED ? sql.substring(start + 1, Math.max(start + 1, end - 1)) : text())
                .toUpperCase(Locale.ROOT);
    }

    private void skipBlanks() {
        while (true) {
            skipWhile(c -> c == ' ' || (c >= '\t' && c <= '\r') || c == 0xFEFF);
            if (sql.startsWith("--", end)) {
                end = after("\n", end);
            } else if (sql.startsWith("/*", end)) {
                end = after("*/", end + 2);
            } else {
                return;
            }
        }
    }

    private int after(String closing, int from) {
        int at = sql.indexOf(closing, from);
        return at < 0 ? sql.length() : at + closing.length();
    }

    private void skipWhile(IntPredicate test) {
        while (end < sql.length() && test.test(sql.charAt(end))) {
            end++;
        }
    }

    private static boolean isWordPart(int c) {
        return c > 0x7F || c == '_' || c == '$' || Character.isLetterOrDigit(c);
    }
}
