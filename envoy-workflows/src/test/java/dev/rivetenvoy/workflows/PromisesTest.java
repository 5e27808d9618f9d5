package dev.rivetenvoy.workflows;

import static dev.rivetenvoy.workflows.Rig.codeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.QueueKey;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What workflows promise, as far as it needs no long wait. It runs on the real engine, and on the in-memory one. */
@RivetTest
class PromisesTest {
    static final Signal<String> GO = new Signal<>("go", String.class);

    private Rig rig;

    @BeforeEach
    void host(TestHost host) {
        rig = new Rig(host);
    }

    @Test
    void anIdStartsOnceAndItsStepsRunOnceAcrossASleepAndACrash() {
        rig.start((flow, actor) ->
                rig.step(flow, "a") + flow.receive("first", GO) + rig.step(flow, "a") + flow.receive("second", GO));
        rig.awaitOpen("first");
        rig.sleep();
        rig.act(actor -> actor.work.start("r", "again").signal(GO, "1"));
        rig.awaitOpen("second");
        rig.host.crash();
        rig.of(run -> run.signal(GO, "2"));

        assertThat(rig.result()).isEqualTo("a1a2");
        assertThat(rig.<String>ask(actor -> actor.work.start("r", "late").await()))
                .isEqualTo("a1a2");
        assertThat(rig.effects).containsExactly("a", "a");
    }

    @Test
    void aStartIsUndoneWithItsTurn() {
        rig.code = (flow, actor) -> rig.step(flow, "a");
        codeOf(() -> rig.act(actor -> {
            actor.work.start("r", "input");
            throw new UserError("no", "No");
        }));
        rig.sleep();

        assertThat(codeOf(rig::result)).isEqualTo("workflow_not_found");
        assertThat(rig.effects).isEmpty();
    }

    @Test
    void attemptsAreNumberedAndShareAKeyThatNoOtherStepHas() {
        List<String> keys = new CopyOnWriteArrayList<>();
        String result = rig.run((flow, actor) -> {
            flow.run("shaky", step -> keys.add(step.idempotencyKey()));
            return flow.step("shaky", String.class, step -> {
                keys.add(step.idempotencyKey());
                step.onSuccess(() -> actor.count.update(n -> n + 1));
                if (step.attempt() < 3) {
                    throw new IOException("Not yet");
                }
                return "attempt " + step.attempt();
            });
        });
        rig.act(actor -> actor.work.start("other", "input").await());

        assertThat(result).isEqualTo("attempt 3");
        assertThat(keys.subList(1, 4)).containsOnly(keys.get(1));
        assertThat(Set.copyOf(keys)).hasSize(4);
        assertThat(rig.count()).isEqualTo(2);
    }

    @Test
    void aStepThatACrashCutsOffRunsAgainWithItsKeyAndUsesNoAttempt() {
        rig.start((flow, actor) -> flow.step("pay", String.class, RetryPolicy.ofAttempts(1), step -> {
            rig.effects.add(step.idempotencyKey());
            return rig.effects.size() == 1 ? actor.await(new CompletableFuture<>()) : "attempt " + step.attempt();
        }));
        while (rig.effects.isEmpty()) {
            rig.of(run -> run.awaitEnd(Duration.ofMillis(10)));
        }
        rig.host.crash();

        assertThat(rig.result()).isEqualTo("attempt 1");
        assertThat(rig.effects).hasSize(2).containsOnly(rig.effects.get(0));
    }

    @Test
    void aResultAndItsChangesAreSavedTogetherOrNotAtAll() {
        rig.run((flow, actor) -> flow.step("a", String.class, step -> {
            step.onSuccess(() -> actor.count.update(n -> n + step.attempt()));
            step.onSuccess(() -> {
                switch (step.attempt()) {
                    case 1 -> throw new IllegalStateException("Not yet");
                    case 2 -> actor.context.commit();
                    default -> {}
                }
            });
            return "done";
        }));

        assertThat(rig.count()).isEqualTo(3);
    }

    @Test
    void aFailedStepCanBeCaughtAndIsTheSameInAReplay() {
        rig.start((flow, actor) -> {
            String seen = "";
            try {
                flow.run("refused", step -> {
                    rig.effects.add("refused");
                    throw new UserError("no_stock", "None left", Map.of("left", 0));
                });
            } catch (UserError error) {
                seen += error.code() + error.metadata().orElseThrow();
            }
            try {
                flow.run("broken", step -> {
                    rig.effects.add("broken");
                    throw new IOException("Down");
                });
            } catch (StepFailedException failure) {
                seen += failure.step();
            }
            return seen + flow.receive("wait", GO);
        });
        rig.awaitOpen("wait");
        rig.sleep();
        rig.of(run -> run.signal(GO, "!"));

        assertThat(rig.result()).isEqualTo("no_stock{left=0}broken!");
        assertThat(rig.effects).containsExactly("refused", "broken", "broken", "broken");
    }

