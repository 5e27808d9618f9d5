package dev.rivetenvoy.harness.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.migration.StoredState;
import dev.rivetenvoy.client.spi.Platform;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@RivetTest(engine = RivetTest.IN_MEMORY)
class MigrationTest {
    record Wallet(String owner, BigDecimal balance, List<String> tags, Optional<Address> address) {}

    record Address(String city, String zip) {}

    private static final Wallet ANN =
            new Wallet("Ann Lee", new BigDecimal("5.25"), List.of("a", "b"), Optional.of(new Address("Oslo", "1")));
    private static final Wallet BOB = new Wallet("Bob Roe", BigDecimal.ONE, List.of("c"), Optional.empty());
    private static final List<Long> MANY = LongStream.range(0, 5000).boxed().toList();

    private TestHost host;
    private Releases releases;

    @BeforeEach
    void start(TestHost given) {
        host = given;
        releases = new Releases(host);
    }

    private void store(Consumer<Context> writing) {
        releases.deploy(context -> {
                    writing.accept(context);
                    return "";
                })
                .look();
    }

    private void storeWallet() {
        store(context -> context.state("wallet", Wallet.class, ANN));
    }

    private static Object wallet(Context context) {
        return context.state("wallet", Wallet.class, BOB).get();
    }

    private static Consumer<StoredState> addOne(String name) {
        return stored -> stored.update(name, node -> node.convert(Long.class, Long.class, n -> n + 1));
    }

    private static Map<String, Long> keyed(List<Long> numbers) {
        return numbers.stream().collect(Collectors.toMap(n -> "k" + n, n -> n));
    }

    @Test
    void fieldsAreRenamedRetypedAndSplitInValuesListsAndMaps() {
        record Place(String city, String postcode) {}
        record Name(String first, String last) {}
        record Split(Name name, long cents, Optional<Place> address) {}
        store(context -> {
            context.state("one", Wallet.class, ANN);
            context.stateList("list", Wallet.class).addAll(List.of(BOB, ANN));
            context.stateMap("map", Wallet.class).put("bob", BOB);
        });
        releases.deploy(
                context -> List.of(
                        context.state("one", Split.class, null).get(),
                        List.copyOf(context.stateList("list", Split.class)),
                        Map.copyOf(context.stateMap("map", Split.class))),
                stored -> List.of("one", "list", "map", "never stored")
                        .forEach(state -> stored.update(state, node -> {
                            node.rename("balance", "cents")
                                    .field("cents")
                                    .convert(
                                            BigDecimal.class,
                                            Long.class,
                                            sum -> sum.movePointRight(2).longValueExact());
                            String[] names =
                                    node.remove("owner").as(String.class).split(" ", 2);
                            node.field("name").field("first").set(names[0]);
                            node.field("name").field("last").set(names[1]);
                            node.field("address").rename("zip", "postcode");
                            node.remove("tags");
                        })));
        Split ann = new Split(new Name("Ann", "Lee"), 525, Optional.of(new Place("Oslo", "1")));
        Split bob = new Split(new Name("Bob", "Roe"), 100, Optional.empty());
        assertThat(releases.look())
                .isEqualTo(List.of(ann, List.of(bob, ann), Map.of("bob", bob)).toString());
    }

    @Test
    void partsOfAValueMoveIntoStatesOfTheirOwn() {
        record Rest(String owner, BigDecimal balance) {}
        store(context -> {
            context.state("wallet", Wallet.class, ANN);
            context.state("scores", new TypeReference<Map<String, Long>>() {}, Map.of("b", 2L, "a", 1L));
            context.stateList("others", Wallet.class).addAll(List.of(BOB, ANN));
        });
        releases.deploy(
                context -> List.of(
                        context.state("wallet", Rest.class, null).get(),
                        context.state("address", Address.class, null).get(),
                        List.copyOf(context.stateList("tags", String.class)),
                        new TreeMap<>(context.stateMap("scores", Long.class)),
                        context.stateMap("byOwner", Wallet.class).get("Bob Roe").equals(BOB)),
                stored -> stored.update(
                                "wallet",
                                node -> stored.set("address", node.remove("address"))
                                        .set("tags", node.remove("tags")))
                        .toList("tags")
                        .toMap("scores")
                        .update("others", node -> {
                            stored.put("byOwner", node.field("owner").as(String.class), node);
                            stored.add("tags", node.key());
                        }));
        assertThat(releases.look())
                .isEqualTo(
                        "[Rest[owner=Ann Lee, balance=5.25], Address[city=Oslo, zip=1], [a, b, 0, 1], {a=1, b=2}, true]");
    }

