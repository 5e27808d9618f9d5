package dev.rivetenvoy.client.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.spi.LocalActor;
import dev.rivetenvoy.client.spi.LocalActors;
import dev.rivetenvoy.client.spi.NotAdmittedException;
import dev.rivetenvoy.protocol.Command.StopCause;
import dev.rivetenvoy.protocol.Event;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What a caller on the same host can ask of an actor: calls that skip the engine, and sockets that allow sleep. */
class LocalCallTest {
    private final CompletableFuture<String> gate = new CompletableFuture<>();
    private final ActorCallbacks callbacks = new ActorCallbacks() {
        @Override
        public void onWebSocket(WebSocket socket) {
            ActorRuntime.of(context).allowSleepWhileOpen(socket);
        }
    };
    private ActorContext context;

    private EnvoyConfig.Builder config() {
        return EnvoyConfig.builder()
                .actor(ActorType.of("t", given -> {
                            context = given;
                            return callbacks;
                        })
                        .sleepAfterIdle(Duration.ofSeconds(10)));
    }

    private LocalActors actors() {
        return ActorRuntime.of(context).localActors();
    }

    private LocalActor target() {
        return actors().find("a").orElseThrow();
    }

    private CompletableFuture<String> holdTheTurn() {
        return target().call(given -> completedFuture(context.await(gate)));
    }

    private static CompletableFuture<String> quickCall(LocalActor actor) {
        return actor.call(given -> completedFuture("ran"));
    }

    private static void assertFails(CompletableFuture<?> call, Class<? extends EnvoyException> type, String code) {
        assertThat(call.handle((value, failure) -> failure).getNow(null))
                .isExactlyInstanceOf(type)
                .hasFieldOrPropertyWithValue("code", code);
    }

    @Test
    void aCallGetsTheCallbacksInATurnAndSendsNothingToTheEngine() {
        try (Rig rig = Rig.running(config())) {
            rig.heard.clear();
            CompletableFuture<List<Object>> call = actors().find("t", "key")
                    .orElseThrow()
                    .call(given -> completedFuture(
                            List.of(given, ActorRuntime.current().orElseThrow().context(), context.holdsTurn())));
            rig.settle();
            assertThat(call).isCompletedWithValue(List.of(callbacks, context, true));
            assertThat(rig.heard).isEmpty();
            assertThat(actors().find("t", "other")).isEmpty();
            assertThat(actors().find("other", "key")).isEmpty();
            assertThat(actors().find("b")).isEmpty();
        }
    }

    @Test
    void anOpenCallKeepsTheActorAwakeAndAStopWaitsForItButAdmitsNoOther() {
        try (Rig rig = Rig.running(config())) {
            LocalActor actor = target();
            CompletableFuture<String> open = actor.call(given -> gate);
            rig.pass(30_000);
            assertThat(rig.events()).containsExactly(new Event.Running());
            rig.stop("a", 0, StopCause.GOING_AWAY);
            rig.pass(5000);
            assertThat(rig.stopped()).isNull();
            assertThat(actors().find("a")).isEmpty();
            assertFails(quickCall(actor), NotAdmittedException.class, "envoy.actor_not_found");
            gate.complete("done");
            rig.settle();
            assertThat(open).isCompletedWithValue("done");
            assertThat(rig.stopped().ok()).isTrue();
        }
    }

    @Test
    void anAbortTellsACallThatBeganFromOneThatWasQueued() {
        try (Rig rig = Rig.running(config())) {
            CompletableFuture<String> begun = holdTheTurn();
            CompletableFuture<String> queued = quickCall(target());
            rig.settle();
            context.crash(new IllegalStateException("on purpose"));
            rig.settle();
            assertFails(begun, EnvoyException.class, "actor.outcome_unknown");
            assertFails(queued, NotAdmittedException.class, "envoy.actor_not_found");
        }
    }

    @Test
    void aStopCutsOffCallsThatOverrun() {
        try (Rig rig = Rig.running(config())) {
            CompletableFuture<String> begun = holdTheTurn();
            CompletableFuture<String> queued = quickCall(target());
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.pass(10_000);
            assertFails(begun, EnvoyException.class, "actor.outcome_unknown");
            assertFails(queued, NotAdmittedException.class, "envoy.actor_not_found");
            assertThat(rig.stopped().ok()).isTrue();
        }
    }

    @Test
    void aCallQueuedBehindADestroyNeverBegins() {
        try (Rig rig = Rig.running(config())) {
            CompletableFuture<String> destroying = target().call(given -> {
                context.destroy();
                return completedFuture("gone");
            });
            CompletableFuture<String> queued = quickCall(target());
            rig.settle();
            assertThat(destroying).isCompletedWithValue("gone");
            assertFails(queued, NotAdmittedException.class, "envoy.actor_not_found");
        }
    }

    @Test
    void aThawedHostAdmitsNothingEvenBeforeItsLoopHasRun() {
        try (Rig rig = Rig.running(config())) {
            LocalActor actor = target();
            rig.world.time.nanos += Rig.LOST_MS * 1_000_000;
            assertThat(actors().find("a")).isEmpty();
            assertFails(quickCall(actor), NotAdmittedException.class, "envoy.actor_not_found");
        }
    }

    @Test
    void openCallsAreBoundedForEachActorAndForTheHost() {
        try (Rig rig = Rig.running(config().maxRequestsPerActor(2).maxRequests(3))) {
            rig.start("b", 0);
            LocalActor other = actors().find("b").orElseThrow();
            List<CompletableFuture<String>> open =
                    List.of(target().call(given -> gate), target().call(given -> gate), other.call(given -> gate));
            assertFails(quickCall(target()), NotAdmittedException.class, "envoy.actor_overloaded");
            assertFails(quickCall(other), NotAdmittedException.class, "envoy.host_overloaded");
            gate.complete("done");
            rig.settle();
            CompletableFuture<String> later = quickCall(target());
            rig.settle();
            assertThat(open).allSatisfy(call -> assertThat(call).isCompletedWithValue("done"));
            assertThat(later).isCompletedWithValue("ran");
        }
    }

    @Test
    void aCallThatThrowsFailsAloneAndNeverLooksAsIfItHadNotBegun() {
        try (Rig rig = Rig.running(config())) {
            CompletableFuture<String> own = target().call(given -> {
                throw new EnvoyException("test.failed", "on purpose");
            });
            CompletableFuture<String> nested = target().call(given -> {
                throw new NotAdmittedException("envoy.actor_not_found", "of a nested call");
            });
            rig.settle();
            assertFails(own, EnvoyException.class, "test.failed");
            assertFails(nested, EnvoyException.class, "actor.outcome_unknown");
            assertThat(actors().find("a")).isPresent();
        }
    }

    @Test
    void aSocketThatAllowsSleepCountsOnlyItsMessagesAndIsClosedByTheStop() {
        try (Rig rig = Rig.running(config())) {
            Rig.Tunnel socket = rig.socket(0L);
            rig.pass(9000);
            socket.send(new TunnelDown.SocketMessage(new byte[1], true));
            rig.pass(9999);
            assertThat(rig.events()).containsExactly(new Event.Running());
            rig.pass(1);
            assertThat(rig.events()).endsWith(new Event.SleepIntent());
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.pass(100);
            assertThat(socket.last()).isEqualTo(new TunnelUp.SocketClose(1012, "actor.stopped", false));
        }
    }
}
