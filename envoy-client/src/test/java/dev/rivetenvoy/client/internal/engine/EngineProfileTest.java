package dev.rivetenvoy.client.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.protocol.Checkpoint;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.CommandWrapper;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.TunnelDown;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EngineProfileTest {
    private final EngineProfile engine = new EngineProfile();

    private static ToEnvoy start(long generation, Long... hibernating) {
        return new ToEnvoy.Commands(List.of(new CommandWrapper(
                new Checkpoint("a", generation, 1), new Command.Start("t", "k", 7, null, List.of(hibernating), null))));
    }

    private static ToEnvoy socket(Long generation) {
        return new ToEnvoy.Tunnel(1, 0, new TunnelDown.SocketOpen("a", generation, "/", Map.of()));
    }

    @Test
    void untilTheLineIsKnownEveryAnswerIsSafeOnBoth() {
        engine.recognise(start(1));
        assertThat(engine.mustSleepBeforeStopping()).isTrue();
        assertThat(engine.incarnation(7)).isEqualTo(Instant.ofEpochMilli(7));
    }

    @Test
    void theNewestSignDecidesTheLine() {
        for (List<ToEnvoy> signs : List.of(List.of(socket(null), socket(4L)), List.of(start(2, 9L), start(0)))) {
            engine.recognise(signs.get(0));
            assertThat(engine.mustSleepBeforeStopping()).isTrue();
            assertThat(engine.incarnation(7)).isEqualTo(Instant.EPOCH);
            engine.recognise(signs.get(1));
            assertThat(engine.mustSleepBeforeStopping()).isFalse();
            assertThat(engine.incarnation(7)).isEqualTo(Instant.ofEpochMilli(7));
        }
    }

    @Test
    void announcedLimitsAreCutToWhatTheLinkCanCarry() {
        engine.announced(new ToEnvoy.Init(40_000, 10_000, 32 << 20));
        assertThat(engine.maxBodyBytes()).isEqualTo(30 << 20);
        assertThat(engine.maxSocketMessageBytes(EngineLine.ENGINE_3)).isEqualTo(15 << 20);
        assertThat(engine.stopTimeout(Duration.ofSeconds(15))).hasSeconds(8);
        assertThat(engine.stopTimeout(Duration.ofSeconds(5))).hasSeconds(5);
    }
}
