package dev.rivetenvoy.client.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.status.Status;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.protocol.Checkpoint;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.Command.StopCause;
import dev.rivetenvoy.protocol.CommandWrapper;
import dev.rivetenvoy.protocol.Event;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LifecycleTest {
    private static final Event RUNNING = new Event.Running();
    private static final Event OK = new Event.Stopped(true, null);

    private final List<String> calls = new ArrayList<>();
    private final CompletableFuture<Boolean> gate = new CompletableFuture<>();
    private ActorContext context;

    private ActorCallbacks actor(ActorContext given) {
        context = given;
        calls.add("start " + given.generation());
        return new ActorCallbacks() {
            @Override
            public Response onRequest(Request request) {
                calls.add(request.path());
                switch (request.path()) {
                    case "/outside" -> given.outsideTurn(() -> given.await(gate));
                    case "/inside" -> given.await(gate);
                    case "/throw" -> throw new IllegalStateException("secret");
                    default -> {}
                }
                return Response.text("done");
            }

            @Override
            public void onStop(StopReason reason) {
                given.kv().put("last", "words");
                calls.add("stop " + reason);
            }
        };
    }

    @Test
    void aReplayedStartIsAcknowledgedAndNotRunEvenAfterTheStop() {
        try (Rig rig = Rig.connected(EnvoyConfig.builder().actor("t", this::actor))) {
            CommandWrapper start = rig.start("a", 0);
            rig.commands(start);
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.pass(100);
            rig.commands(start);
            assertThat(calls).containsExactly("start 0", "stop SLEEP");
            assertThat(rig.events()).containsExactly(RUNNING, OK);
            assertThat(rig.heard(ToRivet.AckCommands.class))
                    .extracting(ack -> ack.checkpoints().get(0).index())
                    .containsExactly(1L, 1L, 2L, 2L);
            assertThat(rig.store.kv).hasSize(1);
        }
    }

    @Test
    void eventsAreResentUntilAcknowledgedAndForgottenOnlyOnceSettled() {
        try (Rig rig = Rig.running(this::actor)) {
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.pass(100);
            rig.deliver(new ToEnvoy.AckEvents(List.of(new Checkpoint("a", 0, 0))));
            rig.cut();
            rig.pass(300_000);
            rig.awaitDial();
            rig.heard.clear();
            rig.accept();
            assertThat(rig.events()).containsExactly(OK);
            rig.pass(59_000);
            assertThat(rig.core.diagnostics().rememberedGenerations()).isOne();
            rig.pass(4000);
            assertThat(rig.core.diagnostics().rememberedGenerations()
                            + rig.core.diagnostics().retainedEvents())
                    .isZero();
        }
    }

    @Test
    void aRecreatedActorWithTheSameIdAndGenerationStarts() {
        try (Rig rig = Rig.running(this::actor)) {
            rig.stop("a", 0, StopCause.DESTROY);
            rig.pass(100);
            rig.commandIndex = 0;
            rig.commands(rig.command("a", 0, Rig.startOf(2)));
            rig.heard.clear();
            rig.reconnect();
            assertThat(calls).containsExactly("start 0", "stop DESTROY", "start 0");
            assertThat(rig.events()).containsExactly(RUNNING);
        }
    }

    @Test
    void whatNeverRanIsAnsweredWithAnError() {
        try (Rig rig = Rig.connected(EnvoyConfig.builder().actor("t", this::actor))) {
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.commands(rig.command("b", 0, Rig.startOf(1)), rig.command("b", 0, new Command.Stop(StopCause.LOST)));
            assertThat(calls).isEmpty();
            assertThat(Stream.of("a", "b").flatMap(id -> rig.events(id, 0).stream()))
                    .hasSize(2)
                    .allMatch(event -> event instanceof Event.Stopped stopped && !stopped.ok());
        }
    }

    @Test
    void aHigherGenerationAbortsALowerAndALowerIsRefused() {
        try (Rig rig = Rig.running(this::actor)) {
            ActorContext old = context;
            rig.start("a", 2);
            rig.start("a", 1);
            assertThat(calls).containsExactly("start 0", "start 2");
            assertThat(rig.stopped().ok()).isFalse();
            assertThatThrownBy(() -> old.kv().put("k", "v")).hasMessageContaining("never sent");
        }
    }

    @Test
    void aStartWaitsTwoSecondsForItsType() {
        try (Rig rig = Rig.connected(EnvoyConfig.builder())) {
            rig.start("a", 0);
            rig.pass(1000);
            rig.start("b", 0);
            rig.pass(1000);
            rig.core.register(ActorType.of("t", this::actor));
            rig.settle();
            assertThat(rig.stopped().message()).contains("registered");
            assertThat(rig.events("b", 0)).containsExactly(RUNNING);
        }
    }

    @Test
    void aFailedOrEndlessStartIsAnErrorThatKeepsItsTextFromTheEngine() {
        try (Rig failed = Rig.running(given -> {
                    throw new IllegalStateException("secret");
                });
                Rig endless = Rig.running(given -> given.await(new CompletableFuture<ActorCallbacks>()))) {
            assertThat(failed.events())
                    .containsExactly(new Event.Stopped(false, "The start failed: java.lang.IllegalStateException"));
            Rig.Tunnel held = endless.get("/");
            endless.pass(25_000);
            assertThat(endless.stopped().ok()).isFalse();
            assertThat(held.head().status()).isEqualTo(503);
        }
    }

    @Test
    void requestsIntentsAndStopsWaitForTheStartHook() {
        try (Rig rig = Rig.running(given -> {
            given.sleep();
            given.await(gate);
            return actor(given);
        })) {
            Rig.Tunnel early = rig.get("/early");
            assertThat(rig.events()).isEmpty();
            gate.complete(true);
            rig.settle();
            assertThat(early.text()).isEqualTo("done");
            assertThat(rig.events()).containsExactly(RUNNING, new Event.SleepIntent());
        }
    }

    @Test
    void aTurnExcludesOthersUnlessItIsGivenUp() {
        try (Rig rig = Rig.running(this::actor)) {
            rig.get("/outside");
            rig.get("/inside");
            rig.get("/last");
            rig.pass(10);
            assertThat(calls).containsExactly("start 0", "/outside", "/inside");
            gate.complete(true);
            rig.settle();
            assertThat(rig.heard(ToRivet.Tunnel.class)).hasSize(3);
        }
    }

    @Test
    void moreWaitingRequestsThanThreadsAllFinish() {
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        try (Rig rig = Rig.running(EnvoyConfig.builder().maxThreads(8).actor("t", given -> {
            given.await(started);
            return actor(given);
        }))) {
            List<Rig.Tunnel> held =
                    IntStream.range(0, 40).mapToObj(i -> rig.get("/outside")).toList();
            started.complete(true);
            rig.pass(100);
            assertThat(rig.world.liveThreads()).isEqualTo(8);
            gate.complete(true);
            rig.pass(100);
            assertThat(held).extracting(Rig.Tunnel::text).containsOnly("done");
        }
    }

    @Test
    void aNullArgumentFailsItsCallerAndNotTheLoop() {
        try (Rig rig = Rig.running(this::actor)) {
            assertThatThrownBy(() -> context.after(null, () -> {})).hasMessage("delay");
            assertThatThrownBy(() -> context.afterOutsideTurn(null, () -> {})).hasMessage("delay");
            assertThatThrownBy(() -> context.crash(null)).hasMessage("cause");
            assertThat(rig.get("/").text()).isEqualTo("done");
        }
    }

    @Test
    void aHandlerThatThrowsIsLoggedWithItsActorAndHarmsNothing() {
        try (CapturedLog log = new CapturedLog();
                Rig rig = Rig.running(this::actor)) {
            Rig.Tunnel failed = rig.get("/throw");
            assertThat(failed.head().status()).isEqualTo(500);
            assertThat(failed.text()).doesNotContain("secret");
            assertThat(rig.get("/").text()).isEqualTo("done");
            assertThat(log.lines)
                    .singleElement()
                    .satisfies(line -> assertThat(line.getMDCPropertyMap())
                            .containsEntry("actorId", "a")
                            .containsEntry("actorName", "t"));
        }
    }

    @Test
    void aCrashIsAnErrorAndOnlyDestroyAsksForDestruction() {
        try (Rig rig = Rig.running(this::actor)) {
            context.crash(new IllegalStateException());
            context.destroy();
            rig.start("b", 0);
            context.destroy();
            context.destroy();
            rig.settle();
            rig.stop("b", 0, StopCause.STOP_INTENT);
            rig.pass(100);
            assertThat(rig.events()).hasSize(2).doesNotContain(OK, new Event.StopIntent());
            assertThat(rig.events("b", 0)).containsExactly(RUNNING, new Event.StopIntent(), OK);
        }
    }

    @Test
    void aFailedStartLogsItsCauseAndOneThatHangsLogsWhereItIs() {
        EnvoyConfig.Builder config = EnvoyConfig.builder().actor("t", given -> {
            if (given.id().equals("a")) {
                throw new IllegalStateException("balance is not a number");
            }
            given.await(gate);
            return new ActorCallbacks() {};
        });
        try (CapturedLog log = new CapturedLog();
                Rig rig = Rig.running(config)) {
            rig.start("b", 0);
            rig.pass(25_000);
            assertThat(log.lines).hasSize(2);
            assertThat(log.lines.get(0).getThrowableProxy().getMessage()).isEqualTo("balance is not a number");
            assertThat(rig.stopped().toString()).doesNotContain("balance");
            assertThat(log.lines.get(1).getThrowableProxy().getStackTraceElementProxyArray())
                    .anyMatch(frame -> frame.toString().contains("aFailedStartLogsItsCause"));
        }
    }

    @Test
    void anIdleActorSleepsUnlessSomethingKeepsItAwake() {
        try (Rig rig = Rig.running(
                EnvoyConfig.builder().actor(ActorType.of("t", this::actor).sleepAfterIdle(Duration.ofSeconds(10))))) {
            rig.pass(9000);
            rig.get("/");
            rig.pass(9000);
            try (Handle awake = context.keepAwake()) {
                rig.pass(60_000);
            }
            rig.pass(9999);
            assertThat(rig.events()).containsExactly(RUNNING);
            rig.pass(1);
            assertThat(rig.events()).containsExactly(RUNNING, new Event.SleepIntent());
        }
    }

    @Test
    void timersRunInTurnsAndEndWithTheirHandleOrTheStop() {
        try (Rig rig = Rig.running(this::actor)) {
            context.every(Duration.ofSeconds(1), () -> calls.add("tick " + context.holdsTurn()));
            context.after(Duration.ofSeconds(1), () -> calls.add("cancelled")).close();
            rig.pass(2500);
            rig.stop("a", 0, StopCause.GOING_AWAY);
            rig.pass(5000);
            assertThat(calls).containsExactly("start 0", "tick true", "tick true", "stop SLEEP");
            assertThat(rig.stopped()).isEqualTo(OK);
        }
    }

    @Test
    void aStopServesLateRequestsAndWaitsForAdmittedOnes() {
        try (Rig rig = Rig.running(this::actor)) {
            Rig.Tunnel slow = rig.get("/outside");
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.pass(5000);
            assertThat(rig.get("/late").text()).isEqualTo("done");
            gate.complete(true);
            rig.settle();
            assertThat(slow.text()).isEqualTo("done");
            assertThat(calls).endsWith("stop SLEEP");
            assertThat(rig.heard.get(rig.heard.size() - 1)).isInstanceOf(ToRivet.Events.class);
            assertThat(rig.get("/").head().headers()).containsEntry("x-rivet-error", "envoy.actor_not_found");
        }
    }

    @Test
    void aStopCutsOffWhatOverrunsAndDispatchesNothingThatWasQueued() {
        try (Rig rig = Rig.running(this::actor)) {
            Rig.Tunnel stuck = rig.get("/inside");
            Rig.Tunnel queued = rig.get("/queued");
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.pass(10_000);
            assertThat(List.of(stuck.head().status(), queued.head().status())).containsExactly(500, 503);
            assertThat(calls).containsExactly("start 0", "/inside", "stop SLEEP");
            assertThat(rig.stopped()).isEqualTo(OK);
        }
    }

    @Test
    void aDrainSleepsEveryActorAndRepeatsItselfOnANewSocket() {
        try (Rig rig = Rig.running(this::actor)) {
            rig.post(rig.core::shutdown);
            assertThat(rig.heard.subList(rig.heard.size() - 2, rig.heard.size()))
                    .hasExactlyElementsOfTypes(ToRivet.Stopping.class, ToRivet.Events.class);
            rig.start("b", 0);
            assertThat(rig.events("b", 0)).containsExactly(RUNNING, new Event.SleepIntent());
            rig.reconnect();
            assertThat(rig.heard(ToRivet.Stopping.class)).hasSize(2);
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.pass(24_000);
            assertThat(rig.core.ended).isNotDone();
            rig.pass(2500);
            assertThat(rig.stopped()).isEqualTo(OK);
            assertThat(rig.events("b", 0)).last().isEqualTo(new Event.Stopped(false, "its host shut down"));
            assertThat(rig.core.ended).isCompleted();
            assertThat(rig.wire().closing).isTrue();
        }
    }

    @Test
    void onEngine2ActorsFallAsleepBeforeTheDrainIsAnnounced() {
        try (Rig rig = Rig.running(this::actor)) {
            rig.request("a", null, "GET", "/", Map.of());
            rig.post(rig.core::shutdown);
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.pass(1000);
            assertThat(rig.stopped()).isEqualTo(OK);
            assertThat(rig.heard(ToRivet.Stopping.class)).isEmpty();
            rig.pass(2500);
            assertThat(rig.heard(ToRivet.Stopping.class)).hasSize(1);
            assertThat(rig.core.ended).isCompleted();
        }
    }

    @Test
    void theSocketClosesOnlyOnceTheLastStoppedIsAcknowledged() {
        try (Rig rig = Rig.running(this::actor)) {
            rig.post(rig.core::shutdownNow);
            rig.start("late", 0);
            rig.pass(400);
            assertThat(rig.wire().closing).isFalse();
            assertThat(rig.events("late", 0)).last().isEqualTo(new Event.Stopped(false, "its host shut down"));
            rig.deliver(new ToEnvoy.AckEvents(List.of(new Checkpoint("a", 0, 9), new Checkpoint("late", 0, 9))));
            assertThat(rig.wire().closing).isTrue();
        }
    }

    @Test
    void aShutdownBeforeTheFirstSessionEndsAtOnce() {
        try (Rig rig = Rig.dialling(EnvoyConfig.builder())) {
            rig.post(rig.core::shutdown);
            assertThat(rig.core.ended).isCompleted();
            assertThatThrownBy(rig.core.started::join).hasMessageContaining("stopped before");
        }
    }

    @Test
    void aBugOnTheLoopFailsTheClientAndEveryPendingCall() {
        try (Rig rig = Rig.running(this::actor)) {
            rig.answersStorage = false;
            CompletableFuture<Void> put = context.kv().async().putAll(List.of(KvEntry.of("k", "v")));
            rig.post(() -> {
                throw new IllegalStateException("bug");
            });
            rig.pass(1500);
            assertThatThrownBy(rig.core.ended::join).hasRootCauseMessage("bug");
            assertThat(put).isCompletedExceptionally();
            assertThat(rig.statuses).endsWith(Status.FAILED);
        }
    }

    @Test
    void metersCountWithoutIdsAndGoWithTheClient() {
        MeterRegistry registry = new SimpleMeterRegistry();
        try (Rig rig = Rig.running(EnvoyConfig.builder().actor("t", this::actor).meterRegistry(registry))) {
            rig.reconnect();
            rig.request("nobody", 0L, "GET", "/", Map.of());
            assertThat(registry.get("rivet.actors").gauge().value()).isOne();
            assertThat(registry.get("rivet.reconnects").functionCounter().count())
                    .isOne();
            assertThat(registry.get("rivet.refused")
                            .tag("reason", "not_here")
                            .functionCounter()
                            .count())
                    .isOne();
            assertThat(registry.get("rivet.storage.calls")
                            .tags("operation", "kv_list", "outcome", "ok")
                            .timer()
                            .count())
                    .isOne();
            assertThat(registry.get("rivet.loop").functionTimer().count()).isPositive();
            assertThat(registry.getMeters())
                    .flatExtracting(meter -> meter.getId().getTags())
                    .noneMatch(tag -> tag.getValue().equals("a"));
            rig.core.meters.close();
            assertThat(registry.getMeters()).isEmpty();
        }
    }
}