    @Test
    void aStepThatTimesOutIsInterruptedAndItsLateResultIsDropped() {
        StepOptions quick = StepOptions.DEFAULT.withTimeout(Duration.ofMillis(500));
        String result = rig.run((flow, actor) -> flow.step("slow", String.class, quick, step -> {
            if (step.attempt() == 1) {
                assertThatThrownBy(() -> actor.await(new CompletableFuture<>())).isInstanceOf(EnvoyException.class);
                step.onSuccess(() -> actor.count.set(99L));
                return "late";
            }
            return "in time";
        }));

        assertThat(result).isEqualTo("in time");
        assertThat(rig.count()).isZero();
    }

    @Test
    void aFailureUndoesStepsOfBranchesAndRoundsLatestFirstAndHidesItsCause() {
        rig.start((flow, actor) -> {
            rig.undoable(flow, "first");
            flow.parallel(
                    "both",
                    List.of(
                            new Branch<>("late", late -> late.receive("wait", GO) + rig.undoable(late, "late")),
                            new Branch<>("early", early -> {
                                rig.undoable(early, "early");
                                early.runInTurn("go", () -> actor.work.get("r").signal(GO, ""));
                                return "";
                            })));
            flow.loop("rounds", Integer.class, 0, n -> n < 3, (round, n) -> {
                String unused = n == 1 ? rig.step(round, "plain") : rig.undoable(round, "round " + n);
                return n + 1;
            });
            flow.receive("end", actor.inbox);
            return flow.step("last", String.class, step -> {
                throw new IOException("The password is wrong");
            });
        });
        rig.awaitOpen("end");
        rig.sleep();
        rig.effects.clear();
        rig.act(actor -> actor.inbox.send("end"));

        assertThatThrownBy(rig::result).hasMessage("The run work/r failed at the step last");
        assertThat(rig.effects)
                .containsExactly("undo round 2", "undo round 0", "undo late", "undo early", "undo first");
        assertThat(rig.of(Run::info).error().orElseThrow()).contains("The password is wrong");
    }

    @Test
    void aFailingBranchLetsTheOthersRecordTheirStepsAndEndsTheirWaits() {
        CompletableFuture<String> slow = new CompletableFuture<>();
        rig.start((flow, actor) -> flow.<String>parallel(
                        "all",
                        List.of(
                                new Branch<>("slow", branch -> {
                                    branch.step("slow step", String.class, step -> {
                                        rig.effects.add("slow");
                                        return actor.await(slow);
                                    });
                                    branch.onFailure("undo", step -> rig.effects.add("undo slow"));
                                    return rig.step(branch, "never");
                                }),
                                new Branch<>("waiting", branch -> branch.receive("for ever", actor.inbox)),
                                new Branch<>("failing", branch -> {
                                    throw new UserError("sold_out", branch.receive("go", GO));
                                })))
                .toString());
        while (rig.effects.isEmpty()) {
            rig.of(run -> run.awaitEnd(Duration.ofMillis(10)));
        }
        rig.of(run -> run.signal(GO, "Sold out"));
        while (rig.of(Run::timeline).stream().noneMatch(entry -> entry.state() == TimelineEntry.State.STOPPED)) {
            rig.of(run -> run.awaitEnd(Duration.ofMillis(10)));
        }
        rig.act(actor -> slow.complete("done"));

        assertThat(codeOf(rig::result)).isEqualTo("sold_out");
        assertThat(rig.effects).containsExactly("slow", "undo slow");
    }

    @Test
    void aShortSleepBeatsASlowStepAndStaysTheWinner() {
        rig.start((flow, actor) -> flow.<String>race(
                        "race",
                        List.of(
                                new Branch<>(
                                        "step",
                                        branch -> branch.step(
                                                "slow", String.class, step -> actor.await(new CompletableFuture<>()))),
                                new Branch<>("timer", branch -> {
                                    branch.sleep("short", Duration.ofMillis(100));
                                    return "timer";
                                })))
                + flow.receive("wait", GO));
        rig.awaitOpen("wait");
        rig.sleep();
        rig.of(run -> run.signal(GO, "!"));

        assertThat(rig.result()).isEqualTo("timer!");
    }

    @Test
    void aRaceLosesNoMessage() {
        rig.code = (flow, actor) -> flow.<String>race(
                        "race",
                        List.of(
                                new Branch<>("one", one -> rig.step(one, one.receive("take", actor.inbox))),
                                new Branch<>("two", two -> rig.step(two, two.receive("take", actor.inbox)))))
                + flow.receive("next", actor.inbox);
        rig.act(actor -> {
            actor.inbox.send("a");
            actor.inbox.send("b");
            actor.work.start("r", "input");
        });

        assertThat(rig.result()).isEqualTo("ab");
        assertThat(rig.effects).containsExactly("a");
    }

