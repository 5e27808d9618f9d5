package dev.rivetenvoy.client.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.ActorFactory;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.internal.link.Disconnect;
import dev.rivetenvoy.client.status.ConnectionState;
import dev.rivetenvoy.client.status.ConnectionState.Phase;
import dev.rivetenvoy.client.status.Status;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest {
    private static final ActorFactory PONG = Rig.serving((context, request) -> Response.text("pong"));

    @Test
    void announcesEveryNameFirstAndAnswersAPingBeforeTheInit() {
        try (Rig rig = Rig.dialling(EnvoyConfig.builder().actor("t", PONG))) {
            rig.onLoop(rig.wire().events::opened);
            List<ToRivet> sent = new ArrayList<>();
            rig.wire().onSend = sent::add;
            rig.core.register(ActorType.of("late", PONG));
            rig.deliver(new ToEnvoy.Ping(7));
            assertThat(sent).containsExactly(new ToRivet.Pong(7));
            assertThat(rig.core.started).isNotDone();
            rig.deliver(new ToEnvoy.Init(Rig.LOST_MS, 30_000, 1 << 20));
            assertThat(rig.heard(ToRivet.Metadata.class))
                    .extracting(metadata -> metadata.actorNames().keySet())
                    .containsExactly(Set.of("t"), Set.of("late", "t"));
            assertThat(rig.core.started).isCompleted();
        }
    }

    @Test
    void aFurtherInitKeepsTheSessionAndChangesTheLeaseWithoutRenewingIt() {
        try (Rig rig = Rig.running(PONG)) {
            rig.pings = false;
            rig.core.register(ActorType.of("late", PONG));
            rig.pass(2000);
            rig.deliver(new ToEnvoy.Init(4500, 30_000, 1 << 20));
            assertThat(rig.get("/").text()).isEqualTo("pong");
            assertThat(rig.statuses).containsExactly(Status.CONNECTED);
            assertThat(rig.events()).hasSize(1);
            rig.pass(1999);
            assertThat(rig.core.actors.size()).isOne();
            rig.pass(1);
            assertThat(rig.core.actors.size()).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TOKEN", "DNS", "TCP", "TLS", "UPGRADE", "INIT"})
    void oneDeadlineCoversTheAttemptAndNamesItsPhase(Phase phase) {
        try (Rig rig = Rig.dialling(EnvoyConfig.builder())) {
            rig.pass(9000);
            rig.onLoop(() -> rig.wire().events.reached(phase));
            rig.pass(1000);
            assertThat(rig.wires.get(0).abandoned).isTrue();
            ConnectionState state = rig.core.diagnostics().connection();
            assertThat(state.lastFailure().orElseThrow()).contains("connection.timeout", phase.name());
            assertThat(state.nextRetry()).isPresent();
        }
    }

    @Test
    void aSilentEngineIsSuspectAndThenDropped() {
        try (Rig rig = Rig.connected(EnvoyConfig.builder())) {
            rig.pings = false;
            rig.pass(12_000);
            assertThat(rig.statuses).containsExactly(Status.CONNECTED, Status.SUSPECT, Status.RETRYING);
            assertThat(rig.core.diagnostics().connection().lastFailure().orElseThrow())
                    .contains("read_timeout");
        }
    }

    @Test
    void anEngineThatPingsButDoesNotReadIsDropped() {
        try (Rig rig = Rig.connected(EnvoyConfig.builder())) {
            rig.wire().clogged = true;
            rig.pass(17_000);
            assertThat(rig.wires.get(0).abandoned).isFalse();
            rig.pass(1500);
            assertThat(rig.core.diagnostics().connection().lastFailure().orElseThrow())
                    .contains("write_timeout");
        }
    }

    @Test
    void failuresBackOffAndOnlyALastingSessionResetsThat() {
        try (Rig rig = Rig.dialling(EnvoyConfig.builder())) {
            for (long full : new long[] {100, 200, 400, 800, 1600, 3200, 6400, 10_000, 10_000}) {
                rig.cut();
                assertThat(rig.awaitDial()).isBetween(full / 2, full);
            }
            rig.accept();
            rig.cut();
            assertThat(rig.awaitDial()).isGreaterThanOrEqualTo(5000);
            rig.accept();
            rig.pass(10_500);
            rig.cut();
            assertThat(rig.awaitDial()).isBetween(50L, 100L);
        }
    }

    @Test
    void aSessionWithActorsIsReplacedAtOnceButNotWithoutEnd() {
        try (Rig rig = Rig.running(PONG)) {
            List<Long> waits = new ArrayList<>();
            for (int i = 0; i < 12; i++) {
                rig.cut();
                waits.add(rig.awaitDial());
                rig.accept();
            }
            assertThat(waits.subList(0, 5)).allMatch(wait -> wait < 20);
            assertThat(waits.get(11)).isBetween(1000L, 2000L);
        }
    }

    @Test
    void refusalsAndFailuresBackOffApart() {
        try (Rig rig = Rig.connected(EnvoyConfig.builder())) {
            for (long full : new long[] {100, 200, 400}) {
                rig.cut();
                assertThat(rig.awaitDial()).isBetween(full / 2, full);
                rig.end(Disconnect.closed(1008, "namespace.not_found"));
                rig.post(rig.core::reconnectNow);
                assertThat(rig.awaitDial()).isBetween(10_000L, 30_000L);
            }
        }
    }

    @Test
    void reconnectNowSkipsATransportWaitButNotTheEnginesOwn() {
        try (Rig rig = Rig.connected(EnvoyConfig.builder())) {
            rig.cut();
            rig.post(rig.core::reconnectNow);
            assertThat(rig.wires).hasSize(2);
            rig.end(Disconnect.closed(1013, "envoy.connect_unavailable;retry_after_ms=4000"));
            rig.post(rig.core::reconnectNow);
            assertThat(rig.awaitDial()).isEqualTo(4000);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "auth.invalid_token",
                "api.forbidden#ray",
                "auth.token_expired",
                "envoy.invalid_pool_name",
                "ws.eviction#ray"
            })
    void aTerminalRefusalEndsTheClientWithTheEnginesReason(String reason) {
        try (Rig rig = Rig.dialling(EnvoyConfig.builder().token("top-secret-token"))) {
            rig.end(Disconnect.closed(1008, reason));
            assertThatThrownBy(rig.core.started::join)
                    .cause()
                    .hasMessageContaining(reason.replace("#ray", ""))
                    .hasMessageNotContaining("top-secret");
            assertThat(rig.core.ended).isCompletedExceptionally();
            assertThat(rig.statuses).containsExactly(Status.FAILED);
        }
    }

    @Test
    void anUnknownNamespaceIsFinalOnlyAfterTenSeconds() {
        try (Rig rig = Rig.dialling(EnvoyConfig.builder())) {
            long waited = 0;
            for (rig.end(Disconnect.closed(1008, "namespace.not_found"));
                    !rig.core.ended.isDone();
                    rig.end(Disconnect.closed(1008, "namespace.not_found"))) {
                waited += rig.awaitDial();
            }
            assertThat(waited).isBetween(10_000L, 11_000L);
            assertThatThrownBy(rig.core.started::join).hasMessageContaining("namespace.not_found");
        }
    }

    @Test
    void aMissingPoolIsCreatedOnlyIfAllowed() {
        try (Rig rig = Rig.dialling(EnvoyConfig.builder());
                Rig off = Rig.dialling(EnvoyConfig.builder().createPool(false))) {
            rig.end(Disconnect.closed(1008, "pool.not_found"));
            rig.onLoop(() -> rig.poolCalls.get(0).accept(Optional.empty()));
            assertThat(rig.wires).hasSize(2);
            assertThat(rig.statuses).isEmpty();
            off.end(Disconnect.closed(1008, "pool.not_found"));
            assertThat(off.poolCalls).isEmpty();
        }
    }

    @Test
    void whatAReplacedSocketDeliversChangesNothing() {
        try (Rig rig = Rig.running(PONG)) {
            FakeWire old = rig.wire();
            rig.reconnect();
            rig.onLoop(() -> {
                old.events.received(
                        new ToEnvoy.Commands(List.of(rig.command("a", 0, new Command.Stop(Command.StopCause.LOST)))));
                old.events.ended(Disconnect.closed(1000, "ws.eviction"));
            });
            assertThat(rig.get("/").text()).isEqualTo("pong");
            assertThat(rig.core.status.get()).isEqualTo(Status.CONNECTED);
        }
    }

    @Test
    void theLeaseRunsFromTheLastPingAndAbortsEveryActor() {
        try (Rig rig = Rig.running(PONG)) {
            rig.pings = false;
            rig.pass(Rig.LOST_MS - 501);
            assertThat(rig.core.actors.size()).isOne();
            rig.pass(1);
            assertThat(rig.core.actors.size()).isZero();
            rig.awaitDial();
            rig.accept();
            assertThat(rig.stopped().ok()).isFalse();
        }
    }

    @Test
    void aThawedHostCannotRenewItsLeaseWithBufferedPings() {
        try (Rig rig = Rig.running(PONG)) {
            rig.world.time.nanos += Rig.LOST_MS * 1_000_000;
            rig.world.onLoop(() -> rig.wire().events.received(new ToEnvoy.Ping(1)));
            assertThat(rig.core.actors.size()).isZero();
            assertThat(rig.wire().abandoned).isTrue();
        }
    }

    @Test
    void aLongOutageLogsALineAMinuteAndACleanStopNone() {
        try (CapturedLog log = new CapturedLog()) {
            try (Rig rig = Rig.running(PONG)) {
                rig.post(rig.core::shutdown);
                rig.stop("a", 0, Command.StopCause.SLEEP_INTENT);
                rig.pass(2000);
                assertThat(rig.statuses).containsExactly(Status.CONNECTED, Status.DRAINING, Status.STOPPED);
            }
            assertThat(log.lines).isEmpty();
            try (Rig rig = Rig.dialling(EnvoyConfig.builder())) {
                while (rig.world.time.nanos < TimeUnit.MINUTES.toNanos(10)) {
                    rig.cut();
                    rig.awaitDial();
                }
                assertThat(rig.wires.size()).isGreaterThan(60);
                assertThat(log.lines).hasSizeBetween(8, 11);
            }
        }
    }
}
