package dev.rivetenvoy.workflows;

import static dev.rivetenvoy.workflows.PromisesTest.GO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Many runs in one actor. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class ScaleTest {
    @Test
    void tenThousandWaitingRunsHoldNoThread(TestHost host) {
        Rig rig = new Rig(host);
        AtomicInteger inside = new AtomicInteger();
        rig.code = (flow, actor) -> {
            inside.incrementAndGet();
            try {
                return flow.receive("wait", GO);
            } finally {
                inside.decrementAndGet();
            }
        };
        rig.act(actor -> IntStream.range(0, 10_000).forEach(i -> actor.work.start("r" + i, "input")));
        host.advance(Duration.ofMinutes(5));

        assertThat(rig.replays).hasValue(10_000);
        assertThat(inside).hasValue(0);
        assertThat(host.envoy().actors()).isEmpty();
    }

    @Test
    void runsBeyondTheLimitWaitTheirTurnAndHoldUpNoOtherWork(TestHost host) {
        Rig rig = new Rig(host);
        CompletableFuture<String> end = new CompletableFuture<>();
        rig.code = (flow, actor) -> flow.step("slow", String.class, step -> {
            rig.effects.add(flow.runId());
            return actor.await(end);
        });
        rig.act(actor -> {
            IntStream.range(0, 1100).forEach(i -> actor.work.start("r" + i, "input"));
            actor.context.schedule(Rig.Desk.class).after(Duration.ofSeconds(1), desk -> desk.add(1));
        });
        host.advance(Duration.ofSeconds(20));
        assertThat(rig.effects).hasSize(256);
        assertThat(rig.count()).isEqualTo(1);

        rig.act(actor -> end.complete("done"));
        host.advance(Duration.ofMinutes(1));
        assertThat(rig.effects).hasSize(1100).doesNotHaveDuplicates();
    }

    @Test
    void branchesThatOutnumberTheHostsThreadsAllEndAndACrashGivesTheirThreadsBack(TestHost host) {
        Rig rig = new Rig(host, UnaryOperator.identity(), config -> config.maxThreads(64));
        rig.code = (flow, actor) -> ""
                + flow.parallel(
                        "all",
                        IntStream.range(0, 20)
                                .mapToObj(i -> new Branch<>(
                                        "" + i,
                                        branch -> branch.step("work", String.class, step -> {
                                            if (rig.effects.add("work") && rig.effects.size() == 30) {
                                                actor.start.crash(new IOException("Out of luck"));
                                            }
                                            return "done";
                                        })))
                                .toList());
        rig.act(actor -> IntStream.range(0, 10).forEach(i -> actor.work.start("r" + i, "input")));
        host.advance(Duration.ofMinutes(10));

        assertThat(rig.<List<RunStatus>>ask(actor ->
                        Workflows.of(actor.context).runs().map(RunInfo::status).toList()))
                .hasSize(10)
                .containsOnly(RunStatus.COMPLETED);
    }

    @Test
    void anActorThatStartsManyRunsStillKnowsTheOldIds(TestHost host) {
        Rig rig = new Rig(host);
        rig.code = (flow, actor) -> rig.step(flow, flow.runId());
        for (int runs : new int[] {200, 400}) {
            rig.act(actor ->
                    IntStream.range(0, 2 * runs).forEach(i -> actor.work.start("r" + (runs - 1 - i % runs), "input")));
            host.advance(Duration.ofMinutes(5));
        }

        assertThat(rig.effects).hasSize(400).doesNotHaveDuplicates();
        assertThat(rig.<Long>ask(actor -> Workflows.of(actor.context).runs().count()))
                .isEqualTo(400);
    }

    @Test
    void aStepCostsOneSaveAndRunsShareThem(TestHost host) {
        Rig rig = new Rig(host);
        rig.code = (flow, actor) -> ""
                + flow.loop(
                        "steps",
                        Integer.class,
                        0,
                        n -> n < 20,
                        (round, n) -> n + rig.step(round, "x").length());
        rig.act(actor -> actor.work.start("first", "input").await());

        assertThat(putsOf(rig, 1)).isBetween(20L, 24L);
        assertThat(putsOf(rig, 32)).isLessThan(60);
    }

    private static long putsOf(Rig rig, int runs) {
        LongSupplier puts = () -> rig.meters.get("rivet.storage.calls").tag("operation", "kv_put").timers().stream()
                .mapToLong(Timer::count)
                .sum();
        long before = puts.getAsLong();
        rig.act(actor -> IntStream.range(0, runs)
                .mapToObj(i -> actor.work.start(runs + "." + i, "input"))
                .toList()
                .forEach(Run::await));
        return puts.getAsLong() - before;
    }
}
