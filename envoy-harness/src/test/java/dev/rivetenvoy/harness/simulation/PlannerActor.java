package dev.rivetenvoy.harness.simulation;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.workflows.Branch;
import dev.rivetenvoy.workflows.Flow;
import dev.rivetenvoy.workflows.Run;
import dev.rivetenvoy.workflows.RunStatus;
import dev.rivetenvoy.workflows.Signal;
import dev.rivetenvoy.workflows.StepContext;
import dev.rivetenvoy.workflows.StepOptions;
import dev.rivetenvoy.workflows.Workflow;
import dev.rivetenvoy.workflows.Workflows;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Carries out {@link FlowPlan}s. A path names one operation of one run. */
final class PlannerActor implements Planner {
    private static final Signal<String> NUDGE = new Signal<>("nudge", String.class);
    private static final TypeReference<List<Mark>> MARKS = new TypeReference<>() {};

    /** Long enough that a history soon needs more than one key. */
    private static final String BALLAST = "x".repeat(700);

    /** The world outside, which sees every attempt, saved or not. */
    interface Outside {
        void attempted(String path, StepContext step, int plannedFailures);

        void received(String message);
    }

    private record Progress(int round, List<Mark> marks) {}

    private final Context context;
    private final Outside outside;
    private final StateList<Mark> marks;
    private final Queue<String> inbox;
    private final Workflow<Long, List<Mark>> plans;

    PlannerActor(Context context, Outside outside) {
        this.context = context;
        this.outside = outside;
        marks = context.stateList("marks", Mark.class);
        inbox = context.queue("inbox", String.class);
        plans = Workflows.of(context)
                .define(
                        "plan",
                        new TypeReference<Long>() {},
                        MARKS,
                        (flow, seed) -> follow(flow, FlowPlan.of(seed), flow.runId()));
    }

    private List<Mark> follow(Flow flow, FlowPlan plan, String path) {
        Duration time = Duration.ofMillis(plan.number());
        return switch (plan.kind()) {
            case STEP -> step(flow, new Mark(path, Mark.Kind.DONE, ""), plan.number());
            case UNDOABLE_STEP -> {
                List<Mark> done = step(flow, new Mark(path, Mark.Kind.UNDOABLE, ""), plan.number());
                flow.onFailure(
                        path,
                        step -> attempt(step, "undo " + path, new Mark(path, Mark.Kind.UNDONE, ""), plan.number()));
                yield done;
            }
            case IN_TURN -> mark(flow, new Mark(path, Mark.Kind.DONE, ""));
            case RANDOM ->
                mark(
                        flow,
                        new Mark(
                                path,
                                Mark.Kind.DONE,
                                flow.now(path) + " " + flow.random(path).nextInt()));
            case MESSAGE -> {
                Optional<String> message = flow.receive(path, inbox, time);
                message.ifPresent(outside::received);
                yield mark(
                        flow,
                        new Mark(path, message.isPresent() ? Mark.Kind.TOOK : Mark.Kind.DONE, message.orElse("")));
            }
            case SLEEP -> {
                flow.sleep(path, time);
                yield List.of();
            }
            case SIGNAL ->
                flow.receive(path, NUDGE, time).map(nudge -> List.<Mark>of()).orElse(List.of());
            case REFUSAL ->
                flow.step(path, MARKS, StepOptions.DEFAULT, step -> {
                    throw new UserError("refused", path);
                });
            case SEQUENCE ->
                joined(IntStream.range(0, plan.parts().size())
                        .mapToObj(i -> follow(flow, plan.parts().get(i), path + "." + i))
                        .toList());
            case PARALLEL -> joined(flow.parallel(path, branches(plan, path)));
            case RACE -> flow.race(path, branches(plan, path));
            case LOOP ->
                flow.loop(
                                path,
                                Progress.class,
                                new Progress(0, List.of()),
                                last -> last.round < plan.number(),
                                (round, last) -> {
                                    List<Mark> more = follow(round, plan.parts().get(0), path + "." + last.round);
                                    return new Progress(last.round + 1, joined(List.of(last.marks, more)));
                                })
                        .marks;
        };
    }

    private List<Branch<List<Mark>>> branches(FlowPlan plan, String path) {
        return IntStream.range(0, plan.parts().size())
                .mapToObj(i -> new Branch<List<Mark>>(
                        "" + i, flow -> follow(flow, plan.parts().get(i), path + "." + i)))
                .toList();
    }

    private List<Mark> step(Flow flow, Mark mark, int failures) {
        flow.step(mark.path(), String.class, step -> attempt(step, mark.path(), mark, failures));
        return List.of(mark);
    }

    private String attempt(StepContext step, String name, Mark mark, int failures) throws IOException {
        outside.attempted(name, step, failures);
        step.onSuccess(() -> marks.add(mark));
        if (step.attempt() <= failures) {
            throw new IOException("As planned");
        }
        return BALLAST;
    }

    /** The result is not the recorded one, so a replay that saw something else would show in the run's result. */
    private List<Mark> mark(Flow flow, Mark mark) {
        flow.runInTurn(mark.path(), () -> marks.add(mark));
        return List.of(mark);
    }

    private static List<Mark> joined(List<List<Mark>> parts) {
        return parts.stream().flatMap(List::stream).toList();
    }

    @Override
    public void start(String id, long seed) {
        plans.start(id, seed);
    }

    @Override
    public void post(String message) {
        inbox.send(message);
    }

    @Override
    public void signal(String id) {
        plans.find(id).ifPresent(run -> run.signal(NUDGE, ""));
    }

    @Override
    public boolean cancel(String id) {
        return plans.find(id).map(Run::cancel).orElse(false);
    }

    @Override
    public void sleep() {
        context.sleep();
    }

    @Override
    public Holdings audit() {
        List<Report> runs = Workflows.of(context)
                .runs()
                .map(run -> new Report(
                        run,
                        run.status() == RunStatus.COMPLETED
                                ? plans.get(run.id()).await()
                                : List.of()))
                .toList();
        return new Holdings(
                runs,
                marks,
                Stream.generate(inbox::poll)
                        .takeWhile(Optional::isPresent)
                        .map(Optional::get)
                        .toList());
    }
}
