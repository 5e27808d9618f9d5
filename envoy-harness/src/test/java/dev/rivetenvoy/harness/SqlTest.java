package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rivetenvoy.client.ActorType.SqlMode;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.sql.SqlStatement;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Hosted;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** One API, wherever it runs. */
class SqlTest {
    record Note(long id, String body, Optional<Instant> doneAt) {}

    static Stream<Arguments> everywhere() {
        return Engines.both().stream()
                .flatMap(engine -> Stream.of(SqlMode.REMOTE, SqlMode.LOCAL).map(mode -> Arguments.of(engine, mode)));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("everywhere")
    void statementsBatchesTransactionsAndMigrations(LocalEngine engine, SqlMode mode) {
        String first = "CREATE TABLE notes (id INTEGER PRIMARY KEY, body TEXT UNIQUE); -- the first";
        String second =
                "ALTER TABLE notes ADD done_at; CREATE TABLE log (note REFERENCES notes DEFERRABLE INITIALLY DEFERRED);"
                        + " CREATE TRIGGER t AFTER INSERT ON notes BEGIN INSERT INTO log VALUES (new.id); END;";
        String insert = "INSERT INTO notes (body) VALUES (?)";
        try (Hosted host = new Hosted(engine, mode)) {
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
}
