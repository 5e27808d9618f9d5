package dev.rivetenvoy.harness.typed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.type.TypeReference;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.Schedule;
import dev.rivetenvoy.actors.Scheduler;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.StateMap;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** State and schedules, driven from the test's own thread through {@code inTurn}. */
@RivetTest
class StateTest {
    public interface Box {
        void wake();

        void note(String text, Optional<List<Integer>> more);
    }

    record Old(String name, int gone) {}

    @JsonIgnoreProperties("gone")
    record Person(String name, int age, List<String> tags, Optional<Instant> seen) {}

    static final class Mutable {
        public int count;
    }

    private final List<String> notes = new CopyOnWriteArrayList<>();
    private volatile Context context;
    private volatile Consumer<Context> declarations = given -> {};
    private TestHost host;
    private ActorHandle<Box> box;

    @BeforeEach
    void start(TestHost given) {
        host = given;
        box = host.register(Box.class, started -> {
                    declarations.accept(started);
                    context = started;
                    return new Box() {
                        @Override
                        public void wake() {}

                        @Override
                        public void note(String text, Optional<List<Integer>> more) {
                            notes.add(text + more.map(Object::toString).orElse(""));
                            if (text.equals("throw")) {
                                throw new UserError("no", "This ends a schedule without a retry");
                            }
                        }
                    };
                })
                .getOrCreate("box");
        box.proxy().wake();
    }

    private void restart() {
        context.inTurn(() -> this);
        EnvoyClient envoy = host.envoy();
        host.crash();
        assertThat(envoy.stopped()).isCompleted();
        box.proxy().wake();
    }

    @Test
    void aListAndAMapAgreeWithTheirModelsThroughRollbacksAndRestarts() {
        Random random = new Random(11);
        List<String> listModel = new ArrayList<>();
        TreeMap<String, String> mapModel = new TreeMap<>();
        for (int life = 0; life < 4; life++) {
            List<String> list = context.inTurn(() -> context.stateList("list", String.class));
            StateMap<String> map = context.inTurn(() -> context.stateMap("map", String.class));
            for (int turn = 0; turn < 40; turn++) {
                long seed = random.nextLong();
                if (turn % 5 == 4) {
                    assertThatThrownBy(() -> context.runInTurn(() -> {
                                change(new Random(seed), list, map);
                                throw new IOException();
                            }))
                            .isInstanceOf(IOException.class);
                } else {
                    change(new Random(seed), listModel, mapModel);
                    context.runInTurn(() -> change(new Random(seed), list, map));
                }
                if (turn % 8 == 0) {
                    assertThat(context.inTurn(
                                    () -> List.copyOf(list).equals(listModel) && list.size() == listModel.size()))
                            .isTrue();
                    assertThat(context.inTurn(() -> List.copyOf(map.entrySet()).equals(List.copyOf(mapModel.entrySet()))
                                    && map.size() == mapModel.size()))
                            .isTrue();
                    assertThat(context.inTurn(() -> map.withPrefix("k1").count()))
                            .isEqualTo(mapModel.subMap("k1", "k2").size());
                }
            }
            assertThatThrownBy(list::size).hasMessageContaining("context.inTurn");
            restart();
        }
    }

    private static void change(Random random, List<String> list, Map<String, String> map) {
        for (int i = random.nextInt(30); i >= 0; i--) {
            String value = random.nextInt(40) == 0 ? "b".repeat(random.nextInt(400_000)) : "v" + random.nextInt(100);
            String key = "k" + random.nextInt(150);
            int at = random.nextInt(list.size() + 1);
            int roll = random.nextInt(400);
            if (roll < 100) {
                list.add(value);
            } else if (roll < 120) {
                list.add(at, value);
            } else if (roll < 150 && at < list.size()) {
                list.remove(roll < 135 ? 0 : at);
            } else if (roll < 170 && at < list.size()) {
                list.set(at, value);
            } else if (roll < 174) {
                list.subList(at / 2, at).clear();
            } else if (roll < 177) {
                list.removeIf(item -> item.endsWith("7"));
            } else if (roll < 178) {
                list.clear();
            } else if (roll < 179) {
                map.clear();
            } else if (roll < 182) {
                map.keySet().removeIf(each -> each.endsWith("3"));
            } else if (roll < 240) {
                map.remove(key);
            } else {
                map.put(key, value);
            }
        }
    }

