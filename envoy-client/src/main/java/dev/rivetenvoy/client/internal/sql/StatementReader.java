package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.spi.SqlText.Effect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads one statement's tokens to learn what it does. The engine's SQLite offers no authorizer that could tell. */
final class StatementReader {
    /** Enough for {@code EXPLAIN QUERY PLAN CREATE TEMP TRIGGER} and for {@code PRAGMA main.name = value}. */
    private static final int HEAD_TOKENS = 6;

    private static final Set<String> VERBS_AFTER_WITH =
            Set.of("SELECT", "VALUES", "INSERT", "REPLACE", "UPDATE", "DELETE");

    /** The keywords after which a name is something that the statement changes. */
    private static final Set<String> BEFORE_TARGET =
            Set.of("INTO UPDATE ROLLBACK ABORT REPLACE FAIL IGNORE TABLE VIEW INDEX TRIGGER EXISTS TO SAVEPOINT RELEASE"
                    .split(" "));

    private final String sql;
    private final SqlLexer tokens;
    private final List<String> head = new ArrayList<>(HEAD_TOKENS);
    private final Set<String> namedParameters = new HashSet<>();
    private String verb;
    private String previous = "";
    private String table = "";
    private int parameters;
    private int depth;
    private boolean atTarget;
    private boolean atInsertTarget;
    private boolean upserts;
    private boolean writesLibraryTable;

    private StatementReader(String sql, SqlLexer tokens) {
        this.sql = sql;
        this.tokens = tokens;
        this.verb = tokens.name();
    }

    /** Reads from the current token up to the statement's semicolon. */
    static SqlText read(String sql, SqlLexer tokens) {
        return new StatementReader(sql, tokens).read();
    }

    private SqlText read() {
        int start = tokens.start();
        int end;
        boolean triggerEnded;
        do {
            end = tokens.end();
            // A trigger's body holds semicolons, and ends with "; END".
            triggerEnded = previous.equals(";") && tokens.isWord("END");
            see();
        } while (tokens.next() && !(tokens.isSymbol(';') && (triggerEnded || !isTrigger())));
        String pragma = verb.equals("PRAGMA") ? at(pragmaNameAt()).toLowerCase(Locale.ROOT) : "";
        Effect effect = effect(pragma);
        return new SqlText(
                sql.substring(start, end),
                verb,
                parameters,
                effect,
                pragma.isEmpty() ? table : pragma,
                upserts,
                effect != Effect.READ && (writesLibraryTable || pragma.equals("writable_schema")));
    }

    private void see() {
        String name = tokens.name();
        boolean isWord = tokens.kind() == SqlLexer.Kind.WORD;
        boolean isName = isWord || tokens.kind() == SqlLexer.Kind.QUOTED;
        if (head.size() < HEAD_TOKENS) {
            head.add(name);
        }
        depth += tokens.isSymbol('(') ? 1 : tokens.isSymbol(')') ? -1 : 0;
        if (depth == 0 && isWord && verb.equals("WITH") && VERBS_AFTER_WITH.contains(name)) {
            verb = name;
        }
        if (tokens.kind() == SqlLexer.Kind.PARAMETER) {
            count(tokens.text());
        }
        upserts |= previous.equals("DO") && tokens.isWord("UPDATE");
        writesLibraryTable |= atTarget && isName && name.startsWith("_ENVOY_");

        // A target goes on past its schema's name and the dot.
        boolean qualifies = tokens.isSymbol('.') || (isName && (name.equals("MAIN") || name.equals("TEMP")));
        if (atInsertTarget && (table.isEmpty() || table.endsWith(".") || tokens.isSymbol('.'))) {
            table += tokens.text();
        } else {
            atInsertTarget = table.isEmpty() && tokens.isWord("INTO");
        }
        atTarget = (atTarget && qualifies)
                || (isWord && BEFORE_TARGET.contains(name))
                || (tokens.isWord("FROM") && previous.equals("DELETE"))
                || (tokens.isWord("ON") && verb.equals("CREATE") && !at(1).equals("VIEW"));
        previous = tokens.kind() == SqlLexer.Kind.QUOTED ? "" : name;
    }

    private void count(String parameter) {
        if (parameter.matches("\\?\\d{1,9}")) {
            parameters = Math.max(parameters, Integer.parseInt(parameter.substring(1)));
        } else if (parameter.equals("?") || namedParameters.add(parameter)) {
            parameters++;
        }
    }

    private Effect effect(String pragma) {
        return switch (verb) {
            case "SELECT", "VALUES" -> Effect.READ;
            case "EXPLAIN" -> {
                if (at(explainedAt()).equals("PRAGMA")) {
                    throw SqlParser.refusal("EXPLAIN PRAGMA is not allowed, because the pragma would take effect");
                }
                yield Effect.READ;
            }
            case "PRAGMA" -> Pragmas.effect(pragma, head.size() > pragmaNameAt() + 1 ? at(pragmaNameAt() + 2) : null);
            case "SAVEPOINT", "RELEASE" -> Effect.SAVEPOINT;
            case "ROLLBACK" -> head.contains("TO") ? Effect.SAVEPOINT : Effect.TRANSACTION;
            case "BEGIN", "COMMIT", "END" -> Effect.TRANSACTION;
            case "ATTACH", "DETACH", "BACKUP", "RESTORE" -> throw otherFiles(verb);
            case "VACUUM" -> {
                if (head.contains("INTO")) {
                    throw otherFiles("VACUUM INTO");
                }
                yield Effect.VACUUM;
            }
            default -> Effect.WRITE;
        };
    }

    private static RuntimeException otherFiles(String what) {
        return SqlParser.refusal(what + " is not allowed: an actor has one database, and no other files");
    }

    private boolean isTrigger() {
        int first = explainedAt();
        return at(first).equals("CREATE")
                && at(first + (at(first + 1).startsWith("TEMP") ? 2 : 1)).equals("TRIGGER");
    }

    private int explainedAt() {
        return !at(0).equals("EXPLAIN") ? 0 : at(1).equals("QUERY") ? 3 : 1;
    }

    private int pragmaNameAt() {
        return at(2).equals(".") ? 3 : 1;
    }

    private String at(int index) {
        return index < head.size() ? head.get(index) : "";
    }
}
