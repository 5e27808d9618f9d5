package dev.rivetenvoy.actors.internal.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.actors.internal.store.FakeStorage;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.actors.internal.wire.CallAnswer;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StoredReceiptsTest {
    private static final int KEPT_MS = 1000;

    private final FakeStorage storage = new FakeStorage();
    private final Turn turn = new Turn(storage.start(1 << 30));
    private StoredReceipts receipts = new StoredReceipts(turn.data(), 1, Duration.ofMillis(KEPT_MS), 2000);

    @Test
    void aSteadyCallerCostsOneWriteACallAndNoFurtherKey() {
        put("slot", 0, "first");
        int keys = storage.keys.size();
        int writes = storage.writes;
        int reads = storage.reads;
        IntStream.rangeClosed(1, 50).forEach(call -> put("slot", (long) call * KEPT_MS, call));
        assertThat(storage.keys).hasSize(keys);
        assertThat(storage.writes - writes).isEqualTo(50);
        assertThat(storage.reads).isEqualTo(reads);
        assertThat(receipts.get("slot").answer().result()).isEqualTo(50L);
    }

    @Test
    void oldReceiptsGoAndOneThatIsStillWrittenStays() {
        for (int nowMs = 0; nowMs < 10 * KEPT_MS; nowMs += 10) {
            put("caller " + nowMs, nowMs, "x");
            if (nowMs % 500 == 0) {
                put("steady", nowMs, "x");
            }
            assertThat(receipts.get("steady")).isNotNull();
            assertThat(receipts.get("caller " + Math.max(0, nowMs - KEPT_MS + 10)))
                    .isNotNull();
            assertThat(receipts.mayHaveForgotten(nowMs)).isFalse();
        }
        assertThat(receipts.get("caller " + 8 * KEPT_MS)).isNull();
    }

    @Test
    void aFullQueueDropsItsOldestAndSaysSo() {
        receipts = new StoredReceipts(turn.data(), 1, Duration.ofMillis(KEPT_MS), 100);
        IntStream.range(0, 300).forEach(call -> put("key " + call, call, "x"));
        assertThat(IntStream.range(0, 300).filter(call -> receipts.get("key " + call) != null))
                .isEqualTo(IntStream.range(200, 300).boxed().toList());
        assertThat(receipts.mayHaveForgotten(300)).isTrue();
        assertThat(receipts.mayHaveForgotten(200 + KEPT_MS)).isFalse();
    }

    @Test
    void aShortAnswerLeavesNothingOfALongOne() {
        put("slot", 0, "x");
        int keys = storage.keys.size();
        put("slot", 1, "y".repeat(400_000));
        Turn next = new Turn(storage.start(1 << 30));
        StoredReceipts woken = new StoredReceipts(next.data(), 1, Duration.ofMillis(KEPT_MS), 2000);
        assertThat(woken.get("slot").answer().result()).isEqualTo("y".repeat(400_000));
        next.runStep(() -> woken.put("slot", new Receipt(2, 2, new byte[0], CallAnswer.of("z"))));
        storage.runAll();
        assertThat(storage.keys.values().stream().filter(value -> value.length > 0))
                .hasSize(keys);
    }

    private void put(String name, long nowMs, Object result) {
        Object tree = result instanceof Integer number ? (Object) number.longValue() : result;
        turn.runStep(() -> receipts.put(name, new Receipt(nowMs, nowMs, new byte[0], CallAnswer.of(tree))));
        storage.runAll();
    }
}
