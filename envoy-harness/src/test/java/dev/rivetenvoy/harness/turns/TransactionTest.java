package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.Schedule;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.turns.Workbench.Bench;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** All that a turn does is kept together or undone together. */
@RivetTest
class TransactionTest {
    private final List<String> delivered = new CopyOnWriteArrayList<>();
    private TestHost host;
    private Workbench<Journal> bench;

    @BeforeEach
    void start(TestHost given) {
        host = given;
        bench = new Workbench<>(host, Journal::new);
        bench.onJob = (journal, label) -> delivered.add(label);
        bench.run(journal -> journal.context().sql().execute("CREATE TABLE notes (label TEXT)"));
    }

    private static void writeEverywhere(Journal journal, String label) {
        Context context = journal.context();
        journal.lines().add(label);
        context.kv().put(label, "");
        context.sql().execute("INSERT INTO notes VALUES (?)", label);
        journal.scheduler().every(label, Duration.ofDays(1), self -> self.job("never"));
        context.send(Bench.class, "other", other -> other.job(label));
    }

    /** Messages arrive in order, so one that comes after a last turn's shows that no other is on its way. */
    private void assertStoredEverywhere(String... labels) {
        bench.run(journal -> journal.context().send(Bench.class, "other", other -> other.job("end")));
        Waits.until(host, () -> delivered.contains("end"));
        assertThat(delivered.subList(0, delivered.indexOf("end"))).containsExactly(labels);
        host.crash();
        bench.run(journal -> {
            Context context = journal.context();
            assertThat(journal.lines()).containsExactly(labels);
            assertThat(context.kv().scan(KvRange.all()).map(KvEntry::keyString)).containsExactlyInAnyOrder(labels);
            assertThat(context.sql().query(String.class, "SELECT label FROM notes"))
                    .containsExactly(labels);
            assertThat(context.schedules()).map(Schedule::id).containsExactlyInAnyOrder(labels);
        });
    }

    @Test
    void anExceptionUndoesEverything() {
        bench.run(journal -> writeEverywhere(journal, "before"));
        bench.runAndRollBack(journal -> {
            journal.context().kv().clear();
            journal.context().cancelSchedule("before");
            writeEverywhere(journal, "undone");
        });
        bench.run(journal -> writeEverywhere(journal, "after"));
        assertStoredEverywhere("before", "after");
    }

    @Test
    void aCommitOrGivingUpTheTurnKeepsWhatCameBefore() {
        bench.runAndRollBack(journal -> {
            writeEverywhere(journal, "committed");
            journal.context().commit();
            writeEverywhere(journal, "given up");
            journal.context().runOutsideTurn(() -> {});
            writeEverywhere(journal, "undone");
        });
        assertStoredEverywhere("committed", "given up");
    }

    @Test
    void aBackgroundTaskBeginsOnlyIfItsTurnIsKeptAndEndsWithItsHandle() {
        bench.runAndRollBack(journal -> journal.context().background(() -> delivered.add("from an undone turn")));
        Handle task = bench.read(journal -> journal.context().background(() -> {
            journal.context().runInTurn(() -> journal.lines().add("from the task"));
            delivered.add("running");
            assertThatThrownBy(Waits::untilInterrupted);
            delivered.add("interrupted");
        }));
        Waits.until(host, () -> delivered.contains("running"));
        task.close();
        Waits.until(host, () -> delivered.contains("interrupted"));
        assertThat(delivered).containsExactly("running", "interrupted");
        assertThat(bench.read(Journal::copy)).containsExactly("from the task");
    }
}
