package dev.rivetenvoy.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code -Dseeds=100000} runs more, and {@code -DfirstSeed=N -Dseeds=1} repeats one. */
class SimulationTest {
    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS)
    void thePromisesHoldUnderFaults() {
        long first = Long.getLong("firstSeed", 0);
        long seeds = Long.getLong("seeds", 300);
        long acknowledged = 0;
        for (long seed = first; seed < first + seeds; seed++) {
            try {
                acknowledged += new Simulation(seed).run();
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError(
                        "Repeat with -DfirstSeed=" + seed + " -Dseeds=1: " + failure.getMessage(), failure);
            }
        }
        System.out.println(seeds + " seeds, " + acknowledged + " acknowledged requests");
        assertThat(acknowledged).isGreaterThan(3 * seeds);
    }

    @Test
    void aSeedRepeatsExactly() {
        assertThat(LongStream.range(0, 5)
                        .map(seed -> new Simulation(seed).run())
                        .toArray())
                .containsExactly(LongStream.range(0, 5)
                        .map(seed -> new Simulation(seed).run())
                        .toArray());
    }
}
