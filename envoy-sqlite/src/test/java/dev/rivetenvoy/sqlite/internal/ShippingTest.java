package dev.rivetenvoy.sqlite.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.spi.TurnSql;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A commit in SQLite, and its way to the engine. */
class ShippingTest extends Hosts {
    private static final String COUNT = "SELECT count(*) FROM t";

    private final StorageException refusal =
            new StorageException(StorageException.Outcome.REFUSED, "storage.overloaded", "busy");

    @Test
    void severalCommitsShipAsOneWithoutTheOpenTransaction() {
        StoredActor actor = actorWithRows(host(), 1);
        actor.commits.clear();
        for (int i = 0; i < 20; i++) {
            actor.run(StoredActor.fill(1, 1000));
        }
        assertThat(actor.commits).isEmpty();
        assertThat(actor.backend.unshippedBytes()).isPositive();
        actor.backend.begin();
        actor.run("DELETE FROM t");
        actor.backend.takeCommits().send().join();
        assertThat(actor.commits).hasSize(1);
        assertThat(actor.backend.unshippedBytes()).isZero();
        assertThat(actor.startOn(host()).value(COUNT)).isEqualTo(21L);
    }

    @Test
    void aShipmentHoldsWhatItTookWhileLaterCommitsGoOn() {
        LocalDatabases host = host(new LocalDatabases.Limits(1, 100_000, 1000), settings -> settings);
        StoredActor actor = actorWithRows(host, 1);
        actor.run(StoredActor.fill(100, 1000));
        CompletableFuture<Void> answer = new CompletableFuture<>();
        actor.gate = () -> answer;
        CompletableFuture<Void> first = actor.backend.takeCommits().send();
        actor.run("DELETE FROM t WHERE id > 30");
        actorWithRows(host, 1); // Closes the other connection, and with it SQLite's own cache.
        assertThat(actor.value(COUNT)).isEqualTo(30L);
        assertThat(first).isNotDone();
        answer.complete(null);
        assertThat(first).isCompleted();
        assertThat(actor.value(COUNT)).isEqualTo(30L);
        assertThat(actor.startOn(host).value(COUNT)).isEqualTo(101L);
    }

    @Test
    void nothingShipsOnTopOfAFailedShipment() {
        StoredActor actor = actorWithRows(host(), 1);
        actor.run(StoredActor.fill(100, 1000));
        TurnSql.Shipment first = actor.backend.takeCommits();
        actor.run(StoredActor.fill(1, 1000));
        TurnSql.Shipment second = actor.backend.takeCommits();
        actor.gate = () -> CompletableFuture.failedFuture(refusal);
        assertThat(first.send()).isCompletedExceptionally();
        actor.gate = () -> CompletableFuture.completedFuture(null);
        assertThat(second.send()).isCompletedExceptionally();
        assertThat(actor.backend.takeCommits().send()).isCompletedExceptionally();
        assertThat(actor.startOn(host()).value(COUNT)).isEqualTo(1L);
    }

    @Test
    void aCommitThatTheEngineRefusedIsNotSeenAgain() {
        StoredActor actor = actorWithRows(host(), 1);
        actor.gate = () -> CompletableFuture.failedFuture(refusal);
        assertThat(failureOf(() -> actor.write("DELETE FROM t"))).isSameAs(refusal);
        actor.gate = () -> CompletableFuture.completedFuture(null);
        assertThat(actor.value(COUNT)).isEqualTo(1L);
    }

    @Test
    void aCommitThatTheHeapHasNoRoomForGoesThroughAFile() {
        LocalDatabases host = host(new LocalDatabases.Limits(1, 100_000, 10), settings -> settings);
        StoredActor actor = actorWithRows(host, 1000);
        actor.run("UPDATE t SET body = zeroblob(1000)");
        actor.run("DELETE FROM t WHERE id = 1");
        actorWithRows(host, 1);
        String zeros = "SELECT count(*) FROM t WHERE body = zeroblob(1000)";
        assertThat(actor.value(zeros)).isEqualTo(999L);
        actor.backend.makeDurable();
        assertThat(actor.startOn(host).value(zeros)).isEqualTo(999L);
        assertThat(actor.startOn(host()).value(zeros)).isEqualTo(999L);
        assertThat(folder).isEmptyDirectory();
    }
}
