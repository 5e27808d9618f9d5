package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One release stores records, and another whose type differs opens them. */
@RivetTest
class LeftoversTest {
    record Basic(String owner) {}

    record Extended(String owner, long balance) {}

    record Renamed(String owner, long cents) {}

    record Aliased(String owner, @JsonAlias("balance") long cents) {}

    @JsonIgnoreProperties("balance")
    record Dropped(String owner) {}

    private record Places<T>(State<T> value, List<T> list, Map<String, T> map) {
        void write(T record) {
            value.set(record);
            list.set(0, record);
            map.put("key", record);
        }

        List<T> read() {
            return List.of(value.get(), list.get(0), map.get("key"));
        }
    }

    private static final Extended FUNDED = new Extended("Ann", 500);

    private volatile Function<Context, Places<?>> release;
    private Workbench<Places<?>> bench;

    private static <T> Function<Context, Places<?>> declaring(Class<T> type, T initial) {
        return context -> new Places<>(
                context.state("value", type, initial), context.stateList("list", type), context.stateMap("map", type));
    }

    @SuppressWarnings("unchecked") // The release declares this type.
    private <T extends Record> void deploy(T initial, Consumer<Places<T>> action) {
        bench.sleep();
        release = declaring((Class<T>) initial.getClass(), initial);
        bench.run(places -> action.accept((Places<T>) places));
    }

    @BeforeEach
    void storeAFundedAccount(TestHost host) {
        release = declaring(Extended.class, FUNDED);
        bench = new Workbench<>(host, context -> release.apply(context));
        bench.run(places -> {});
        deploy(FUNDED, places -> {
            places.list.add(FUNDED);
            places.write(FUNDED);
        });
    }

    private void assertStillFunded() {
        deploy(new Extended("", 0), places -> assertThat(places.read()).containsOnly(FUNDED));
    }

    @Test
    void aRollbackReadsTheRecordButCannotEraseItsNewerField() {
        Basic bob = new Basic("Bob");
        deploy(new Basic(""), places -> {
            assertThat(places.read()).containsOnly(new Basic("Ann"));
            List<Runnable> writes = List.of(
                    () -> places.value.set(bob),
                    () -> places.value.update(old -> bob),
                    () -> places.list.set(0, bob),
                    () -> places.list.replaceAll(old -> bob),
                    () -> places.map.put("key", bob),
                    () -> places.map.putAll(Map.of("key", bob)),
                    () -> places.map.merge("key", bob, (old, given) -> given),
                    () -> places.map.entrySet().iterator().next().setValue(bob));
            writes.forEach(write -> assertThatThrownBy(write::run)
                    .hasMessageContainingAll("balance", "@JsonAlias", "@JsonIgnoreProperties"));
        });
        assertStillFunded();
    }

    @Test
    void rewritingOrMovingARecordKeepsItsLeftover() {
        deploy(new Basic(""), places -> {
            places.write(new Basic("Ann"));
            places.list.add(0, new Basic("Zoe"));
            places.list.sort(Comparator.comparing(Basic::owner));
        });
        assertStillFunded();
    }

    @Test
    void aFieldThatIsZeroIsNoLeftoverAndAGainedOneReadsAsZero() {
        deploy(FUNDED, places -> places.write(new Extended("Ann", 0)));
        deploy(new Basic(""), places -> places.write(new Basic("Bob")));
        deploy(FUNDED, places -> assertThat(places.read()).containsOnly(new Extended("Bob", 0)));
    }

    @Test
    void anUndeclaredRenameFailsByBothNamesAndLosesNothing() {
        List<Throwable> failures = new CopyOnWriteArrayList<>();
        bench.sleep();
        release = context -> {
            failures.add(catchThrowable(() -> context.state("value", Renamed.class, new Renamed("", 0))));
            failures.add(catchThrowable(
                    () -> context.stateList("list", Renamed.class).get(0)));
            failures.add(
                    catchThrowable(() -> context.stateMap("map", Renamed.class).get("key")));
            return null;
        };
        bench.run(places -> {});
        assertThat(failures)
                .hasSize(3)
                .allSatisfy(failure -> assertThat(failure).hasMessageContainingAll("balance", "cents"));
        assertStillFunded();
    }

    @Test
    void aDeclaredRenameCarriesTheValueOver() {
        deploy(new Aliased("", 0), places -> {
            assertThat(places.read()).containsOnly(new Aliased("Ann", 500));
            places.write(new Aliased("Ann", 501));
        });
        deploy(new Renamed("", 0), places -> assertThat(places.read()).containsOnly(new Renamed("Ann", 501)));
    }

    @Test
    void aFieldThatIsDeclaredAsDroppedMayBeErased() {
        deploy(new Dropped(""), places -> places.write(new Dropped("Bob")));
        deploy(FUNDED, places -> assertThat(places.read()).containsOnly(new Extended("Bob", 0)));
    }
}
