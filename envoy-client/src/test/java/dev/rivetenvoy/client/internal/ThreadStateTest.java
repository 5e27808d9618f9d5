package dev.rivetenvoy.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.turn.SystemThreads;
import dev.rivetenvoy.client.spi.ActorRuntime;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;

/** Nothing that one piece of work leaves on a pooled thread reaches the next. */
class ThreadStateTest {
    private static final InheritableThreadLocal<String> TENANT = new InheritableThreadLocal<>();

    private record Found(
            Map<String, String> mdc, boolean interrupted, ClassLoader loader, String tenant, Observation observation) {}

    private final ObservationRegistry observations = ObservationRegistry.create();
    private final List<ActorContext> actors = new ArrayList<>();
    private final List<Found> found = new ArrayList<>();

    private EnvoyConfig.Builder config() {
        observations.observationConfig().observationHandler(context -> true);
        return EnvoyConfig.builder().observationRegistry(observations).actor("t", context -> {
            actors.add(context);
            return new ActorCallbacks() {};
        });
    }

    private void lookAndLitter() {
        Thread self = Thread.currentThread();
        found.add(new Found(
                MDC.getCopyOfContextMap(),
                self.isInterrupted(),
                self.getContextClassLoader(),
                TENANT.get(),
                observations.getCurrentObservation()));
        MDC.put("customer", "ann");
        MDC.remove("actorId");
        self.interrupt();
        self.setContextClassLoader(ClassLoader.getPlatformClassLoader());
        TENANT.set("ann");
        Observation.start("left open", observations).openScope();
    }

    private static Found clean(Map<String, String> mdc) {
        return new Found(mdc, false, Thread.currentThread().getContextClassLoader(), null, null);
    }

    @Test
    void eachTurnAndTaskStartsCleanEvenIfAnotherCleanupThrows() {
        EnvoyConfig.Builder config = config().threadCleanup(() -> {
                    if (TENANT.get() != null) {
                        throw new IllegalStateException("on purpose");
                    }
                })
                .threadCleanup(TENANT::remove);
        try (Rig rig = Rig.running(config)) {
            rig.start("b", 0);
            for (ActorContext actor : actors) {
                actor.post(this::lookAndLitter);
                actor.post(this::lookAndLitter);
                actor.background(this::lookAndLitter);
            }
            rig.settle();
            Found inA = clean(Map.of("actorId", "a", "actorName", "t"));
            Found inB = clean(Map.of("actorId", "b", "actorName", "t"));
            assertThat(found).containsExactlyInAnyOrder(inA, inA, inA, inB, inB, inB);
        }
    }

    @Test
    @SuppressWarnings("FutureReturnValueIgnored")
    void soDoListenersAndStagesThatRunOutsideAnyTurn() {
        try (Rig rig = Rig.running(config().threadCleanup(TENANT::remove))) {
            actors.get(0).onFinished(this::lookAndLitter);
            actors.get(0).onFinished(this::lookAndLitter);
            actors.get(0).setAlarmAsync(null).thenRun(this::lookAndLitter);
            rig.settle();
        }
        assertThat(found).hasSize(3).containsOnly(clean(null));
    }

    @Test
    void theCurrentActorIsTheOneWhoseTurnTheThreadHolds() {
        try (Rig rig = Rig.running(config())) {
            ActorContext actor = actors.get(0);
            List<Optional<ActorContext>> seen = new ArrayList<>();
            Runnable look = () -> seen.add(ActorRuntime.current().map(ActorRuntime::context));
            actor.post(() -> {
                look.run();
                ActorRuntime.of(actor).giveUpTurn(() -> {
                    look.run();
                    return true;
                });
            });
            rig.settle();
            actor.runInTurn(look::run);
            look.run();
            assertThat(seen)
                    .containsExactly(Optional.of(actor), Optional.empty(), Optional.of(actor), Optional.empty());
        }
    }

    /** The second count is past the platform threads, so it gets a virtual thread where the JVM has them. */
    @ParameterizedTest
    @ValueSource(ints = {1, 1000})
    void aNewThreadInheritsNothingFromTheOneThatAskedForIt(int running) throws Exception {
        SystemThreads threads = new SystemThreads(null);
        CompletableFuture<String> inherited = new CompletableFuture<>();
        TENANT.set("ann");
        try {
            threads.start(() -> inherited.complete(TENANT.get()), running);
            assertThat(inherited.get(1, TimeUnit.MINUTES)).isNull();
        } finally {
            TENANT.remove();
            threads.close(Duration.ofMinutes(1));
        }
    }
}
