package dev.rivetenvoy.harness.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.migration.StoredState;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** On the real engine. {@code -Dmigration.entries=100000} makes the map as long as the list. */
@RivetTest
class LargeMigrationTest {
    private static final int ITEMS = 100_000;
    private static final int ENTRIES = Integer.getInteger("migration.entries", 10_000);

    record Before(long id, long balance) {}

    record After(long id, long cents) {}

    @Test
    void eachItemIsChangedExactlyOnceThoughTheHostDiesInTheListAndInTheMap(TestHost host) throws Exception {
        Releases releases = new Releases(host);
        releases.deploy(LargeMigrationTest::fill).look();

        AtomicInteger visits = new AtomicInteger();
        Semaphore stuck = new Semaphore(0);
        Consumer<StoredState> toCents = stored -> {
            for (String state : new String[] {"list", "map"}) {
                stored.update(state, node -> {
                    int visit = visits.incrementAndGet();
                    if (visit == ITEMS / 2 + 500 || visit == ITEMS + ENTRIES / 2 + 500) {
                        stuck.release();
                        // The crash interrupts this.
                        throw new IllegalStateException(
                                catchThrowable(() -> new CountDownLatch(1).await(1, TimeUnit.MINUTES)));
                    }
                    node.rename("balance", "cents").field("cents").convert(Long.class, Long.class, n -> n * 100);
                });
            }
        };
        releases.deploy(
                context -> right(context.stateList("list", After.class)) + " "
                        + right(context.stateMap("map", After.class).values()),
                toCents);
        CompletableFuture<String> answer = CompletableFuture.supplyAsync(releases::lookOnceStarted);
        for (int crash = 0; crash < 2; crash++) {
            assertThat(stuck.tryAcquire(2, TimeUnit.MINUTES)).isTrue();
            host.crash();
        }
        assertThat(answer.get(3, TimeUnit.MINUTES)).isEqualTo(ITEMS + " " + ENTRIES);
        assertThat(visits.get())
                .as("a crash repeats at most one batch")
                .isLessThanOrEqualTo(ITEMS + ENTRIES + 2 * 2000);

        assertThat(releases.deploy(context -> "").refusal()).contains("Migration 2 has changed this actor's state");
    }

    private static String fill(Context context) {
        context.stateList("list", Before.class)
                .addAll(LongStream.rangeClosed(1, ITEMS)
                        .mapToObj(n -> new Before(n, n))
                        .toList());
        Map<String, Before> map = context.stateMap("map", Before.class);
        map.putAll(LongStream.rangeClosed(1, ENTRIES)
                .boxed()
                .collect(Collectors.toMap(n -> "k" + n, n -> new Before(n, n))));
        return "";
    }

    private static long right(Collection<After> items) {
        return items.stream().filter(item -> item.cents() == item.id() * 100).count();
    }
}
