package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorType.SqlMode;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Hosted;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random SQL, with sleeps, cuts, and kills that move the actor to another host. A plain file is compared with local SQL, remote
 * SQL, an actor that changes between them, and one whose cache is too small. The properties {@code seed} and {@code steps}
 * vary it.
 */
class SqlDifferentialTest {
    private static final String SCHEMA =
            "CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER UNIQUE, body TEXT); CREATE TABLE done (step INTEGER PRIMARY KEY)";
    private static final String DUMP =
            "SELECT id || ' ' || ifnull(n, '-') || ' ' || length(body) || ' ' || substr(body, -12) FROM t ORDER BY id";

    private final Random random = new Random(Long.getLong("seed", 1));

    private String statement() {
        int a = random.nextInt(300);
        return switch (random.nextInt(9)) {
            case 0, 1 -> "INSERT INTO t (n, body) VALUES (" + a % 40 + ", 'x" + a + "')";
            case 2 ->
                "INSERT OR REPLACE INTO t VALUES (" + a + ", NULL, printf('%." + random.nextInt(20_000) + "c', 'r') || "
                        + a + ")";
            case 3 ->
                "WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < " + (a < 60 ? 500 : 20)
                        + ") INSERT INTO t (body) SELECT printf('%.3000c', 'b') || i FROM c";
            case 4, 5 -> "UPDATE t SET body = body || '" + a + "' WHERE id % 7 = " + a % 7;
            case 6 -> "DELETE FROM t WHERE id > " + a + " AND id % 5 <> 0";
            case 7 -> "CREATE INDEX IF NOT EXISTS i ON t (length(body))";
            default -> "DROP INDEX IF EXISTS i";
        };
    }

    /** Returns whether the step committed. After a fault it asks the database, and holds the failure to its word. */
    private static boolean apply(Hosted host, int step, List<String> statements) {
        for (boolean mayHaveLanded = false; ; ) {
            try {
                Sql sql = host.sql();
                if (sql.queryFirst(Long.class, "SELECT step FROM done WHERE step = ?", step)
                        .isPresent()) {
                    assertThat(mayHaveLanded)
                            .as("step %d is there, though it was said to have had no effect", step)
                            .isTrue();
                    return true;
                }
                try {
                    sql.runInTransaction(() -> statements.forEach(sql::execute));
                    return true;
                } catch (StorageException failure) {
                    mayHaveLanded = failure.outcome() == StorageException.Outcome.UNKNOWN;
                    throw failure;
                }
            } catch (StorageException failure) {
                if (failure.code().equals("sql.error")) {
                    return false;
                }
            }
        }
    }

    private static boolean apply(java.sql.Connection plain, List<String> statements) throws SQLException {
        try (Statement each = plain.createStatement()) {
            for (String statement : statements) {
                each.executeUpdate(statement);
            }
            plain.commit();
            return true;
        } catch (SQLException refused) {
            plain.rollback();
            return false;
        }
    }

    @Test
    void allAgree(@TempDir Path folder) throws Exception {
        AtomicInteger starts = new AtomicInteger();
        try (Hosted local = new Hosted(Engines.v3(), SqlMode.LOCAL);
                Hosted remote = new Hosted(Engines.v3(), SqlMode.REMOTE);
                Hosted mixed = new Hosted(
                        Engines.v3(), () -> SqlMode.values()[starts.getAndIncrement() % 3], settings -> settings);
                Hosted cramped =
                        new Hosted(Engines.v3(), () -> SqlMode.LOCAL, settings -> settings.sqlCacheBytes(200_000));
                java.sql.Connection plain = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("plain.db"))) {
            List<Hosted> hosts = List.of(local, remote, mixed, cramped);
            plain.setAutoCommit(false);
            apply(plain, List.of(SCHEMA));
            hosts.forEach(host -> host.sql().script(SCHEMA));
            for (int step = 0; step < Integer.getInteger("steps", 120); step++) {
                List<String> statements = Stream.concat(
                                Stream.generate(this::statement).limit(1 + random.nextInt(3)),
                                Stream.of("INSERT INTO done VALUES (" + step + ")"))
                        .toList();
                boolean committed = apply(plain, statements);
                int fault = random.nextInt(40);
                int delayMicros = random.nextInt(8000);
                int number = step;
                hosts.parallelStream().forEach(host -> {
                    host.context();
                    CompletableFuture<Void> disturbance = fault > 5
                            ? CompletableFuture.completedFuture(null)
                            : CompletableFuture.runAsync(
                                    fault == 0 ? host::sleep : fault <= 2 ? host::replaceHost : host.link::cut,
                                    CompletableFuture.delayedExecutor(
                                            delayMicros, TimeUnit.MICROSECONDS, task -> new Thread(task).start()));
                    assertThat(apply(host, number, statements))
                            .as("step %d: %s", number, statements)
                            .isEqualTo(committed);
                    disturbance.join();
                    if (fault == 6) {
                        host.sql().execute("VACUUM");
                    }
                });
            }
            List<String> expected = new ArrayList<>();
            try (Statement query = plain.createStatement();
                    ResultSet rows = query.executeQuery(DUMP)) {
                while (rows.next()) {
                    expected.add(rows.getString(1));
                }
            }
            assertThat(expected).hasSizeGreaterThan(50);
            for (Hosted host : hosts) {
                host.replaceHost();
                assertThat(host.sql().query(String.class, DUMP)).isEqualTo(expected);
                assertThat(host.sql().query(String.class, "PRAGMA integrity_check"))
                        .containsExactly("ok");
            }
        }
    }
}
