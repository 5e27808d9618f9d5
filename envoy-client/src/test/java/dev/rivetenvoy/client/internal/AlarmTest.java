package dev.rivetenvoy.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.protocol.Command.StopCause;
import dev.rivetenvoy.protocol.Event;
import dev.rivetenvoy.protocol.ToRivet;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AlarmTest {
    private final List<Long> rings = new ArrayList<>();
    private ActorContext context;
    private Task handler = () -> {};

    private ActorCallbacks actor(ActorContext given) {
        context = given;
        return new ActorCallbacks() {
            @Override
            public void onAlarm() throws Exception {
                rings.add(given.now().toEpochMilli() - World.EPOCH_MS);
                handler.run();
            }
        };
    }

    private void set(Rig rig, long atMs) {
        context.post(() -> context.setAlarm(Instant.ofEpochMilli(World.EPOCH_MS + atMs)));
        rig.settle();
    }

    /** Returns what the engine was last told, or -1 for a clear. */
    private static long engineAlarm(Rig rig, long generation) {
        Long last = rig.events("a", generation).stream()
                .filter(Event.SetAlarm.class::isInstance)
                .map(Event.SetAlarm.class::cast)
                .reduce((a, b) -> b)
                .orElseThrow()
                .alarmTs();
        return last == null ? -1 : last - World.EPOCH_MS;
    }

    @Test
    void ringsOnceOnTimeAndIsThenCleared() {
        try (Rig rig = Rig.running(this::actor)) {
            rig.heard.clear();
            set(rig, 100_000);
            assertThat(rig.heard).hasExactlyElementsOfTypes(ToRivet.Events.class, ToRivet.Kv.class);
            assertThat(engineAlarm(rig, 0)).isEqualTo(100_000);
            assertThat(context.alarm()).contains(Instant.ofEpochMilli(World.EPOCH_MS + 100_000));
            rig.pass(200_000);
            assertThat(rings).containsExactly(100_000L);
            assertThat(engineAlarm(rig, 0)).isEqualTo(-1);
            assertThat(rig.store.kv).isEmpty();
        }
    }

    @Test
    void theEnginesAlarmStaysAheadFromBeforeItIsDueUntilItIsHandled() {
        try (Rig rig = Rig.running(this::actor)) {
            handler = () -> context.await(new CompletableFuture<>());
            set(rig, 60_000);
            for (long now = 0; now < 200_000; now += 500, rig.pass(500)) {
                assertThat(engineAlarm(rig, 0) - now)
                        .as("at %d", now)
                        .isGreaterThan(15_000)
                        .isLessThanOrEqualTo(Math.max(60_000 - now, 33_000));
            }
        }
    }

    @Test
    void outlivesSleepAndAnEarlierWakeRingsNothing() {
        try (Rig rig = Rig.running(this::actor)) {
            set(rig, 5000);
            rig.stop("a", 0, StopCause.SLEEP_INTENT);
            rig.pass(1000);
            assertThat(engineAlarm(rig, 0)).isEqualTo(5000);
            rig.start("a", 1);
            rig.pass(10_000);
            assertThat(rings).containsExactly(5000L);
        }
    }

    @Test
    void aSetThatHadNoEffectLeavesTheEarlierAlarm() {
        try (Rig rig = Rig.running(this::actor)) {
            set(rig, 100_000);
            rig.cut();
            set(rig, 50_000);
            rig.pass(30_000);
            rig.awaitDial();
            rig.accept();
            rig.pass(100_000);
            assertThat(rings).containsExactly(100_000L);
        }
    }

    @Test
    void aHandlerThatThrowsRunsAgainAtDoublingIntervals() {
        try (Rig rig = Rig.running(this::actor)) {
            handler = () -> {
                throw new IOException();
            };
            set(rig, 0);
            rig.pass(40_000);
            assertThat(rings).containsExactly(0L, 5000L, 15_000L, 35_000L);
        }
    }

    @Test
    void aHandlerCanSetTheNextAndAClearStopsIt() {
        try (Rig rig = Rig.running(this::actor)) {
            handler = () -> context.setAlarm(context.now().plusSeconds(1));
            set(rig, 1000);
            rig.pass(3500);
            context.post(context::clearAlarm);
            rig.pass(5000);
            assertThat(rings).containsExactly(1000L, 2000L, 3000L);
        }
    }

    @Test
    void aCrashLeavesAnOverdueAlarmAheadEvenAfterAnOutageAndNoAlarmIsNeverCleared() {
        try (Rig rig = Rig.running(this::actor)) {
            handler = () -> context.crash(new IOException());
            set(rig, 0);
            assertThat(engineAlarm(rig, 0)).isEqualTo(16_000);
            rig.pass(20_000);
            rig.reconnect();
            assertThat(engineAlarm(rig, 0)).isGreaterThan(36_000);
            rig.store.kv.clear();
            rig.start("a", 1);
            rig.stop("a", 1, StopCause.SLEEP_INTENT);
            rig.pass(100);
            assertThat(rig.events("a", 1)).noneMatch(Event.SetAlarm.class::isInstance);
        }
    }

    @Test
    void theStoredRecordOfTheFirstReleaseRings() {
        try (Rig rig = Rig.connected(EnvoyConfig.builder().actor("t", this::actor))) {
            rig.store.kv.put(
                    HexFormat.of().parseHex("8101"),
                    HexFormat.of().parseHex("01" + HexFormat.of().toHexDigits(World.EPOCH_MS + 7)));
            rig.start("a", 0);
            rig.pass(10);
            assertThat(rings).containsExactly(7L);
        }
    }
}
