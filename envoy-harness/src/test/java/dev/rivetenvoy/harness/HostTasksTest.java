package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType.SqlMode;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.spi.LocalActor;
import dev.rivetenvoy.client.spi.NotAdmittedException;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Hosted;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Work that the host starts without a request from the engine: timers, background tasks and local calls. */
class HostTasksTest {
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void whatABackgroundTaskWritesDuringADrainIsKept(LocalEngine engine) {
        try (Hosted host = new Hosted(engine, SqlMode.REMOTE)) {
            ActorContext context = host.context();
            CountDownLatch toldToStop = new CountDownLatch(1);
            context.background(() -> {
                toldToStop.await();
                context.kv().put("export", "complete");
            });
            host.envoy.shutdown();
            await().atMost(Duration.ofMinutes(1)).until(context::isStopping);
            toldToStop.countDown();
            host.envoy.close();
            host.replaceHost();
            assertThat(host.context().kv().getString("export")).contains("complete");
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void noTickFindsWhatAnEarlierOneLeftOnItsThread(LocalEngine engine) {
        ThreadLocal<String> tenant = new ThreadLocal<>();
        List<Optional<String>> found = new CopyOnWriteArrayList<>();
        try (Hosted host = new Hosted(engine, () -> SqlMode.REMOTE, config -> config.threadCleanup(tenant::remove))) {
            Handle ticking = host.context().every(Duration.ofMillis(5), () -> {
                found.add(Optional.ofNullable(tenant.get()));
                tenant.set("ann");
            });
            await().atMost(Duration.ofMinutes(1)).until(() -> found.size() >= 20);
            ticking.close();
            assertThat(found).containsOnly(Optional.empty());
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void aLocalCallRunsUntilTheActorSleeps(LocalEngine engine) throws Exception {
        try (Hosted host = new Hosted(engine, SqlMode.REMOTE)) {
            ActorContext context = host.context();
            LocalActor actor =
                    ActorRuntime.of(context).localActors().find(host.actor.id()).orElseThrow();
            LocalActor.Call<Boolean> call = callbacks -> CompletableFuture.completedFuture(context.holdsTurn());
            assertThat(actor.call(call).get(1, TimeUnit.MINUTES)).isTrue();
            host.sleep();
            assertThat(actor.call(call).handle((held, failure) -> failure).getNow(null))
                    .isInstanceOf(NotAdmittedException.class);
        }
    }
}
