package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Ways to wait that work on the real engine and on the in-memory one. */
public final class Waits {
    private static final Duration LIMIT = Duration.ofMinutes(1);
    private static final Duration STEP = Duration.ofMillis(20);

    private Waits() {}

    /** For a test's thread. */
    public static void until(TestHost host, BooleanSupplier condition) {
        if (host.config().platform().isEmpty()) {
            await().atMost(LIMIT).pollInterval(STEP).pollInSameThread().until(condition::getAsBoolean);
            return;
        }
        for (Instant end = host.now().plus(LIMIT); !condition.getAsBoolean(); host.advance(STEP)) {
            assertThat(host.now()).as("the time spent waiting").isBefore(end);
        }
    }

    /** For an actor's code. It keeps the turn if it has it, and ends with an exception when it is interrupted. */
    static void inActor(CompletableFuture<?> future) {
        ActorRuntime.running().orElseThrow().context().await(future);
    }

    /** For an actor's code. */
    static void untilInterrupted() {
        inActor(new CompletableFuture<>());
    }
}
