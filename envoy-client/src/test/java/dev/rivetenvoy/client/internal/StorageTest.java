package dev.rivetenvoy.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.KvRequest;
import dev.rivetenvoy.protocol.KvResponse;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StorageTest {
    private ActorContext context;
    private final Rig rig = Rig.running(given -> {
        context = given;
        return new ActorCallbacks() {};
    });

    @AfterEach
    void close() {
        rig.close();
    }

    private CompletableFuture<Void> put(String key) {
        CompletableFuture<Void> put = context.kv().async().putAll(List.of(KvEntry.of(key, "v")));
        rig.settle();
        return put;
    }

    private CompletableFuture<Void> inTurn(Task task) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        context.post(() -> {
            try {
                task.run();
                done.complete(null);
            } catch (RuntimeException failure) {
                done.completeExceptionally(failure);
            }
        });
        rig.settle();
        return done;
    }

    private List<String> keysSent() {
        return rig.heard(ToRivet.Kv.class).stream()
                .filter(kv -> kv.request() instanceof KvRequest.Put)
                .map(kv -> new String(((KvRequest.Put) kv.request()).keys().get(0), UTF_8).substring(1))
                .toList();
    }

    private List<String> sqlSent() {
        return rig.heard(ToRivet.Sqlite.class).stream()
                .map(sql -> sql.request() instanceof SqliteRequest.Execute one
                        ? one.statement().sql()
                        : "a batch")
                .toList();
    }

    private void reply(int fromLast, KvResponse response) {
        List<ToRivet.Kv> sent = rig.heard(ToRivet.Kv.class);
        rig.deliver(new ToEnvoy.Kv(sent.get(sent.size() - 1 - fromLast).requestId(), response));
    }

    private static void assertFails(CompletableFuture<?> call, Outcome outcome, String code) {
        assertThat(call).isCompletedExceptionally();
        assertThatThrownBy(call::join)
                .cause()
                .isInstanceOfSatisfying(
                        StorageException.class,
                        failure -> assertThat(failure.outcome() + " " + failure.code())
                                .isEqualTo(outcome + " " + code));
    }

    @Test
    void aCutFailsASentWriteResendsAReadAndHoldsTheRestInOrder() {
        rig.answersStorage = false;
        CompletableFuture<Void> sent = put("sent");
        CompletableFuture<?> read = context.kv().async().getAll(List.of(new byte[1]));
        rig.settle();
        rig.cut();
        assertFails(sent, Outcome.UNKNOWN, "storage.connection_lost");
        List<CompletableFuture<Void>> held = List.of(put("b"), put("a"), put("c"));
        rig.answersStorage = true;
        rig.awaitDial();
        rig.accept();
        assertThat(keysSent()).containsExactly("sent", "b", "a", "c");
        assertThat(read).isCompleted();
        assertThat(held).allSatisfy(call -> assertThat(call).isCompleted());
    }

    @Test
    void aCallWhoseDeadlinePassedInTheQueueIsNeverSent() {
        rig.answersStorage = false;
        List<CompletableFuture<Void>> calls =
                IntStream.range(0, 65).mapToObj(i -> put("k" + i)).toList();
        rig.pass(30_000);
        assertThat(keysSent()).hasSize(64);
        assertFails(calls.get(63), Outcome.UNKNOWN, "storage.timeout");
        assertFails(calls.get(64), Outcome.NEVER_SENT, "storage.timeout");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void aLongScanGivesEveryKeyOnceHoweverTheKeysAreSpread(int seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 6000; i++) {
            byte[] key = switch (seed) {
                case 1 -> ("k" + i).getBytes(UTF_8);
                case 2 -> ByteBuffer.allocate(4).putInt(i < 3000 ? i : -i).array();
                default ->
                    BigInteger.valueOf(random.nextLong() >> random.nextInt(56)).toByteArray();
            };
            rig.store.kv.put(
                    ByteBuffer.allocate(1 + key.length).put((byte) 4).put(key).array(), key);
        }
        List<byte[]> scanned = new ArrayList<>();
        List<byte[]> listed = new ArrayList<>();
        assertThat(inTurn(() -> {
                    context.kv().scan(KvRange.all()).forEach(entry -> scanned.add(entry.key()));
                    context.kv().list(KvRange.all()).forEach(entry -> listed.add(entry.key()));
                }))
                .isCompleted();
        assertThat(Stream.of(scanned, listed))
                .allMatch(keys ->
                        Arrays.deepEquals(keys.toArray(), rig.store.kv.values().toArray()));
    }

    @Test
    void aReplyOfTheWrongKindIsNoSuccess() {
        rig.answersStorage = false;
        CompletableFuture<Void> call = put("k");
        reply(0, new KvResponse.Deleted());
        assertFails(call, Outcome.UNKNOWN, "storage.wrong_reply");
    }

    @Test
    void overloadIsRetriedOnlyIfThatKeepsTheOrder() {
        rig.answersStorage = false;
        CompletableFuture<Void> first = put("first");
        CompletableFuture<Void> last = put("last");
        KvResponse overloaded = new KvResponse.Failure("depot.overloaded: full (retry_after_ms=250)");
        reply(1, overloaded);
        reply(0, overloaded);
        assertFails(first, Outcome.REFUSED, "storage.overloaded");
        rig.answersStorage = true;
        rig.pass(249);
        assertThat(last).isNotDone();
        rig.pass(1);
        assertThat(last).isCompleted();
    }

    @Test
    void whatIsOverALimitFailsAloneAndUnsent() {
        rig.heard.clear();
        assertFails(put("k".repeat(Kv.MAX_KEY_BYTES + 1)), Outcome.NEVER_SENT, "storage.too_large");
        assertFails(
                inTurn(() -> context.kv().put("k", new byte[Kv.MAX_VALUE_BYTES + 1])),
                Outcome.NEVER_SENT,
                "storage.too_large");
        assertFails(
                inTurn(() -> context.sql().execute("INSERT INTO t VALUES (?)", (Object) new byte[16 << 20])),
                Outcome.NEVER_SENT,
                "storage.too_large");
        assertThat(rig.heard).isEmpty();
        assertThat(put("k".repeat(Kv.MAX_KEY_BYTES))).isCompleted();
    }

    @Test
    void anActorThatTheEngineDisownsIsAborted() {
        rig.answersStorage = false;
        CompletableFuture<Void> call = put("k");
        reply(0, new KvResponse.Failure("actor is not running on this envoy"));
        assertFails(call, Outcome.REFUSED, "storage.engine_error");
        assertThat(rig.stopped().ok()).isFalse();
    }

    @Test
    void aTransactionIsPinnedToItsConnection() {
        CompletableFuture<Boolean> reconnected = new CompletableFuture<>();
        CompletableFuture<Void> call = inTurn(() -> context.sql().runInTransaction(() -> {
            context.sql().execute("INSERT INTO t VALUES (?)", 1);
            context.await(reconnected);
            context.sql().execute("INSERT INTO t VALUES (?)", 2);
        }));
        rig.reconnect();
        reconnected.complete(true);
        rig.settle();
        assertFails(call, Outcome.NEVER_SENT, "storage.session_lost");
        assertThat(inTurn(() -> context.sql().execute("INSERT INTO t VALUES (?)", 3)))
                .isCompleted();
        assertThat(rig.store.rows).containsExactly(3L);
    }

    @Test
    void anUnansweredCommitIsUnknown() {
        CompletableFuture<Void> call = inTurn(() -> context.sql().runInTransaction(() -> {
            context.sql().execute("INSERT INTO t VALUES (?)", 1);
            rig.answersStorage = false;
        }));
        rig.cut();
        assertThat(sqlSent()).containsExactly("BEGIN", "INSERT INTO t VALUES (?)", "COMMIT");
        assertFails(call, Outcome.UNKNOWN, "storage.connection_lost");
    }

    @Test
    void aTransactionCannotGiveUpTheTurnOrOutliveIt() {
        assertThatThrownBy(inTurn(() -> context.sql().runInTransaction(() -> context.runOutsideTurn(() -> {})))::join)
                .hasMessageContaining("inside an SQL transaction");
        assertThat(inTurn(() -> {
                    context.sql().begin();
                    context.sql().execute("INSERT INTO t VALUES (?)", 1);
                }))
                .isCompleted();
        assertThat(inTurn(() -> context.sql().execute("INSERT INTO t VALUES (?)", 2)))
                .isCompleted();
        assertThat(rig.store.rows).containsExactly(2L);
    }

    @Test
    void anotherThreadWaitsForATransactionUpToTheDeadline() {
        context.background(() -> context.sql().runInTransaction(() -> context.await(new CompletableFuture<>())));
        rig.settle();
        CompletableFuture<Void> other = inTurn(() -> context.sql().execute("INSERT INTO t VALUES (?)", 1));
        rig.pass(30_000);
        assertFails(other, Outcome.NEVER_SENT, "storage.timeout");
        assertThat(sqlSent()).isEmpty();
    }
}