    @Test
    void aRecordCanGainAndLoseFieldsAndItsCollectionsAreFrozen() {
        context.runInTurn(() -> context.state("who", Old.class, new Old("ann", 1)));
        restart();
        context.runInTurn(() -> {
            State<Person> who = context.state("who", Person.class, new Person("", 0, List.of(), Optional.empty()));
            assertThat(who.get()).isEqualTo(new Person("ann", 0, List.of(), Optional.empty()));
            List<String> tags = new ArrayList<>(List.of("a"));
            who.set(new Person("ann", 1, tags, Optional.of(Instant.ofEpochSecond(1, 1))));
            tags.add("b");
            assertThat(who.get().tags()).containsExactly("a").isUnmodifiable();
            assertThat(context.state("sets", new TypeReference<Map<String, Set<Long>>>() {}, Map.of("k", Set.of(1L)))
                            .get()
                            .get("k"))
                    .isUnmodifiable();
            context.state("huge", BigInteger.class, BigInteger.TEN.pow(4000));
            context.state("id", UUID.class, new UUID(1, 2));
        });
        restart();
        context.runInTurn(() -> {
            assertThat(context.state("huge", BigInteger.class, BigInteger.ZERO).get())
                    .isEqualTo(BigInteger.TEN.pow(4000));
            assertThat(context.state("id", UUID.class, new UUID(0, 0)).get()).isEqualTo(new UUID(1, 2));
            assertThatThrownBy(() -> context.state("m", Mutable.class, new Mutable()))
                    .hasMessageContaining("field count is not final");
            assertThatThrownBy(() -> context.stateList("b", byte[].class)).hasMessageContaining("mutable");
        });
    }

    @Test
    void whatNoLongerFitsFailsTheStartByNameAndIsNotOverwritten() {
        context.runInTurn(() -> context.stateList("people", Old.class).add(new Old("ann", 1)));
        record Renumbered(int name) {}
        List<String> failures = new CopyOnWriteArrayList<>();
        for (Consumer<Context> wrong : List.<Consumer<Context>>of(
                given -> given.stateList("people", Renumbered.class),
                given -> given.state("people", String.class, ""))) {
            declarations = given -> {
                given.state("extra", String.class, "must not be saved");
                RuntimeException failure = catchThrowableOfType(RuntimeException.class, () -> wrong.accept(given));
                failures.add(failure.getMessage());
                throw failure;
            };
            host.sleep(box.id());
            assertThatThrownBy(box.proxy()::wake).isInstanceOf(ActorCallException.class);
        }
        assertThat(failures)
                .anyMatch(message -> message.startsWith("State people.name does not fit"))
                .anyMatch(message -> message.contains("stored as a list"));
        declarations = given -> {};
        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(box.proxy()::wake);
        assertThat(context.inTurn(
                        () -> context.stateList("people", Old.class).get(0).name()
                                + context.state("extra", String.class, "").get()))
                .isEqualTo("ann");
    }

    @Test
    void schedulesRunOnceInOrderAndCanBeListedAndCancelled() {
        context.runInTurn(() -> {
            Scheduler<Box> later = context.schedule(Box.class);
            Instant now = context.now();
            later.at(now.plusMillis(300), call -> call.note("last", Optional.of(List.of(1))));
            later.at(Instant.EPOCH, call -> call.note("throw", Optional.empty()));
            IntStream.range(0, 300).forEach(i -> later.at(now, call -> call.note("n" + i, Optional.empty())));
            assertThat(context.cancelSchedule(
                            later.after(Duration.ZERO, call -> call.note("cancelled", Optional.empty()))))
                    .isTrue();
            assertThat(context.schedules()).hasSize(302).isSortedAccordingTo(Comparator.comparing(Schedule::due));
            assertThatThrownBy(() -> later.after(Duration.ZERO, call -> {})).hasMessageContaining("exactly one call");
        });
        await().atMost(Duration.ofMinutes(1))
                .until(() -> context.inTurn(context::schedules).isEmpty());
        assertThat(notes).hasSize(302).startsWith("throw", "n0", "n1").contains("n299", "last[1]");
    }

    @Test
    void cronFollowsItsZoneAndKeepsItsNextRun() {
        ZoneId zone = ZoneId.of("Asia/Kolkata");
        Supplier<Schedule> set = () -> context.inTurn(() -> {
            context.schedule(Box.class)
                    .cron("report", " 30 9 * * MON ", zone, call -> call.note("report", Optional.empty()));
            return context.schedules().get(0);
        });
        ZonedDateTime first = set.get().due().atZone(zone);
        assertThat(first.getDayOfWeek() + " " + first.toLocalTime()).isEqualTo("MONDAY 09:30");
        host.runNextSchedule(box.id());
        restart();
        assertThat(set.get().due()).isEqualTo(first.plusWeeks(1).toInstant());
        assertThat(notes).containsExactly("report");
        assertThatThrownBy(() ->
                        context.runInTurn(() -> context.schedule(Box.class).cron("x", "* * *", zone, Box::wake)))
                .hasMessageContaining("minute, hour, day");
    }
}
