package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.StateMap;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Ordinary Java habits must neither lose a change to state nor show one that was never stored. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class StateHabitsTest {
    record Numbers(Context context, State<Long> value, StateList<Long> list, StateMap<Long> map) {
        Numbers(Context context) {
            this(
                    context,
                    context.state("value", Long.class, 0L),
                    context.stateList("list", Long.class),
                    context.stateMap("map", Long.class));
        }

        void setAll(long number) {
            value.set(number);
            list.clear();
            list.add(number);
            map.put("key", number);
        }

        List<Long> all() {
            return List.of(value.get(), list.get(0), map.get("key"));
        }

        /** Gives up the turn to another, which runs the change. */
        long after(Runnable change, long result) {
            context.runOutsideTurn(() -> context.runInTurn(change::run));
            return result;
        }
    }

    record Cart(List<String> items) {
        Cart {
            items = new ArrayList<>(items);
        }
    }

    record Order(Map<String, Optional<Cart>> carts) {
        List<String> items() {
            return carts.get("ann").orElseThrow().items();
        }
    }

    record Orders(State<Order> value, StateList<Order> list, StateMap<Order> map) {
        static final Order TEA = new Order(Map.of("ann", Optional.of(new Cart(List.of("tea")))));

        Orders(Context context) {
            this(
                    context.state("value", Order.class, TEA),
                    context.stateList("list", Order.class),
                    context.stateMap("map", Order.class));
        }

        List<Order> all() {
            return List.of(value.get(), list.get(0), map.get("key"));
        }
    }

    @Test
    void anUpdateThatGivesUpItsTurnErasesNoOtherChange(TestHost host) {
        Workbench<Numbers> bench = new Workbench<>(host, Numbers::new);
        List<Consumer<Numbers>> updates = List.of(
                n -> n.value.update(old -> n.after(() -> n.setAll(100), old + 1)),
                n -> n.list.replaceAll(old -> n.after(() -> n.list.set(0, 100L), old + 1)),
                n -> n.map.compute("key", (key, old) -> n.after(() -> n.setAll(100), old + 1)),
                n -> n.map.computeIfPresent("key", (key, old) -> n.after(() -> n.setAll(100), old + 1)),
                n -> n.map.merge("key", 1L, (old, one) -> n.after(() -> n.setAll(100), old + one)),
                n -> n.map.replaceAll((key, old) -> n.after(() -> n.setAll(100), old + 1)),
                n -> n.list.removeIf(old -> n.after(() -> n.list.set(0, 100L), old) == 0),
                n -> {
                    n.list.add(0L);
                    n.list.sort((a, b) -> (int) n.after(() -> n.list.set(0, 100L), a.compareTo(b)));
                },
                n -> n.map.values().removeIf(old -> n.after(() -> n.setAll(100), old) == 0),
                n -> n.map.keySet().removeIf(key -> n.after(() -> n.setAll(100), 0) == 0));
        for (Consumer<Numbers> update : updates) {
            bench.run(n -> n.setAll(0));
            assertThatThrownBy(() -> bench.run(update))
                    .cause()
                    .isInstanceOf(ConcurrentModificationException.class)
                    .hasMessageContaining("had given up the turn");
            assertThat(bench.read(Numbers::all)).contains(100L).doesNotContain(1L);
        }
    }

    @Test
    void anUpdateMayGiveUpItsTurnWhileOtherValuesChange(TestHost host) {
        Workbench<Numbers> bench = new Workbench<>(host, Numbers::new);
        bench.run(n -> {
            n.setAll(0);
            Runnable elsewhere = () -> n.map.merge("other", 1L, Long::sum);
            n.value.update(old -> n.after(elsewhere, old + 1));
            n.list.replaceAll(old -> n.after(elsewhere, old + 1));
            n.map.compute("key", (key, old) -> n.after(elsewhere, old + 1));
            n.list.add(7L);
            n.list.sort((a, b) -> (int) n.after(elsewhere, b - a));
            assertThat(n.list.removeIf(old -> n.after(elsewhere, old) == 7)).isTrue();
            n.map.put("gone", -1L);
            assertThat(n.map.values().removeIf(old -> n.after(elsewhere, old) < 0))
                    .isTrue();
        });
        assertThat(bench.read(Numbers::all)).containsExactly(1L, 1L, 1L);
    }

    @Test
    void aDelayThatStandsForNeverIsRefusedClearly(TestHost host) {
        new Workbench<Context>(host, context -> context).run(context -> {
            for (Duration delay : List.of(ChronoUnit.FOREVER.getDuration(), Duration.ofDays(1L << 40))) {
                assertThatThrownBy(() -> context.schedule(Workbench.Bench.class).after(delay, bench -> bench.job("")))
                        .hasMessageContaining("before the year 9999");
                assertThatThrownBy(() -> context.send(Workbench.Bench.class, "other", delay, bench -> bench.job("")))
                        .hasMessageContaining("before the year 9999");
            }
        });
    }

    @Test
    void computeIfAbsentKeepsWhatAnotherTurnPutFirst(TestHost host) {
        new Workbench<>(host, Numbers::new).run(n -> {
            assertThat(n.map.computeIfAbsent("key", key -> n.after(() -> n.setAll(100), 1)))
                    .isEqualTo(100);
            assertThat(n.map.get("key")).isEqualTo(100);
        });
    }

    @Test
    void aChangeInPlaceOutlivesItsTurnOnlyIfItIsStored(TestHost host) {
        Workbench<Orders> bench = new Workbench<>(host, Orders::new);
        bench.run(orders -> {
            orders.list.add(Orders.TEA);
            orders.map.put("key", Orders.TEA);
        });
        Consumer<Orders> addMilk =
                orders -> orders.all().forEach(order -> order.items().add("milk"));
        Consumer<Orders> store = orders -> {
            orders.value.set(orders.value.get());
            orders.list.set(0, orders.list.get(0));
            orders.map.put("key", orders.map.get("key"));
        };

        bench.runAndRollBack(addMilk.andThen(store));
        assertThat(bench.read(Orders::all)).containsOnly(Orders.TEA);
        bench.run(addMilk);
        assertThat(bench.read(Orders::all)).containsOnly(Orders.TEA);

        bench.run(addMilk.andThen(store));
        bench.sleep();
        assertThat(bench.read(Orders::all))
                .allSatisfy(order -> assertThat(order.items()).containsExactly("tea", "milk"));
    }

    @Test
    void anImmutableValueIsDecodedOnce(TestHost host) {
        record Tags(List<String> given, List<String> copied) {
            Tags {
                copied = List.copyOf(copied);
            }
        }
        Workbench<State<Tags>> bench = new Workbench<>(
                host, context -> context.state("tags", Tags.class, new Tags(List.of("a"), List.of("b"))));
        Tags first = bench.read(State::get);
        Tags second = bench.read(State::get);
        assertThat(second).isSameAs(first);
    }

    @Test
    void parallelStreamsStayInTheTurn(TestHost host) {
        new Workbench<>(host, Numbers::new).run(n -> {
            LongStream.range(0, 3000).forEach(number -> {
                n.list.add(number);
                n.map.put("key" + number, number);
            });
            assertThat(n.list.parallelStream().reduce(0L, Long::sum)).isEqualTo(4_498_500);
            assertThat(n.map.values().parallelStream().reduce(0L, Long::sum)).isEqualTo(4_498_500);
        });
    }
}