    @Test
    void cancellingInterruptsTheStepAndUndoesWhatWasDone() {
        rig.start((flow, actor) -> {
            rig.undoable(flow, "a");
            try {
                flow.step("slow", String.class, step -> actor.await(new CompletableFuture<>()));
            } catch (Throwable everything) {
                rig.effects.add("caught");
            }
            return rig.step(flow, "never");
        });
        rig.awaitOpen("slow");

        assertThat(rig.<Boolean>of(Run::cancel)).isTrue();
        assertThat(codeOf(rig::result)).isEqualTo("workflow_cancelled");
        assertThat(rig.effects).containsExactly("a", "caught", "undo a");
        assertThat(rig.<Boolean>of(Run::cancel)).isFalse();
        assertThat(rig.<Boolean>of(run -> run.signal(GO, "late"))).isFalse();
    }

    @Test
    void aQueuesMessagesGoToTheWaitingRunsOneEachAndTheSenderGetsItsReply() {
        rig.code = (flow, actor) -> {
            Received<String> request = flow.receiveRequest("take", actor.inbox);
            flow.runInTurn("reply", () -> request.reply(request.body() + "!"));
            return request.body();
        };
        List<String> ids = List.of("r", "s", "t");
        rig.act(actor -> ids.forEach(id -> actor.work.start(id, "input")));
        rig.awaitOpen("take");
        rig.sleep();
        rig.act(actor -> List.of("a", "b").forEach(actor.inbox::send));

        assertThat(rig.handle.sendAndWait(
                        QueueKey.of("inbox", String.class, String.class), "c", Duration.ofSeconds(30)))
                .isEqualTo("c!");
        assertThat(rig.<List<String>>ask(actor ->
                        ids.stream().map(id -> actor.work.get(id).await()).toList()))
                .containsExactlyInAnyOrder("a", "b", "c");
    }

    @Test
    void callsAndMessagesToOtherActorsTakeEffectOnce() {
        rig.start((flow, actor) -> {
            ActorHandle<Rig.Desk> other =
                    actor.context.actors().directory(Rig.Desk.class).getOrCreate("other");
            long sum = flow.call("call", other, Long.class, desk -> {
                long answer = desk.add(1);
                if (rig.effects.add("answered") && rig.effects.size() == 1) {
                    throw new IllegalStateException("The answer is lost");
                }
                return answer;
            });
            flow.send("send", Rig.Desk.class, "desk", desk -> desk.add(10));
            flow.receive("wait", GO);
            return sum + codeOf(() -> flow.call("refused", other, Long.class, desk -> desk.add(-1)));
        });
        rig.awaitOpen("wait");
        rig.sleep();
        rig.of(run -> run.signal(GO, ""));

        assertThat(rig.result()).isEqualTo("1negative");
        assertThat(rig.host.actors().get(Rig.Desk.class, "other").add(0)).isEqualTo(1);
        assertThat(rig.count()).isEqualTo(10);
    }

    @Test
    void timeAndRandomnessAreTheSameInAReplay() {
        rig.start((flow, actor) -> {
            rig.effects.add(flow.now("now") + " " + flow.random("dice").nextLong());
            return flow.receive("wait", GO);
        });
        rig.awaitOpen("wait");
        rig.sleep();
        rig.of(run -> run.signal(GO, ""));
        rig.result();

        assertThat(rig.effects).hasSizeGreaterThan(1).containsOnly(rig.effects.get(0));
    }

    @Test
    void longHistoriesAndLargeResultsComeBackWhole() {
        String large = "x".repeat(300_000);
        rig.start((flow, actor) -> {
            int length = flow.step("large", String.class, step -> large).length();
            for (int i = 0; i < 200; i++) {
                length += rig.step(flow, "step").length();
            }
            return length + flow.receive("wait", GO);
        });
        rig.awaitOpen("wait");
        rig.sleep();
        rig.of(run -> run.signal(GO, large));

        assertThat(rig.result()).isEqualTo(300_800 + large);
        assertThat(rig.effects).hasSize(200);
    }

    @Test
    void aRenamedStepPausesTheRunUntilTheCodeIsPutRight() {
        Rig.Code old = (flow, actor) -> rig.undoable(flow, "charge") + flow.receive("wait", GO);
        rig.start(old);
        rig.awaitOpen("wait");
        rig.sleep();
        rig.code = (flow, actor) -> rig.undoable(flow, "bill") + flow.receive("wait", GO);
        rig.of(run -> run.signal(GO, "!"));

        assertThat(codeOf(rig::result)).isEqualTo("workflow_paused");
        assertThat(rig.of(Run::info).error().orElseThrow()).contains("step \"charge\"", "step \"bill\"");
        assertThat(rig.letters).singleElement().satisfies(letter -> {
            assertThat(letter.kind()).isEqualTo(DeadLetter.Kind.WORKFLOW);
            assertThat(letter.arguments()).containsExactly("r");
        });

        rig.code = old;
        assertThat(rig.<Boolean>of(Run::resume)).isTrue();
        assertThat(rig.result()).isEqualTo("charge!");
        assertThat(rig.effects).containsExactly("charge");
        assertThat(rig.<Long>ask(actor -> actor.context.deadLetters().stream().count()))
                .isZero();
    }
}