    @Test
    void statesAreRenamedAndRemovedAndTheirNamesCanBeUsedAgain() {
        String huge = "x".repeat(300_000);
        store(context -> {
            context.state("value", String.class, huge);
            context.stateList("list", String.class).addAll(List.of("a", huge));
            Map<String, String> map = context.stateMap("map", String.class);
            map.put("cleared", "1");
            map.clear();
            map.put("k", huge);
            context.stateMap("gone", Long.class).putAll(keyed(MANY));
        });
        releases.deploy(
                context -> List.of(
                        context.state("v", String.class, "").get().equals(huge),
                        context.stateList("l", String.class).equals(List.of("a", huge)),
                        context.stateMap("m", String.class).equals(Map.of("k", huge)),
                        context.state("list", String.class, "new").get(),
                        new TreeMap<>(context.stateMap("map", Long.class)),
                        new TreeMap<>(context.stateMap("gone", Long.class))),
                stored -> stored.rename("value", "v").rename("list", "l").rename("map", "m"),
                stored -> stored.remove("gone").put("gone", "k1", 7).put("map", "n", 1));
        assertThat(releases.look()).isEqualTo("[true, true, true, new, {n=1}, {k1=7}]");
    }

    @Test
    void eachRunsOnceAndInOrderAndANewActorSkipsThem() {
        Function<Context, Object> count =
                context -> context.state("n", Long.class, 100L).get();
        Consumer<StoredState> twice =
                stored -> stored.update("n", node -> node.convert(Long.class, Long.class, n -> n * 2));
        store(context -> context.state("n", Long.class, 1L));
        assertThat(releases.deploy(count, addOne("n")).look()).isEqualTo("2");
        assertThat(releases.deploy(count, addOne("n"), twice, addOne("n")).look())
                .isEqualTo("5");
        assertThat(releases.deploy(count, addOne("n"), twice, addOne("n")).look())
                .isEqualTo("5");

        var fresh = host.actors().directory(Releases.Box.class).getOrCreate("fresh");
        assertThat(fresh.proxy().look()).isEqualTo("100");
        host.sleep(fresh.id());
        assertThat(fresh.proxy().look()).isEqualTo("100");
    }

    @Test
    void anOlderReleaseRefusesTheActorAndLeavesItAlone() {
        Function<Context, Object> count =
                context -> context.state("n", Long.class, 0L).get();
        store(context -> context.state("n", Long.class, 1L));
        releases.deploy(count, addOne("n"), addOne("n")).look();
        assertThat(releases.deploy(count, addOne("n")).refusal())
                .startsWith("Migration 3 has changed this actor's state, but this release has none after 2");
        assertThat(releases.deploy(count).refusal()).contains("has no migrations");
        assertThat(releases.deploy(count, addOne("n"), addOne("n")).lookOnceStarted())
                .isEqualTo("3");
    }

    @Test
    void aSmallMigrationThatWouldLoseDataOrWhoseResultDoesNotFitChangesNothing() {
        record Partial(String owner) {}
        storeWallet();
        Map.<String, Consumer<StoredState>>of(
                        "wallet has both owner and balance",
                        stored -> stored.update("wallet", node -> node.rename("owner", "balance")),
                        "fields that Partial would drop: balance, tags, address",
                        stored -> stored.update("wallet", node -> node.convert(Partial.class, Partial.class, p -> p)),
                        "State wallet is stored already",
                        stored -> stored.set("other", 1).rename("other", "wallet"),
                        "has the key k already",
                        stored -> stored.remove("wallet").put("m", "k", 1).put("m", "k", 2),
                        "The value of state wallet is not a list",
                        stored -> stored.toList("wallet"),
                        "remove(other) cannot be called inside it",
                        stored -> stored.update("wallet", node -> stored.remove("other")),
                        "Migration 2 failed in update(wallet): java.lang.ArithmeticException",
                        stored -> {
                            try {
                                stored.update("wallet", node -> node.set(BigDecimal.ONE.divide(BigDecimal.ZERO)));
                            } catch (RuntimeException swallowed) {
                                stored.remove("wallet");
                            }
                        },
                        "has holder stored",
                        stored -> stored.update("wallet", node -> node.rename("owner", "holder")))
                .forEach((why, migration) -> {
                    releases.deployStarting(context -> wallet(context)::toString, migration);
                    assertThat(releases.refusal()).contains(why);
                    assertThat(releases.deploy(MigrationTest::wallet).lookOnceStarted())
                            .isEqualTo(ANN.toString());
                });
    }

