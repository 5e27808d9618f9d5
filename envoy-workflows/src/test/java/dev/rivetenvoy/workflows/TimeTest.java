package dev.rivetenvoy.workflows;

import static dev.rivetenvoy.workflows.PromisesTest.GO;
import static dev.rivetenvoy.workflows.Rig.codeOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Waits, deadlines and pruning, on a clock that the test moves. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class TimeTest {
    private static final Duration HOUR = Duration.ofHours(1);

    private Rig rig;
    private TestHost host;

    @BeforeEach
    void host(TestHost given) {
        host = given;
        rig = new Rig(host);
    }

    @Test
    void aThreeDayWaitLetsTheActorSleepAndEndsOnTimeWhateverIsCaught() {
        rig.start((flow, actor) -> {
            try {
                flow.sleep("long", Duration.ofDays(3));
            } catch (Throwable everything) {
                // The run must not go on from here.
            }
            return rig.step(flow, "after");
        });
        host.advance(Duration.ofDays(3).minusSeconds(1));
        assertThat(host.envoy().actors()).isEmpty();
        assertThat(rig.effects).isEmpty();

        host.advance(Duration.ofSeconds(2));
        assertThat(rig.effects).containsExactly("after");
    }

    @Test
    void aRunGoesOnUnaskedAfterACrash() {
        rig.start((flow, actor) -> flow.step("a", String.class, step -> {
            rig.effects.add("a");
            return rig.effects.size() == 1 ? actor.await(new CompletableFuture<>()) : "done";
        }));
        host.advance(Duration.ofSeconds(1));
        host.crash();
        host.advance(Duration.ofSeconds(45));

        assertThat(rig.effects).containsExactly("a", "a");
    }

    @Test
    void aStepBeginsOnlyOnceTheOneBeforeItIsSaved() {
        CompletableFuture<String> first = new CompletableFuture<>();
        rig.start((flow, actor) -> flow.step("a", String.class, step -> actor.await(first)) + rig.step(flow, "b"));
        host.advance(Duration.ofSeconds(1));
        host.link().stall();
        first.complete("a");
        host.advance(Duration.ofSeconds(2));
        assertThat(rig.effects).isEmpty();

        host.link().resume();
        assertThat(rig.result()).isEqualTo("ab");
    }

    @Test
    void aRunOutlivesAReleaseThatDefinesNoWorkflows() {
        rig.start((flow, actor) -> {
            flow.sleep("rest", HOUR);
            return rig.step(flow, "a");
        });
        host.advance(Duration.ofMinutes(5));
        rig.definesWorkflows = false;
        host.advance(HOUR.multipliedBy(2));
        rig.definesWorkflows = true;
        host.advance(HOUR);

        assertThat(rig.effects).containsExactly("a");
    }

    @Test
    void retriesKeepTheirCountAndTheirWaitsAcrossSleeps() {
        List<Instant> times = new CopyOnWriteArrayList<>();
        RetryPolicy slow =
                RetryPolicy.ofAttempts(3).withBackoff(HOUR, Duration.ofDays(1)).withoutJitter();
        rig.start((flow, actor) -> flow.step("a", String.class, slow, step -> {
            times.add(actor.context.now());
            throw new IOException("Down");
        }));
        host.advance(Duration.ofDays(1));

        assertThat(times)
                .extracting(time -> Duration.between(times.get(0), time).toMinutes())
                .containsExactly(0L, 60L, 180L);
        assertThat(rig.<RunStatus>of(Run::status)).isEqualTo(RunStatus.FAILED);
    }

    @Test
    void aDeadlineGoesByWhenTheMessageWasAccepted() {
        Rig.Code code = (flow, actor) -> flow.<String>parallel(
                        "both",
                        List.of(
                                new Branch<>(
                                        "queue",
                                        branch -> branch.receive("early", actor.inbox, HOUR)
                                                .orElse("none")),
                                new Branch<>(
                                        "signal",
                                        branch ->
                                                branch.receive("late", GO, HOUR).orElse("none"))))
                + flow.receive("next", GO);
        rig.start(code);
        rig.awaitOpen("late");
        rig.sleep();
        rig.code = (flow, actor) -> "This pauses the run, so that it looks at its messages late";
        rig.act(actor -> actor.inbox.send("in time"));
        host.advance(HOUR.multipliedBy(2));
        rig.of(run -> run.signal(GO, "too late"));
        rig.code = code;
        rig.of(Run::resume);

        assertThat(rig.result()).isEqualTo("[in time, none]too late");
    }

    @Test
    void ofTwoSleepsThatAreBothOverTheShorterWins() {
        Rig.Code code = (flow, actor) -> flow.race(
                "race",
                IntStream.of(3, 1, 2)
                        .mapToObj(hours -> new Branch<>("" + hours, branch -> {
                            branch.sleep("sleep", HOUR.multipliedBy(hours));
                            return "" + hours;
                        }))
                        .toList());
        rig.start(code);
        host.advance(Duration.ofMinutes(1));
        rig.code = (flow, actor) -> "This pauses the run";
        host.advance(Duration.ofDays(1));
        rig.code = code;
        rig.of(Run::resume);

        assertThat(rig.result()).isEqualTo("1");
    }

    @Test
    void aLoopsHistoryDoesNotGrowAndAFinishedInnerLoopIsNotRunAgain() {
        rig.start((flow, actor) -> ""
                + flow.loop("outer", Integer.class, 0, n -> n < 100, (round, n) -> {
                    round.loop(
                            "inner",
                            Integer.class,
                            0,
                            i -> i < 2,
                            (inner, i) -> i + rig.step(inner, "x").length());
                    round.sleep("rest", HOUR);
                    return n + 1;
                }));
        host.advance(HOUR.multipliedBy(2).plusMinutes(30));
        int early = rig.of(Run::timeline).size();
        host.advance(HOUR.multipliedBy(90));
        assertThat(rig.of(Run::timeline).size()).isEqualTo(early);

        host.advance(HOUR.multipliedBy(10));
        assertThat(rig.result()).isEqualTo("100");
        assertThat(rig.effects).hasSize(200);
    }

    @Test
    void aFinishedRunIsRemovedAfterSevenDaysAndItsIdIsFreeAgain() {
        rig.run((flow, actor) -> rig.step(flow, "a"));
        host.advance(Duration.ofDays(7).minusMinutes(1));
        assertThat(rig.result()).isEqualTo("a");

        host.advance(Duration.ofMinutes(2));
        assertThat(codeOf(rig::result)).isEqualTo("workflow_not_found");
        assertThat(rig.run((flow, actor) -> rig.step(flow, "b"))).isEqualTo("b");
    }

    @Test
    void aCompensationThatKeepsFailingPausesTheRunAndItsDeadLetterResumesIt() {
        AtomicBoolean isDown = new AtomicBoolean(true);
        rig.start((flow, actor) -> {
            rig.undoable(flow, "a");
            flow.onFailure("refund", step -> {
                if (isDown.get()) {
                    throw new IOException("Down");
                }
                rig.effects.add("refund");
            });
            throw new UserError("no", "No");
        });
        host.advance(Duration.ofDays(30));
        assertThat(rig.of(Run::info).error().orElseThrow()).contains("undo \"refund\"", "Down");
        assertThat(rig.effects).containsExactly("a");

        isDown.set(false);
        rig.act(actor -> actor.context.deadLetters().retry(rig.letters.get(0).id()));
        host.advance(Duration.ofSeconds(1));
        assertThat(codeOf(rig::result)).isEqualTo("no");
        assertThat(rig.effects).containsExactly("a", "refund", "undo a");
    }

    @Test
    void aStepThatIgnoresItsInterruptHoldsUpNothing() {
        CompletableFuture<String> end = new CompletableFuture<>();
        rig.start((flow, actor) -> flow.step("stuck", String.class, step -> {
            if (step.attempt() == 1) {
                awaitDespiteInterrupts(actor, end);
            }
            return "attempt " + step.attempt();
        }));
        host.advance(Duration.ofSeconds(66));
        rig.act(actor -> end.complete(""));

        assertThat(rig.result()).isEqualTo("attempt 2");
    }

    @Test
    void codeInATurnThatIgnoresItsInterruptUsesUpItsAttempts() {
        assertRunsOutOfAttempts((flow, hang) -> flow.runInTurn("stuck", () -> {
            rig.effects.add("attempt");
            hang.run();
        }));
    }

    @Test
    void onSuccessThatIgnoresItsInterruptUsesUpTheStepsAttempts() {
        assertRunsOutOfAttempts((flow, hang) -> flow.run("stuck", step -> {
            rig.effects.add("attempt");
            step.onSuccess(hang::run);
        }));
    }

    private static void awaitDespiteInterrupts(Rig.Actor actor, CompletableFuture<String> end) {
        while (!end.isDone()) {
            try {
                actor.await(end);
            } catch (EnvoyException interrupted) {
                Thread.interrupted();
            }
        }
    }

    private void assertRunsOutOfAttempts(BiConsumer<Flow, Runnable> operation) {
        CompletableFuture<String> end = new CompletableFuture<>();
        rig.start((flow, actor) -> {
            flow.sleep("first", Duration.ofSeconds(5));
            operation.accept(flow, () -> awaitDespiteInterrupts(actor, end));
            return "done";
        });
        try {
            host.advance(Duration.ofMinutes(10));
        } finally {
            end.complete("");
        }

        assertThat(rig.effects).hasSize(3);
        assertThat(codeOf(rig::result)).isEqualTo("workflow_failed");
        assertThat(rig.of(Run::info).error().orElseThrow()).contains("attempt 3", "ignored its interrupt");
    }

    @Test
    void aRunThatIsCancelledWhilePausedIsUndoneOnceItsCodeIsFixed() {
        rig.start((flow, actor) -> {
            rig.undoable(flow, "a");
            throw new IllegalStateException("bug");
        });
        host.advance(HOUR);
        rig.of(Run::cancel);
        host.advance(HOUR);
        assertThat(rig.of(Run::info).status()).isEqualTo(RunStatus.PAUSED);

        rig.code = (flow, actor) -> rig.undoable(flow, "a") + rig.step(flow, "b");
        rig.of(Run::resume);

        assertThat(codeOf(rig::result)).isEqualTo("workflow_cancelled");
        assertThat(rig.effects).containsExactly("a", "undo a");
    }

    @Test
    void aStopLetsTheRunningStepFinishAndBeginsNoOther() {
        rig.start((flow, actor) -> {
            flow.run("slow", step -> {
                rig.effects.add("slow");
                CompletableFuture<String> end = new CompletableFuture<>();
                actor.start.afterOutsideTurn(Duration.ofSeconds(5), () -> end.complete(""));
                actor.context.sleep();
                actor.await(end);
            });
            return flow.step("next", String.class, step -> "stopping: " + actor.context.isStopping());
        });
        host.advance(Duration.ofSeconds(10));

        assertThat(rig.replays).hasValue(2);
        assertThat(rig.result()).isEqualTo("stopping: false");
        assertThat(rig.effects).containsExactly("slow");
    }

    @Test
    void aCallerThatWaitsDoesNotHoldUpAStop() {
        rig.start((flow, actor) -> flow.receive("wait", GO));
        Instant before = host.now();

        assertThat(codeOf(() -> rig.act(actor -> {
                    actor.context.sleep();
                    actor.work.get("r").await();
                })))
                .isEqualTo("workflow_unfinished");
        assertThat(Duration.between(before, host.now())).isLessThan(Duration.ofSeconds(1));
    }
}
