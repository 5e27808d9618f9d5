package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType.SqlMode;
import dev.rivetenvoy.client.Step;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.spi.TurnSql;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlStatement;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Hosted;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A turn as one SQL transaction, with this test as the layer that commits it. */
class TurnSqlTest implements TurnSql.Turns {
    private static final String EVERYWHERE = "everywhere";
    private static final String INSERT = "INSERT INTO t VALUES (?)";

    private final List<RuntimeException> losses = new ArrayList<>();
    private Hosted host;
    private ActorContext context;
    private TurnSql turns;
    private Sql sql;

    static Stream<Arguments> everywhere() {
        return Engines.both().stream()
                .flatMap(engine -> Stream.of(SqlMode.REMOTE, SqlMode.LOCAL).map(mode -> Arguments.of(engine, mode)));
    }

    private void start(LocalEngine engine, SqlMode mode) {
        host = new Hosted(engine, mode);
        context = host.context();
        turns = ActorRuntime.of(context).turnSql(this);
        sql = turns.sql();
        sql.execute("CREATE TABLE t (n UNIQUE)");
    }

    @AfterEach
    void close() {
        host.close();
    }

    @Override
    public <T> T inTurn(Supplier<T> call) {
        List<T> result = new ArrayList<>();
        if (context.holdsTurn()) {
            return call.get();
        }
        turn(() -> result.add(call.get()));
        return result.get(0);
    }

    @Override
    public void failed(RuntimeException cause) {
        losses.add(cause);
    }

    private <E extends Exception> void turn(Step<E> step) throws E {
        context.runInTurn(() -> {
            try {
                step.run();
                turns.commit();
            } finally {
                turns.rollback();
            }
        });
    }

