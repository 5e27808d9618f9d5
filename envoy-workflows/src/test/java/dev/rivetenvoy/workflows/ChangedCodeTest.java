package dev.rivetenvoy.workflows;

import static dev.rivetenvoy.workflows.PromisesTest.GO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A run that is waiting while its code is replaced. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class ChangedCodeTest {
    record Quote(String price) {}

    private Rig rig;

    @BeforeEach
    void waitAfterTwoSteps(TestHost host) {
        rig = new Rig(host);
        rig.start((flow, actor) -> rig.undoable(flow, "a") + rig.step(flow, "b") + flow.receive("wait", GO));
        rig.awaitOpen("wait");
        rig.sleep();
        rig.effects.clear();
    }

    @Test
    void stepsAreFoundByName() {
        deploy((flow, actor) ->
                rig.step(flow, "b") + rig.step(flow, "a") + flow.receive("wait", GO) + rig.step(flow, "c"));

        assertThat(rig.result()).isEqualTo("ba!c");
        assertThat(rig.effects).containsExactly("c");
    }

    @Test
    void oldRunsKeepVersionOneAndNewOnesRecordTheLatest() {
        deploy((flow, actor) -> {
            String first = flow.version("tax", 2) == 2 ? rig.step(flow, "tax") : rig.step(flow, "a");
            flow.removed("b");
            return first + flow.receive("wait", GO) + flow.version("tax", 2);
        });
        rig.act(actor -> actor.work.start("new", "input").signal(GO, "?"));

        assertThat(rig.result()).isEqualTo("a!1");
        assertThat(rig.<String>ask(actor -> actor.work.get("new").await())).isEqualTo("tax?2");
    }

    @Test
    void everyDisagreementPausesAndUndoesNothing() {
        assertPauses("step \"new\"", (flow, actor) -> rig.undoable(flow, "a") + rig.step(flow, "new"));
        assertPauses("step \"b\", but the code ends", (flow, actor) -> rig.undoable(flow, "a"));
        assertPauses("step \"b\", but the code fails", (flow, actor) -> {
            throw new UserError("no", rig.undoable(flow, "a"));
        });
        assertPauses("has as time \"b\"", (flow, actor) -> rig.undoable(flow, "a") + flow.now("b"));
        assertPauses("cannot read step \"a\"", (flow, actor) -> "" + flow.step("a", Quote.class, step -> null));
        assertPauses("NumberFormatException", (flow, actor) -> "" + Integer.parseInt(rig.undoable(flow, "a")));
        assertPauses("in a workflow flow.inTurn or step.onSuccess", (flow, actor) -> "" + actor.count.get());
    }

    @Test
    void aFlowCannotBeUsedInsideABranchThatHasItsOwn() {
        deploy((flow, actor) -> rig.step(flow, "a")
                + rig.step(flow, "b")
                + flow.receive("wait", GO)
                + flow.parallel("all", List.of(new Branch<>("one", branch -> rig.step(flow, "c")))));

        assertThat(rig.<RunStatus>of(run -> run.awaitEnd(Duration.ofMinutes(1))))
                .isEqualTo(RunStatus.PAUSED);
        assertThat(rig.of(Run::info).error().orElseThrow()).contains("a flow of their own");
    }

    @Test
    void aResultThatCannotBeStoredPausesTheRunAndIsNotTriedAgain() {
        deploy((flow, actor) -> rig.step(flow, "a")
                + rig.step(flow, "b")
                + flow.receive("wait", GO)
                + flow.step("huge", String.class, step -> "x".repeat(rig.effects.add("huge") ? 9 << 20 : 0)));
        rig.host.advance(Duration.ofDays(1));

        assertThat(rig.of(Run::info).error().orElseThrow()).contains("step \"huge\"", "the limit is");
        assertThat(rig.effects).containsExactly("huge");
        assertThat(rig.<Boolean>of(Run::delete)).isTrue();
        assertThat(rig.<Long>ask(actor -> actor.context.deadLetters().stream().count()))
                .isZero();
    }

    @Test
    void aStoredHistoryIsCheckedAgainstTodaysCodeWithoutRunningAStep() {
        String history = rig.of(Run::exportHistory);
        rig.host.register(WorkflowReplay.of(context -> rig.new Actor(context)));
        WorkflowReplay replay = rig.host.actors().getOrCreate(WorkflowReplay.class);
        replay.check(history);

        rig.code = (flow, actor) -> rig.step(flow, "a") + rig.step(flow, "renamed");
        assertThatThrownBy(() -> replay.check(history)).hasMessageContaining("step \"b\"");
        assertThatThrownBy(() -> replay.check("nonsense")).hasMessageContaining("exportHistory");
        rig.host.advance(Duration.ofDays(1));
        assertThat(rig.effects).isEmpty();
    }

    private void assertPauses(String reason, Rig.Code code) {
        deploy(code);
        rig.of(Run::resume);

        assertThat(rig.<RunStatus>of(run -> run.awaitEnd(Duration.ofMinutes(1))))
                .isEqualTo(RunStatus.PAUSED);
        assertThat(rig.of(Run::info).error().orElseThrow()).contains(reason);
        assertThat(rig.effects).isEmpty();
    }

    private void deploy(Rig.Code code) {
        rig.code = code;
        rig.of(run -> run.signal(GO, "!"));
    }
}
