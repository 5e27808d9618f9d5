package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rivetenvoy.actors.StateMap;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stored collections promise beyond the contracts of {@link List} and {@link Map}. */
@RivetTest
class CollectionsTest {
    private record Stored(List<String> list, StateMap<String> map) {}

    private static final List<String> LETTERS = List.of("a", "b", "c", "d");
    private static final Map<String, String> PAIRS = Map.of("a", "a", "b", "b", "c", "c", "d", "d");
    private static final String LONG_KEY = "k".repeat(769);

    private Workbench<Stored> bench;

    @BeforeEach
    void start(TestHost host) {
        bench = new Workbench<>(
                host,
                context -> new Stored(context.stateList("list", String.class), context.stateMap("map", String.class)));
    }

    /** Passes the letters before {@code c}. */
    private static String failAtC(String letter) {
        if (letter.equals("c")) {
            throw new IllegalStateException("On purpose");
        }
        return letter + "!";
    }

    private static Map<String, Consumer<Stored>> operationsThatFailHalfway() {
        Map<String, Consumer<Stored>> all = new LinkedHashMap<>();
        all.put("list.removeIf", it -> it.list.removeIf(item -> failAtC(item).equals("a!")));
        all.put("list.replaceAll", it -> it.list.replaceAll(CollectionsTest::failAtC));
        all.put("list.replaceAll with null", it -> it.list.replaceAll(item -> item.equals("c") ? null : "x"));
        all.put(
                "list.sort",
                it -> it.list.sort(
                        Comparator.comparing(CollectionsTest::failAtC).reversed()));
        all.put("list.addAll", it -> it.list.addAll(Arrays.asList("x", null)));
        all.put("list.addAll in the middle", it -> it.list.addAll(1, Arrays.asList("x", null)));
        all.put("list.add in the middle", it -> it.list.add(2, null));
        all.put("list.add out of range", it -> it.list.add(5, "x"));
        Set<String> picky = new TreeSet<>(Comparator.comparing(CollectionsTest::failAtC));
        picky.add("b");
        all.put("list.retainAll", it -> it.list.retainAll(picky));
        all.put("list.removeAll", it -> it.list.removeAll(picky));
        all.put("keySet.retainAll", it -> it.map.keySet().retainAll(picky));
        all.put(
                "subList.removeIf",
                it -> it.list.subList(1, 4).removeIf(item -> !failAtC(item).isEmpty()));
        all.put("subList.replaceAll", it -> it.list.subList(1, 4).replaceAll(CollectionsTest::failAtC));
        all.put("map.putAll", it -> it.map.putAll(new TreeMap<>(Map.of("a", "x", "e", "x", LONG_KEY, "x"))));
        all.put("map.replaceAll", it -> it.map.replaceAll((key, value) -> failAtC(value)));
        all.put("map.put with null", it -> it.map.put("e", null));
        all.put("map.merge", it -> it.map.merge("c", "x", (old, given) -> failAtC(old)));
        all.put(
                "keySet.removeIf",
                it -> it.map.keySet().removeIf(key -> !failAtC(key).isEmpty()));
        all.put(
                "values.removeIf",
                it -> it.map.values().removeIf(value -> !failAtC(value).isEmpty()));
        all.put(
                "entrySet.removeIf",
                it -> it.map
                        .entrySet()
                        .removeIf(entry -> !failAtC(entry.getKey()).isEmpty()));
        return all;
    }

    @Test
    void anOperationThatFailsChangesNothing() {
        bench.run(it -> {
            it.list.addAll(LETTERS);
            it.map.putAll(PAIRS);
        });
        operationsThatFailHalfway().forEach((name, operation) -> {
            Consumer<Stored> isUnchanged = it -> {
                assertThat(it.list).as(name).isEqualTo(LETTERS);
                assertThat(Map.copyOf(it.map)).as(name).isEqualTo(PAIRS);
                assertThat(it.map).as(name).hasSameSizeAs(PAIRS);
            };
            bench.run(it -> {
                assertThat(catchThrowable(() -> operation.accept(it))).as(name).isNotNull();
                isUnchanged.accept(it);
            });
            bench.run(isUnchanged);
        });
        bench.sleep();
        bench.run(it -> assertThat(List.of(it.list, it.map)).isEqualTo(List.of(LETTERS, PAIRS)));
    }

    @Test
    void aFailedOperationKeepsWhatTheTurnDidBeforeIt() {
        bench.run(it -> {
            it.list.addAll(LETTERS);
            it.map.putAll(PAIRS);
            operationsThatFailHalfway().values().forEach(operation -> assertThatThrownBy(() -> operation.accept(it)));
        });
        bench.sleep();
        bench.run(it -> assertThat(List.of(it.list, it.map)).isEqualTo(List.of(LETTERS, PAIRS)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKeyThatCannotBeStoredIsSimplyAbsent(boolean loneSurrogate) {
        String key = loneSurrogate ? "\uD800" : LONG_KEY;
        bench.run(it -> {
            it.map.put("?", "what a lone surrogate would be encoded as");
            assertThat(it.map.get(key)).isNull();
            assertThat(it.map.containsKey(key)).isFalse();
            assertThat(it.map.remove(key)).isNull();
            assertThat(it.map.keySet().remove(key)).isFalse();
            assertThat(it.map.computeIfPresent(key, (same, value) -> "x")).isNull();
            assertThat(it.map.withPrefix(key)).isEmpty();
            assertThatThrownBy(() -> it.map.put(key, "x")).hasMessageContaining("768 bytes");
            assertThat(it.map).containsOnlyKeys("?");
        });
    }

    /** The list grows to thousands of items of mixed sizes, so that its stored blocks split and merge. */
    @Test
    void aLongListAgreesWithAnArrayListThroughRollbacksAndWakes() {
        Random random = new Random(1);
        List<String> model = new ArrayList<>();
        for (int turn = 0; turn < 80; turn++) {
            long seed = random.nextLong();
            if (random.nextInt(5) == 0) {
                bench.runAndRollBack(it -> edit(it.list, new Random(seed)));
            } else {
                bench.run(it -> edit(it.list, new Random(seed)));
                edit(model, new Random(seed));
            }
            if (random.nextInt(8) == 0) {
                bench.sleep();
            }
            assertThat(bench.<Boolean>read(it -> model.equals(it.list)))
                    .as("after turn %d", turn)
                    .isTrue();
        }
    }

    private static void edit(List<String> list, Random random) {
        for (int left = 1 + random.nextInt(6); left > 0; left--) {
            int from = random.nextInt(list.size() + 1);
            List<String> part = list.subList(from, from + random.nextInt(Math.min(600, list.size() - from) + 1));
            switch (random.nextInt(10)) {
                case 0, 1, 2 ->
                    list.addAll(
                            from,
                            IntStream.range(0, random.nextInt(700))
                                    .mapToObj(i -> item(random))
                                    .toList());
                case 3 -> list.add(0, item(random));
                case 4 -> part.clear();
                case 5 -> part.removeIf(item -> random.nextInt(3) == 0);
                case 6 -> part.replaceAll(item -> random.nextInt(9) == 0 ? item(random) : item);
                case 7 -> part.sort(null);
                case 8 -> list.sort(Comparator.reverseOrder());
                default -> list.add(item(random));
            }
        }
    }

    private static String item(Random random) {
        int length = random.nextInt(4000) == 0 ? 140_000 : random.nextInt(200) == 0 ? 5000 : random.nextInt(20);
        return random.nextInt() + "x".repeat(length);
    }
}
