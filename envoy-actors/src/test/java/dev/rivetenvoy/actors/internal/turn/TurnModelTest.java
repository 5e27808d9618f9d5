package dev.rivetenvoy.actors.internal.turn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.actors.internal.state.Fields;
import dev.rivetenvoy.actors.internal.store.FakeStorage;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs random turns beside plain collections, with saves that land at any moment, evictions, rollbacks and crashes. */
class TurnModelTest {
    private static final Contracts CONTRACTS = new Contracts(null);

    private record Contents(String value, List<String> list, Map<String, String> map, NavigableMap<String, String> kv) {
        Contents copy() {
            return new Contents(value, new ArrayList<>(list), new TreeMap<>(map), new TreeMap<>(kv));
        }
    }

    private final FakeStorage storage = new FakeStorage();

    /** What each turn left, since the last that was acknowledged. */
    private final List<Contents> possible = new ArrayList<>();

    private Random random;
    private Contents model = new Contents("", List.of(), Map.of(), new TreeMap<>()).copy();
    private Turn turn;
    private State<String> value;
    private List<String> list;
    private Map<String, String> map;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 10));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCrashLeavesWholeTurnsAndAllThatWereAcknowledged(int seed) {
        random = new Random(seed);
        storage.duringRead = () -> storage.run(random.nextInt(3));
        possible.add(model.copy());
        restart();
        for (int i = 0; i < 120; i++) {
            runTurn();
            storage.run(random.nextInt(4));
            if (random.nextInt(12) == 0) {
                restart();
            }
        }
        storage.runAll();
        assertThat(possible).hasSize(1);
        restart();
    }

    private void runTurn() {
        Contents before = model.copy();
        try {
            turn.runStep(() -> {
                for (int steps = 1 + random.nextInt(5); steps > 0; steps--) {
                    step();
                }
                if (random.nextInt(6) == 0) {
                    throw new ArithmeticException();
                }
                Contents after = model.copy();
                possible.add(after);
                turn.hold(() -> acknowledge(after), 0);
            });
        } catch (ArithmeticException rolledBack) {
            model = before;
        }
        if (random.nextInt(4) == 0) {
            assertThat(turn.run(this::contents).equals(model)).isTrue();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two turns may leave equal contents.
    private void acknowledge(Contents contents) {
        while (possible.get(0) != contents) {
            possible.remove(0);
        }
    }

    private void step() {
        Kv kv = turn.kv();
        String key = "k" + random.nextInt(300);
        int at = random.nextInt(list.size() + 1);
        int end = Math.min(list.size(), at + random.nextInt(300));
        switch (random.nextInt(14)) {
            case 0 -> {
                model = new Contents(text(), model.list, model.map, model.kv);
                value.set(model.value);
            }
            case 1, 2 -> {
                String item = text();
                onLists(each -> each.add(item));
            }
            case 3 -> {
                List<String> items = Stream.generate(() -> "i" + random.nextInt(1000))
                        .limit(random.nextInt(400))
                        .toList();
                onLists(each -> each.addAll(at, items));
            }
            case 4 -> onLists(each -> each.subList(at, end).clear());
            case 5 -> onLists(each -> each.removeIf(item -> item.endsWith("7")));
            case 6 -> {
                String item = text();
                assertThat(Objects.equals(map.put(key, item), model.map.put(key, item)))
                        .isTrue();
            }
            case 7 -> {
                Map<String, String> entries = new TreeMap<>();
                random.ints(200, 0, 300).forEach(number -> entries.put("k" + number, key));
                map.putAll(entries);
                model.map.putAll(entries);
            }
            case 8 -> {
                String prefix = key.substring(0, random.nextInt(4) == 0 ? 0 : 2);
                Stream.of(map, model.map).forEach(each -> {
                    if (prefix.isEmpty()) {
                        each.clear();
                    } else {
                        each.keySet().removeIf(found -> found.startsWith(prefix));
                    }
                });
            }
            case 9, 10 ->
                random.ints(1 + random.nextInt(2) * 150, 0, 300).forEach(number -> {
                    String content = number % 5 == 0 ? "" : key;
                    kv.put("k" + number, content);
                    model.kv.put("k" + number, content);
                });
            case 11 -> {
                kv.delete(key);
                model.kv.remove(key);
                assertThat(kv.get(key)).isEmpty();
            }
            case 12 -> {
                kv.deleteRange(KvRange.between(key, "k5"));
                model.kv.keySet().removeIf(found -> found.compareTo(key) >= 0 && found.compareTo("k5") < 0);
            }
            default -> {
                int limit = 1 + random.nextInt(20);
                assertThat(kv.page(KvRange.between("", key).reverse(), limit).entries())
                        .extracting(KvEntry::keyString)
                        .isEqualTo(model.kv.headMap(key, false).descendingKeySet().stream()
                                .limit(limit)
                                .toList());
                assertThat(kv.getString(key)).isEqualTo(Optional.ofNullable(model.kv.get(key)));
            }
        }
    }

    private void onLists(Consumer<List<String>> change) {
        change.accept(list);
        change.accept(model.list);
    }

    private String text() {
        int length = random.nextInt(25) == 0 ? 300_000 : random.nextInt(4) == 0 ? 2000 : 10;
        return "x".repeat(random.nextInt(length)) + random.nextInt(1000);
    }

    private void restart() {
        while (true) {
            // A recovery can be killed too.
            storage.killAfter(random.nextBoolean() ? random.nextInt(4) : Integer.MAX_VALUE);
            try {
                turn = new Turn(storage.start(random.nextBoolean() ? 20_000 : 1 << 30));
                break;
            } catch (FakeStorage.Killed killed) {
                storage.killAfter(0);
            }
        }
        storage.killAfter(Integer.MAX_VALUE);
        Fields fields = new Fields(turn.data(), CONTRACTS.storage(), () -> 0);
        value = fields.value("value", String.class, "");
        list = fields.list("list", String.class);
        map = fields.map("map", String.class);
        model = turn.run(this::contents);
        assertThat(possible.contains(model)).isTrue();
        possible.clear();
        possible.add(model.copy());
    }

    private Contents contents() {
        NavigableMap<String, String> kv = new TreeMap<>();
        turn.kv().scan(KvRange.all()).forEach(entry -> kv.put(entry.keyString(), entry.valueString()));
        Contents found = new Contents(value.get(), list, map, kv).copy();
        assertThat(map.size()).isEqualTo(found.map.size());
        return found;
    }
}
