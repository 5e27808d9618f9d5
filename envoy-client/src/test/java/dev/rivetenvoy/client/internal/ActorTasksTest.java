package dev.rivetenvoy.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.protocol.Command.StopCause;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Repeating timers and background tasks. */
class ActorTasksTest {
    private final List<String> calls = new ArrayList<>();
    private final List<Long> ticks = new ArrayList<>();
    private final CompletableFuture<Boolean> gate = new CompletableFuture<>();
    private ActorContext context;

    private ActorCallbacks actor(ActorContext given) {
        context = given;
        return new ActorCallbacks() {
            @Override
            public Response onRequest(Request request) {
                return Response.text("served");
            }

            @Override
            public void onStop(StopReason reason) {
                calls.add("onStop");
            }
        };
    }

    private void tick() {
        ticks.add(context.now().toEpochMilli() - World.EPOCH_MS);
    }

    private void keepTurnFor(long millis) {
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        context.afterOutsideTurn(Duration.ofMillis(millis), () -> over.complete(true));
        context.await(over);
    }

    private void awaitGate() {
        try {
            context.await(gate);
            calls.add("finished");
        } catch (StorageException interrupted) {
            calls.add("interrupted");
            throw interrupted;
        }
    }

    @Test
    void everyKeepsItsRateThoughTheTaskTakesTime() {
        try (Rig rig = Rig.running(this::actor)) {
            context.every(Duration.ofMillis(50), () -> {
                tick();
                keepTurnFor(30);
            });
            rig.settle();
            rig.pass(10_000);
            assertThat(ticks)
                    .isEqualTo(LongStream.rangeClosed(1, 200)
                            .map(n -> n * 50)
                            .boxed()
                            .toList());
        }
    }

    @Test
    void everyRunsOnceAfterAPauseAndThenKeepsItsOldBeat() {
        try (Rig rig = Rig.running(this::actor)) {
            context.every(Duration.ofMillis(100), this::tick);
            rig.settle();
            rig.pass(150);
            context.post(() -> keepTurnFor(1000));
            rig.settle();
            rig.pass(1200);
            assertThat(ticks).containsExactly(100L, 1150L, 1200L, 1300L);
        }
    }

    @Test
    void closingItsHandleInterruptsABackgroundTaskQuietlyOrKeepsItFromStarting() {
        try (CapturedLog log = new CapturedLog();
                Rig rig = Rig.running(this::actor)) {
            Handle running = context.background(this::awaitGate);
            rig.settle();
            running.close();
            context.background(() -> calls.add("started")).close();
            rig.settle();
            assertThat(calls).containsExactly("interrupted");
            assertThat(log.lines).isEmpty();
        }
    }

    @Test
    void aDrainLetsABackgroundTaskFinishAndServesMeanwhile() {
        try (Rig rig = Rig.running(this::actor)) {
            context.background(this::awaitGate);
            rig.post(rig.core::shutdown);
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.pass(9000);
            assertThat(context.isStopping()).isTrue();
            assertThat(rig.get("/").text()).isEqualTo("served");
            gate.complete(true);
            rig.settle();
            assertThat(calls).containsExactly("finished", "onStop");
            assertThat(rig.stopped().ok()).isTrue();
        }
    }

    @Test
    void theGraceEndsWhenRequestsAreCutOff() {
        try (Rig rig = Rig.running(this::actor)) {
            context.background(this::awaitGate);
            rig.stop("a", 0, StopCause.GOING_AWAY);
            rig.pass(9999);
            assertThat(calls).isEmpty();
            rig.pass(1);
            assertThat(calls).containsExactlyInAnyOrder("interrupted", "onStop");
            assertThat(rig.stopped().ok()).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SLEEP_INTENT", "DESTROY"})
    void anyOtherStopInterruptsABackgroundTaskAtOnce(StopCause cause) {
        try (Rig rig = Rig.running(this::actor)) {
            context.background(this::awaitGate);
            rig.settle();
            rig.stop("a", 0, cause);
            rig.pass(100);
            assertThat(calls).containsExactly("interrupted", "onStop");
        }
    }
}
