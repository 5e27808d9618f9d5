package dev.rivetenvoy.sqlite.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What bounds memory, disk and time, and what a user sees of that. */
class LimitsTest extends Hosts {
    @Test
    void aFullDatabaseSaysSoAndStaysUsable() {
        StoredActor actor = actorWithRows(host(new LocalDatabases.Limits(4, 512, 1000), settings -> settings), 10);
        assertThat(failureOf(() -> actor.write(StoredActor.fill(3000, 1000))))
                .hasMessage("The database is full: the limit is 2 MiB");
        actor.write("DELETE FROM t WHERE id = 1");
        assertThat(actor.value("SELECT count(*) FROM t")).isEqualTo(9L);
        assertThat(actorWithRows(host(), 1).value("PRAGMA max_page_count")).isEqualTo((10L << 30) / 4096);
    }

    /** Without the bound, SQLite would hold 8 GB of changed pages in native memory. */
    @Test
    void aTransactionFailsAsSoonAsItIsTooLarge() {
        StoredActor actor = actorWithRows(host(), 10);
        assertThat(failureOf(() -> actor.write(StoredActor.fill(8000, 1_000_000).replace("random", "zero"))))
                .hasMessageContaining("The transaction is too large");
        assertThat(actor.value("SELECT count(*) FROM t")).isEqualTo(10L);
    }

    @Test
    void aLargeSortSpillsIntoTheFolderAndLeavesNothing() throws IOException {
        StoredActor actor = actorWithRows(host(), 10_000);
        FileTime before = FileTime.fromMillis(1_000_000_000_000L);
        Files.setLastModifiedTime(folder, before);
        assertThat(actor.run("SELECT id FROM t ORDER BY body").rows()).hasSize(10_000);
        assertThat(Files.getLastModifiedTime(folder)).isGreaterThan(before);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFolderThatCannotBeUsedIsNamed() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        LocalDatabases host = host(LocalDatabases.Limits.standard(), settings -> settings.sqlFolder(file));
        assertThat(failureOf(() -> actorWithRows(host, 1))).hasMessageContaining("sqlFolder " + file);
    }

    @Test
    void aConnectionThatWasClosedForRoomForgetsNothing() {
        LocalDatabases host = host(new LocalDatabases.Limits(2, 100_000, 1000), settings -> settings);
        StoredActor actor = new StoredActor().startOn(host);
        actor.write("CREATE TABLE readings (temp REAL)", "INSERT INTO readings VALUES (1), (2), (3)");
        actor.write("DELETE FROM readings WHERE temp < 3");
        actor.run("PRAGMA recursive_triggers=ON");
        actor.backend.setForeignKeys(false);
        StoredActor withTemporary = actorWithRows(host, 1);
        withTemporary.write("CREATE TABLE temp.notes AS SELECT 7");

        for (int i = 0; i < 5; i++) {
            actorWithRows(host, 1);
            assertThat(host.openConnections()).isEqualTo(2);
        }
        assertThat(withTemporary.value("SELECT * FROM notes")).isEqualTo(7L);
        assertThat(actor.run("SELECT last_insert_rowid(), changes(), total_changes(), *"
                                + " FROM pragma_recursive_triggers, pragma_foreign_keys")
                        .rows())
                .containsExactly(List.of(3L, 2L, 5L, 1L, 0L));
        actor.run("DELETE FROM readings WHERE 0");
        assertThat(actor.value("SELECT changes()")).isEqualTo(0L);
    }

    @Test
    void aStatementThatNeverEndsIsStopped() {
        StoredActor actor = new StoredActor()
                .startOn(host(
                        LocalDatabases.Limits.standard(), settings -> settings.storageTimeout(Duration.ofMillis(50))));
        assertThat(failureOf(
                                () -> actor.run(
                                        "SELECT (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n)"))
                        .code())
                .isEqualTo("storage.timeout");
    }

    /** These never get past the client's parser. The authorizer is the second line of defence. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "PRAGMA journal_mode=OFF",
                "PRAGMA temp_store=MEMORY",
                "ATTACH ':memory:' AS other",
                "ATTACH ':mem' || 'ory:' AS other"
            })
    void sqlCannotGetAroundTheFileSystem(String sql) {
        assertThat(failureOf(() -> actorWithRows(host(), 1).run(sql))).hasMessageContaining("not authorized");
    }
}
