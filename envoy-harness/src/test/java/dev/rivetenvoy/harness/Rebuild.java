package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.flywaydb.core.Flyway;

/** SQLite's recipe for changing a table that others refer to. */
final class Rebuild {
    static final String SCHEMA = """
            CREATE TABLE shelves (id INTEGER PRIMARY KEY, label TEXT);
            CREATE TABLE books (shelf INTEGER REFERENCES shelves ON DELETE CASCADE);
            INSERT INTO shelves VALUES (1, 'top'), (2, NULL);
            INSERT INTO books VALUES (1), (1), (2);
            """;

    static final String STANDARD = """
            PRAGMA foreign_keys=OFF;
            BEGIN TRANSACTION;
            CREATE TABLE rebuilt (id INTEGER PRIMARY KEY, label TEXT NOT NULL);
            INSERT INTO rebuilt SELECT id, ifnull(label, '') FROM shelves;
            DROP TABLE shelves;
            ALTER TABLE rebuilt RENAME TO shelves;
            COMMIT;
            PRAGMA foreign_keys=ON;
            """;

    static final String LOSING_A_PARENT = STANDARD.replace("FROM shelves", "FROM shelves WHERE label IS NOT NULL");

    private Rebuild() {}

    static void throughFlyway(Sql sql, Path scripts, String rebuild) throws IOException {
        Files.writeString(scripts.resolve("V1__schema.sql"), SCHEMA);
        // Flyway's parser takes BEGIN for the start of a block.
        Files.writeString(scripts.resolve("V2__rebuild.sql"), rebuild.replaceAll("BEGIN TRANSACTION;|COMMIT;", ""));
        Flyway.configure()
                .dataSource(sql.dataSource())
                .locations("filesystem:" + scripts)
                .mixed(true)
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load()
                .migrate();
    }

    /** Checks that the children are all there, and that foreign keys are on again. */
    static void assertDone(Sql sql) {
        assertThat(sql.query(String.class, "SELECT label FROM books JOIN shelves ON id = shelf"))
                .containsExactly("top", "top", "");
        sql.execute("DELETE FROM shelves WHERE id = 1");
        assertThat(sql.query(Long.class, "SELECT shelf FROM books")).containsExactly(2L);
    }
}