    @Test
    void aLargeMigrationThatFailedGoesOnWhereItWasSavedButOnlyWithTheSameSteps() {
        store(context -> context.stateList("list", Long.class).addAll(MANY));
        Function<Context, Object> sum = context ->
                context.stateList("list", Long.class).stream().mapToLong(n -> n).sum();
        releases.deploy(
                sum,
                stored -> stored.update(
                        "list",
                        node -> node.convert(Long.class, Long.class, n -> {
                            if (n == 4500) {
                                throw new IllegalStateException("a bug");
                            }
                            return n + 1;
                        })));
        assertThat(releases.refusal()).isEqualTo("Migration 2 failed in update(list): a bug");
        assertThat(releases.deploy(sum).refusal()).contains("Migration 2 has changed");
        assertThat(releases.deploy(sum, addOne("other").andThen(addOne("list"))).refusal())
                .contains("half done");
        assertThat(releases.deploy(sum, stored -> {}).refusal()).contains("half done");
        assertThat(releases.deploy(sum, addOne("list")).lookOnceStarted()).isEqualTo("" + 5000 * 5001 / 2);
    }

    @Test
    void everyKindOfStepGoesOnAcrossAnyNumberOfStarts() {
        List<Long> few = MANY.subList(0, 3);
        store(context -> {
            context.state("items", new TypeReference<List<Long>>() {}, few);
            context.state("entries", new TypeReference<Map<String, Long>>() {}, keyed(few));
            context.stateMap("old", Long.class).putAll(keyed(few));
        });
        Platform machine = host.config().platform().orElseThrow();
        AtomicInteger starts = new AtomicInteger();
        List<Long> expected = few.stream().map(n -> n + 2).toList();
        releases.deploy(
                context -> List.of(
                        context.stateList("list", Long.class).equals(expected),
                        context.stateMap("map", Long.class).entrySet().stream()
                                .filter(entry -> entry.getKey().equals("k" + (entry.getValue() - 1)))
                                .count(),
                        new ArrayList<>(context.stateList("copy", Long.class)).size(),
                        context.stateMap("old", Long.class).keySet().stream().count()),
                stored -> {
                    // Each start has used up its time before its first step, so it saves one item and ends.
                    starts.incrementAndGet();
                    pass(machine, 15);
                    stored.toList("items").rename("items", "list");
                    stored.toMap("entries").rename("entries", "map");
                    addOne("list")
                            .andThen(addOne("map"))
                            .andThen(addOne("list"))
                            .accept(stored);
                    stored.update("old", node -> stored.add("copy", node)).remove("old");
                });
        assertThat(releases.lookOnceStarted()).isEqualTo("[true, 3, 3, 0]");
        assertThat(starts.get()).isGreaterThan(15);
        assertThat(releases.failures).allMatch(message -> message.contains("needs more time than one start has"));
    }

    @Test
    void numbersAreCheckedAtRegistration() {
        TypedActor<Releases.Box> builder = TypedActor.<Releases.Box>builder(Releases.Box.class, context -> () -> "")
                .migration(2, stored -> {});
        assertThatThrownBy(() -> builder.migration(2, stored -> {})).hasMessageContaining("two migrations");
        assertThatThrownBy(builder.migration(4, stored -> {})::build).hasMessageContaining("no gap");
    }

    private static void pass(Platform machine, int seconds) {
        CompletableFuture<Void> later = new CompletableFuture<>();
        machine.schedule(TimeUnit.SECONDS.toNanos(seconds), () -> later.complete(null));
        try {
            machine.await(later);
        } catch (InterruptedException stopped) {
            throw new IllegalStateException(stopped);
        }
    }
}
