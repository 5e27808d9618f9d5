package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.client.ActorType.SqlMode;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Hosted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jooq.DSLContext;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class JdbcTest {
    public record Pet(long id, String name, Instant born) {}

    private final Hosted host = new Hosted(Engines.v3(), SqlMode.AUTO);

    @AfterEach
    void close() {
        host.close();
    }

    /** Reads on another host, so only what the engine has is seen. */
    private List<String> durableNames() {
        host.replaceHost();
        return host.sql().query(String.class, "SELECT name FROM pets ORDER BY id");
    }

    @Test
    void jdbi() {
        Jdbi jdbi = Jdbi.create(host.sql().dataSource());
        Instant born = Instant.parse("2020-02-03T04:05:06.789Z");
        jdbi.useHandle(handle -> {
            handle.execute("CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT UNIQUE, born)");
            assertThat(handle.createUpdate("INSERT INTO pets (name, born) VALUES (:name, :born)")
                            .bind("name", "Rex")
                            .bind("born", born)
                            .executeAndReturnGeneratedKeys("id")
                            .mapTo(Long.class)
                            .one())
                    .isOne();
            assertThat(handle.prepareBatch("INSERT INTO pets (name) VALUES (?)")
                            .add("Tom")
                            .add("Kit")
                            .execute())
                    .containsExactly(1, 1);
            assertThat(handle.createQuery("SELECT * FROM pets ORDER BY id")
                            .map(ConstructorMapper.of(Pet.class))
                            .list())
                    .startsWith(new Pet(1, "Rex", born), new Pet(2, "Tom", null));
        });
        assertThatThrownBy(() -> jdbi.useTransaction(handle -> {
                    handle.execute("DELETE FROM pets WHERE id = 1");
                    handle.execute("INSERT INTO pets (name) VALUES ('Tom')");
                }))
                .hasCauseInstanceOf(SQLIntegrityConstraintViolationException.class);
        assertThat(durableNames()).containsExactly("Rex", "Tom", "Kit");
    }

    @Test
    void jooq() {
        DSLContext db = DSL.using(host.sql().dataSource(), SQLDialect.SQLITE);
        var pets = DSL.table(DSL.name("pets"));
        var id = DSL.field(DSL.name("id"), SQLDataType.BIGINT.identity(true));
        var name = DSL.field(DSL.name("name"), SQLDataType.VARCHAR);
        db.createTable(pets).columns(id, name).execute();
        db.transaction(outer -> {
            assertThat(outer.dsl()
                            .insertInto(pets)
                            .set(name, "Rex")
                            .returningResult(id)
                            .fetchSingle()
                            .value1())
                    .isOne();
            assertThatThrownBy(() -> outer.dsl().transaction(inner -> {
                        inner.dsl().insertInto(pets).set(name, "undone").execute();
                        throw new IllegalStateException();
                    }))
                    .isInstanceOf(IllegalStateException.class);
        });
        assertThat(db.fetch("SELECT id, name, 1 << 40 FROM pets").get(0).intoList())
                .containsExactly(1L, "Rex", 1L << 40);
        assertThat(db.meta().getTables("pets").get(0).fields()).hasSize(2);
        assertThat(durableNames()).containsExactly("Rex");
    }

    @Test
    void flyway(@TempDir Path scripts) throws IOException {
        Files.writeString(
                scripts.resolve("V1__pets.sql"),
                "CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT);\nINSERT INTO pets (name) VALUES ('Rex');");
        Supplier<Flyway> flyway = () -> Flyway.configure()
                .dataSource(host.sql().dataSource())
                .locations("filesystem:" + scripts)
                .load();
        assertThat(flyway.get().migrate().migrationsExecuted).isOne();
        host.sleep();
        Files.writeString(scripts.resolve("V2__more.sql"), "INSERT INTO pets (name) VALUES ('Tom');");
        Files.writeString(scripts.resolve("V3__broken.sql"), "INSERT INTO pets (name) VALUES ('undone');\nnonsense;");
        assertThatThrownBy(flyway.get()::migrate).hasMessageContaining("nonsense");
        assertThat(flyway.get().info().current().getVersion()).hasToString("2");
        assertThat(durableNames()).containsExactly("Rex", "Tom");
    }

    @Test
    void flywayRebuildsATable(@TempDir Path scripts) throws IOException {
        Rebuild.throughFlyway(host.sql(), scripts, Rebuild.STANDARD);
        Rebuild.assertDone(host.sql());
    }

    @Test
    void flywayFailsARebuildThatLosesAParent(@TempDir Path scripts) {
        assertThatThrownBy(() -> Rebuild.throughFlyway(host.sql(), scripts, Rebuild.LOSING_A_PARENT))
                .hasMessageContaining("without its parent");
    }

    @Test
    void aQueryTimeoutAndACancelStopAStatement() throws SQLException {
        String endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n";
        try (Connection connection = host.sql().dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.executeQuery(endless)).isInstanceOf(SQLTimeoutException.class);
            statement.setQueryTimeout(0);
            FutureTask<Boolean> running = new FutureTask<>(() -> statement.execute(endless));
            new Thread(running).start();
            await().until(() -> {
                statement.cancel();
                return running.isDone();
            });
            assertThatThrownBy(running::get).hasMessageContaining("was interrupted");
            assertThat(statement.execute("SELECT 1")).isTrue();
        }
    }

    @Test
    void aRowIsDurableBeforeItIsSeenAndAnUncommittedOneNever() throws SQLException {
        try (Connection connection = host.sql().dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(
                    "CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT); CREATE INDEX i ON pets (name)");
            assertThat(statement
                            .executeQuery("INSERT INTO pets (name) VALUES ('Rex'), ('Tom') RETURNING id")
                            .next())
                    .isTrue();
            assertThatThrownBy(() -> statement.executeUpdate("backup to elsewhere.db"))
                    .hasMessageContaining("BACKUP is not allowed");
            connection.setAutoCommit(false);
            statement.executeQuery("SELECT 1").close();
            try (Connection second = host.sql().dataSource().getConnection()) {
                assertThatThrownBy(() -> second.createStatement().executeUpdate("DELETE FROM pets"))
                        .hasMessageContaining("Another connection");
            }
            connection.rollback();
            host.context().runInTurn(() -> statement.executeUpdate("DELETE FROM pets"));
            assertThatThrownBy(() -> statement.executeUpdate("DELETE FROM pets"))
                    .hasMessageContaining("rolled back when its turn ended");
        }
        assertThat(durableNames()).containsExactly("Rex", "Tom");
    }
}