    private List<Long> durableRows() {
        turns.takeCommits().send().join();
        host.replaceHost();
        return host.sql().query(Long.class, "SELECT n FROM t ORDER BY n");
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(EVERYWHERE)
    void whatFailsInsideATurnUndoesOnlyItself(LocalEngine engine, SqlMode mode) {
        start(engine, mode);
        turn(() -> {
            sql.execute("SELECT * FROM t");
            assertThat(turns.hasChanges()).isFalse();
            assertThatThrownBy(() -> sql.execute("INSERT OR ROLLBACK INTO t VALUES (9), (9)"))
                    .hasMessageContaining("UNIQUE");
            sql.execute(INSERT, 1);
            assertThat(turns.hasChanges()).isTrue();
            assertThatThrownBy(() -> sql.execute("INSERT OR FAIL INTO t VALUES (9), (1)"))
                    .hasMessageContaining("UNIQUE");
            assertThatThrownBy(() -> sql.batch(List.of(SqlStatement.of(INSERT, 9), SqlStatement.of(INSERT, 1))))
                    .hasMessageContaining("UNIQUE");
            sql.batch(List.of(SqlStatement.of(INSERT, 2), SqlStatement.of(INSERT, 3)));
            assertThatThrownBy(() -> sql.runInTransaction(() -> {
                        sql.execute(INSERT, 9);
                        turns.commit();
                    }))
                    .hasMessageContaining("cannot commit inside sql.transaction");
            sql.runInTransaction(() -> sql.execute(INSERT, 4));
            sql.begin();
            sql.execute("SELECT * FROM t");
        });
        assertThatThrownBy(() -> turn(() -> {
                    sql.execute(INSERT, 8);
                    sql.begin();
                    sql.execute(INSERT, 9);
                }))
                .hasMessageContaining("left open");
        assertThatThrownBy(() -> turn(() -> {
                    sql.runInTransaction(() -> sql.execute(INSERT, 9));
                    throw new IOException("the action failed");
                }))
                .hasMessage("the action failed");
        assertThatThrownBy(() -> sql.runInTransaction(() -> {
                    sql.execute(INSERT, 9);
                    throw new IOException("with no turn");
                }))
                .isInstanceOf(IOException.class);
        assertThat(losses).isEmpty();
        assertThat(turns.unshippedBytes() == 0).isEqualTo(turns.commitIsDurable());
        assertThat(durableRows()).containsExactly(1L, 2L, 3L, 4L);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(EVERYWHERE)
    void aTurnWhoseTransactionIsLostCannotCommit(LocalEngine engine, SqlMode mode) {
        start(engine, mode);
        assertThatThrownBy(() -> turn(() -> {
                    sql.execute(INSERT, 1);
                    assertThatThrownBy(() -> sql.execute("INSERT OR ROLLBACK INTO t VALUES (1)"))
                            .hasMessageContaining("UNIQUE");
                    assertThatThrownBy(() -> sql.execute(INSERT, 2)).hasMessageContaining("rolled back");
                }))
                .hasMessageContaining("rolled back");
        assertThat(losses).hasSize(1);
        sql.execute("CREATE TABLE child (n REFERENCES t (n) DEFERRABLE INITIALLY DEFERRED)");
        assertThatThrownBy(() -> turn(() -> sql.script("INSERT INTO t VALUES (3); INSERT INTO child VALUES (4)")))
                .hasMessageContaining("FOREIGN KEY");
        sql.execute(INSERT, 5);
        assertThat(durableRows()).containsExactly(5L);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(EVERYWHERE)
    void theLibrarysTablesAreClosedAndItsWritesUnseen(LocalEngine engine, SqlMode mode) {
        start(engine, mode);
        turn(() -> {
            sql.execute("INSERT INTO t VALUES (1), (2), (3)");
            turns.executeOwn("CREATE TABLE _envoy_notes (k PRIMARY KEY) WITHOUT ROWID");
            turns.executeOwn("INSERT INTO _envoy_notes VALUES (?)", 1);
        });
        var counts = sql.execute("SELECT last_insert_rowid(), changes(), k FROM _envoy_notes");
        assertThat(counts.rows()).containsExactly(List.of(3L, 3L, 1L));
        assertThat(counts.columns()).contains("changes()");
        assertThatThrownBy(() -> sql.execute("DELETE FROM _envoy_notes")).hasMessageContaining("the library's");
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(EVERYWHERE)
    void whatNeedsNoTransactionWorksInAnUntouchedTurn(LocalEngine engine, SqlMode mode) {
        start(engine, mode);
        turn(() -> {
            sql.execute("VACUUM");
            sql.migrate(Rebuild.SCHEMA, Rebuild.STANDARD, "INSERT INTO t VALUES (1)");
            Rebuild.assertDone(sql);
            assertThatThrownBy(() -> sql.execute("VACUUM")).hasMessageContaining("context.commit()");
        });
        assertThatThrownBy(() -> turn(() -> {
                    sql.execute("PRAGMA foreign_keys=OFF");
                    sql.execute("nonsense");
                }))
                .hasMessageContaining("nonsense");
        assertThat(sql.query(Long.class, "PRAGMA foreign_keys")).containsExactly(1L);
        assertThat(durableRows()).containsExactly(1L);
    }

    @Test
    void jdbcIsPartOfTheTurn(@TempDir Path scripts) throws Exception {
        start(Engines.v3(), SqlMode.AUTO);
        turn(() -> {
            Rebuild.throughFlyway(sql, scripts, Rebuild.STANDARD);
            Rebuild.assertDone(sql);
        });
        try (Connection connection = sql.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("INSERT INTO t VALUES (1)");
            connection.setAutoCommit(false);
            assertThatThrownBy(() -> statement.execute("INSERT INTO t VALUES (9)"))
                    .hasMessageContaining("context.inTurn");
            turn(() -> {
                statement.execute("INSERT INTO t VALUES (2)");
                connection.commit();
            });
            assertThatThrownBy(() -> turn(() -> statement.execute("INSERT INTO t VALUES (9)")))
                    .hasMessageContaining("left open");
            assertThatThrownBy(connection::commit).hasMessageContaining("rolled back when its turn ended");
        }
        assertThat(durableRows()).containsExactly(1L, 2L);
    }
}
