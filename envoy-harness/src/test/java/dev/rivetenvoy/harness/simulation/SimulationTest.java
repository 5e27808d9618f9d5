package dev.rivetenvoy.harness.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code tools/simulate} runs more seeds, or traces one. */
class SimulationTest {
    private final Seeds seeds = new Seeds();
    private final PrintStream log = System.err;

    /** The faults would fill the log with thousands of stacks. */
    @BeforeEach
    void silenceTheLog() {
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    }

    @AfterEach
    void restoreTheLog() {
        System.setErr(log);
        seeds.close();
    }

    @ParameterizedTest
    @CsvSource({"plain, 200", "typed, 300", "flows, 100", "local-sql, 30", "remote-sql, 30"})
    void thePromisesHoldUnderFaults(String workload, int count) {
        assertThat(seeds.runMany(workload, 0, count)).as("acknowledged writes").isGreaterThan(2L * count);
    }

    /** One run counts the storage calls. Then, for each, the host dies just before it in one run and just after in another. */
    @ParameterizedTest
    @ValueSource(strings = {"kv", "local-sql"})
    void typedActorsOutliveACrashAtEveryStorageCall(String workload) {
        int moments = seeds.run(workload, 0, Integer.MAX_VALUE).storageMoments();
        assertThat(moments).isGreaterThan(50);
        for (int moment = 0; moment < moments; moment++) {
            seeds.run(workload, 0, moment);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1})
    void randomWorkflowsOutliveACrashAtEverySave(long seed) {
        int moments = seeds.run("flows", seed, Integer.MAX_VALUE).storageMoments();
        assertThat(moments).isGreaterThan(50);
        for (int moment = 0; moment < moments; moment++) {
            seeds.run("flows", seed, moment);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "flows", "kv", "local-sql", "remote-sql"})
    void aSeedRepeatsExactly(String workload) {
        for (long seed = 0; seed < 8; seed++) {
            assertThat(seeds.run(workload, seed, Seeds.NO_CRASH_PLANNED))
                    .as("seed %d", seed)
                    .isEqualTo(seeds.run(workload, seed, Seeds.NO_CRASH_PLANNED));
        }
    }
}
