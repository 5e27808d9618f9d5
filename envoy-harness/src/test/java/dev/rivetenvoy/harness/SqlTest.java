package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.client.ActorType.SqlMode;
import dev.rivetenvoy.client.Step;
import dev.rivetenvoy.client.internal.sql.RawPages;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.sql.SqlStatement;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Hosted;
import dev.rivetenvoy.harness.support.InMemoryHosted;
import dev.rivetenvoy.harness.support.StorageHost;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** One API, wherever it runs. */
class SqlTest {
    record Note(long id, String body, Optional<Instant> doneAt) {}

    static Stream<Arguments> everywhere() {
        return Engines.all()
                .flatMap(engine -> Stream.of(SqlMode.REMOTE, SqlMode.LOCAL).map(mode -> Arguments.of(engine, mode)));
    }

    @ParameterizedTest
    @MethodSource("everywhere")
    void statementsBatchesTransactionsAndMigrations(StorageHost.Factory engine, SqlMode mode) {
        String first = "CREATE TABLE notes (id INTEGER PRIMARY KEY, body TEXT UNIQUE); -- the first";
        String second =
                "ALTER TABLE notes ADD done_at; CREATE TABLE log (note REFERENCES notes DEFERRABLE INITIALLY DEFERRED);"
                        + " CREATE TRIGGER t AFTER INSERT ON notes BEGIN INSERT INTO log VALUES (new.id); END;";
        String insert = "INSERT INTO notes (body) VALUES (?)";
        try (StorageHost host = engine.start(mode)) {
            Sql sql = host.sql();
            sql.migrate(first);
            assertThat(sql.execute("SELECT * FROM notes").columns()).hasSize(2);
            assertThatThrownBy(() -> sql.migrate(first, second + " nonsense"))
                    .hasMessageContaining("Migration 2 failed");
            sql.migrate(first, second);
            sql.migrate(first, second);
            Instant now = Instant.now();
            SqlResult inserted =
                    sql.execute("INSERT INTO notes VALUES (?, ?, ?)", 7, "'); DROP TABLE notes; -- é\0😀", now);
            assertThat(inserted.changes() + " " + inserted.lastInsertRowId().orElseThrow())
                    .isEqualTo("1 7");
            assertThat(sql.query(Note.class, "SELECT * FROM notes"))
                    .containsExactly(new Note(7, "'); DROP TABLE notes; -- é\0😀", Optional.of(now)));
            assertThat(sql.execute("SELECT 1").changes()).isZero();

            assertThatThrownBy(() -> sql.execute(insert)).hasMessageContaining("takes 1 parameters, but was given 0");
            assertThatThrownBy(() -> sql.batch(List.of(SqlStatement.of(insert, "a"), SqlStatement.of(insert, "a"))))
                    .isInstanceOfSatisfying(
                            StorageException.class,
                            failure -> assertThat(failure.outcome() + " " + failure.code() + " " + failure.getMessage())
                                    .startsWith("REFUSED sql.error UNIQUE constraint failed"));
            assertThatThrownBy(() -> sql.batch(
                            List.of(SqlStatement.of(insert, "b"), SqlStatement.of("INSERT INTO log VALUES (99)"))))
                    .hasMessageContaining("FOREIGN KEY");
            assertThatThrownBy(() -> sql.runInTransaction(() -> {
                        sql.execute(insert, "c");
                        assertThatThrownBy(() -> sql.execute(insert, "c")).hasMessageContaining("UNIQUE");
                    }))
                    .hasMessageContaining("rolled back");
            assertThatThrownBy(() -> sql.execute("INSERT OR FAIL INTO notes (body) VALUES ('kept'), ('kept')"))
                    .hasMessageContaining("UNIQUE");
            assertThat(sql.transaction(() -> sql.batch(List.of(SqlStatement.of(insert + " RETURNING body", "d"))))
                            .get(0)
                            .first(String.class))
                    .contains("d");
            sql.execute("VACUUM");
            List<String> before = sql.query(String.class, "SELECT body FROM notes WHERE id > 7 ORDER BY id");
            assertThat(before).containsExactly("d");

            host.replaceHost();
            assertThat(host.sql().query(String.class, "SELECT body FROM notes WHERE id > 7 ORDER BY id"))
                    .isEqualTo(before);
            assertThatThrownBy(() -> sql.execute("SELECT 1")).hasMessageContaining("has finished");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"REMOTE", "LOCAL"})
    void whatIsOverALimitFailsWholeAndLeavesTheActorUsable(SqlMode mode) {
        String blobs =
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) INSERT INTO t SELECT zeroblob(1000000) FROM n";
        try (Hosted host = new Hosted(Engines.v3(), mode)) {
            Sql sql = host.sql();
            sql.execute("CREATE TABLE t (b)");
            assertThatThrownBy(() -> sql.execute(blobs, 140))
                    .isInstanceOfSatisfying(
                            StorageException.class,
                            failure -> assertThat(failure.code()).endsWith("too_large"));
            assertThatThrownBy(() -> sql.execute(blobs, 280)).isInstanceOf(StorageException.class);
            assertThat(sql.queryFirst(Long.class, "SELECT count(*) FROM t")).contains(0L);
            StorageException tooMuch =
                    catchThrowableOfType(StorageException.class, () -> sql.execute(blobs + " RETURNING b", 30));
            assertThat(tooMuch.code()).isEqualTo("sqlite.response_too_large");
            assertThat(tooMuch.outcome() + " " + sql.execute("DELETE FROM t").changes())
                    .matches(mode == SqlMode.LOCAL ? "REFUSED 0" : "UNKNOWN (0|30)");
            sql.execute(blobs, 2);
            host.replaceHost();
            assertThat(host.sql().queryFirst(Long.class, "SELECT count(*) FROM t"))
                    .contains(2L);
        }
    }

    @ParameterizedTest
    @MethodSource("everywhere")
    void aWriteReportsOnlyARowIdOfItsOwn(StorageHost.Factory engine, SqlMode mode) {
        String upsert = "INSERT INTO tags VALUES (NULL, ?, 1) ON CONFLICT (name) DO UPDATE SET uses = uses + 1";
        try (StorageHost host = engine.start(mode)) {
            Sql sql = host.sql();
            sql.script("CREATE TABLE tags (id INTEGER PRIMARY KEY, name UNIQUE, uses); CREATE TABLE other (a);"
                    + "CREATE TABLE keyed (k PRIMARY KEY, v) WITHOUT ROWID");
            List<SqlStatement> writes = List.of(
                    SqlStatement.of("INSERT INTO other VALUES (0)"),
                    SqlStatement.of(upsert, "a"),
                    SqlStatement.of(upsert, "b"),
                    SqlStatement.of(upsert, "a"),
                    SqlStatement.of(upsert, "b"),
                    SqlStatement.of("INSERT INTO keyed VALUES (1, last_insert_rowid())"),
                    SqlStatement.of("INSERT INTO keyed VALUES (1, 0) ON CONFLICT DO UPDATE SET v = v"),
                    SqlStatement.of("INSERT INTO other VALUES (0)"));
            List<Supplier<List<SqlResult>>> ways = List.of(
                    () -> writes.stream()
                            .map(each ->
                                    sql.execute(each.sql(), each.parameters().toArray()))
                            .toList(),
                    () -> sql.batch(writes),
                    () -> sql.transaction(() -> sql.batch(writes)));
            for (Supplier<List<SqlResult>> way : ways) {
                assertThat(way.get())
                        .extracting(result -> result.lastInsertRowId().orElse(-1))
                        .containsExactly(1L, 1L, 2L, -1L, -1L, -1L, -1L, 2L);
                assertThat(sql.query(Long.class, "SELECT v FROM keyed")).containsExactly(2L);
                sql.script("DELETE FROM tags; DELETE FROM other; DELETE FROM keyed");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("everywhere")
    void aTableIsRebuiltAsSqliteDescribesIt(StorageHost.Factory engine, SqlMode mode) {
        try (StorageHost host = engine.start(mode)) {
            Sql sql = host.sql();
            sql.migrate(Rebuild.SCHEMA);
            assertThatThrownBy(() -> sql.migrate(Rebuild.SCHEMA, Rebuild.LOSING_A_PARENT))
                    .hasMessageContaining("a row of books without its parent in shelves");
            assertThatThrownBy(() -> sql.script("PRAGMA foreign_keys=OFF; DELETE FROM shelves; nonsense"))
                    .hasMessageContaining("nonsense");
            assertThat(sql.query(Long.class, "PRAGMA foreign_keys")).containsExactly(1L);
            sql.migrate(Rebuild.SCHEMA, Rebuild.STANDARD, "VACUUM");
            Rebuild.assertDone(sql);
        }
    }

    @ParameterizedTest
    @MethodSource("everywhere")
    void aPragmaTakesEffectOrFailsAndOutlivesAReconnect(StorageHost.Factory engine, SqlMode mode) {
        try (StorageHost host = engine.start(mode)) {
            Sql sql = host.sql();
            sql.script(Rebuild.SCHEMA);
            Step<RuntimeException> late = () -> {
                sql.execute("INSERT INTO shelves VALUES (3, 'new')");
                sql.execute("PRAGMA foreign_keys=OFF");
                sql.execute("DELETE FROM shelves");
            };
            if (mode == SqlMode.REMOTE) {
                assertThatThrownBy(() -> sql.runInTransaction(late)).hasMessageContaining("cannot take effect");
            } else {
                sql.runInTransaction(late);
            }
            assertThat(sql.query(Long.class, "SELECT count(*) FROM books")).containsExactly(3L);

            sql.execute("PRAGMA recursive_triggers=ON");
            String settings =
                    "SELECT foreign_keys || recursive_triggers FROM pragma_foreign_keys, pragma_recursive_triggers";
            assertThat(sql.query(String.class, settings)).containsExactly("01");
            host.cutLink();
            await().ignoreException(StorageException.class).until(() -> sql.execute("SELECT 1") != null);
            assertThat(sql.query(String.class, settings)).containsExactly("01");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"REMOTE", "LOCAL"})
    void boundTimesCompareWithSqlitesOwn(SqlMode mode) {
        Instant noon = Instant.parse("2024-06-01T12:00:00Z");
        try (Hosted host = new Hosted(Engines.v3(), mode)) {
            assertThat(host.sql()
                            .execute(
                                    "SELECT ? = datetime('2024-06-01 12:00'), ? = datetime('2024-06-01 12:00:00.25', 'subsec'),"
                                            + " ? < datetime('2024-06-01 12:00:01'), ? > ?",
                                    noon,
                                    noon.plusMillis(250),
                                    noon.plusNanos(1).atZone(ZoneId.of("Asia/Tokyo")),
                                    noon.plusNanos(1).atZone(ZoneId.of("America/New_York")),
                                    noon)
                            .rows())
                    .containsExactly(List.of(1L, 1L, 1L, 1L));
        }
    }

    /** The header claims pages that were never written, so the test need not fill 256 MiB. */
    @Test
    void inMemoryAStagedCommitIsReadRemotelyAndBack() {
        AtomicReference<SqlMode> mode = new AtomicReference<>(SqlMode.LOCAL);
        try (StorageHost host = new InMemoryHosted(mode::get)) {
            host.sql().execute("CREATE TABLE t (b)");
            long bytes = 0;
            for (SqlMode next : List.of(SqlMode.REMOTE, SqlMode.LOCAL)) {
                host.sql().execute("INSERT INTO t VALUES (randomblob(3000000))");
                bytes += 3_000_000;
                mode.set(next);
                host.replaceHost();
                assertThat(host.sql().queryFirst(Long.class, "SELECT sum(length(b)) FROM t"))
                        .contains(bytes);
                assertThat(host.sql().query(String.class, "PRAGMA integrity_check"))
                        .containsExactly("ok");
            }
        }
    }

    @Test
    void aFullRemoteDatabaseSaysSoAndGoesOnLocally(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("nearly-full.db");
        try (Connection plain = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = plain.createStatement()) {
            statement.executeUpdate("CREATE TABLE t (b UNIQUE)");
        }
        String grow = "INSERT INTO t VALUES (zeroblob(100000))";
        AtomicReference<SqlMode> mode = new AtomicReference<>(SqlMode.REMOTE);
        try (Hosted host = new Hosted(Engines.v3(), mode::get, settings -> settings)) {
            RawPages.store(
                    host.context(),
                    ByteBuffer.wrap(Files.readAllBytes(file)).putInt(28, 65_530).array());
            host.replaceHost();
            Sql sql = host.sql();
            assertThatThrownBy(() -> sql.execute(grow)).hasMessageStartingWith("The database is full");
            assertThatThrownBy(() -> sql.runInTransaction(() -> sql.execute(grow)))
                    .hasMessageStartingWith("The database is full");
            assertThatThrownBy(() -> sql.runInTransaction(() -> sql.script(grow + ";" + grow)))
                    .hasMessageContaining("is full");
            assertThatThrownBy(() -> sql.execute("INSERT OR ROLLBACK INTO t VALUES (1), (1)"))
                    .hasMessageContaining("UNIQUE");
            mode.set(SqlMode.AUTO);
            host.replaceHost();
            assertThat(host.sql().execute(grow).changes()).isOne();
        }
    }
}
