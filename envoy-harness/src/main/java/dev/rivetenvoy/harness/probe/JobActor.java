package dev.rivetenvoy.harness.probe;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.client.status.Status;
import dev.rivetenvoy.workflows.Branch;
import dev.rivetenvoy.workflows.Flow;
import dev.rivetenvoy.workflows.Received;
import dev.rivetenvoy.workflows.Run;
import dev.rivetenvoy.workflows.StepContext;
import dev.rivetenvoy.workflows.Workflow;
import dev.rivetenvoy.workflows.Workflows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A job, written as a user would write it. */
public final class JobActor implements Job, ActorHooks {
    private static final String RUN = "only";

    private record Input(Optional<String> url, List<Stage> plan) {}

    private final Context context;
    private final Input input;
    private final Witness witness;
    private final State<Long> steps;
    private final Queue<Text> approvals;
    private final Queue<Text> commands;
    private final Workflow<List<Stage>, List<String>> job;

    public JobActor(Context context) {
        this.context = context;
        input = context.input(Input.class).orElseThrow();
        witness = new Witness(input.url());
        steps = context.state("steps", Long.class, 0L);
        approvals = context.queue("approvals", Text.class);
        commands = context.queue("commands", Text.class);
        job = Workflows.of(context)
                .define("job", new TypeReference<List<Stage>>() {}, new TypeReference<List<String>>() {}, this::follow);
    }

    @Override
    public void onCreate() {
        job.start(RUN, input.plan());
    }

    private List<String> follow(Flow flow, List<Stage> plan) {
        List<String> results = new ArrayList<>();
        for (Stage stage : plan) {
            switch (stage.kind()) {
                case "steps" -> results.addAll(steps(flow, stage));
                case "sleep" ->
                    flow.sleep(stage.name(), Duration.ofMillis(stage.ms().orElseThrow()));
                case "approval" ->
                    results.add(flow.receive(
                                    stage.name(),
                                    approvals,
                                    Duration.ofMillis(stage.timeoutMs().orElseThrow()))
                            .map(Text::text)
                            .orElse("timeout"));
                case "parallel" ->
                    flow.parallel(stage.name(), branchesOf(stage)).forEach(results::addAll);
                case "loop" ->
                    flow.loop(stage.name(), Long.class, 1L, seq -> true, (round, seq) -> obey(round, stage, seq));
                default -> throw new UserError("bad_plan", "There is no stage of the kind " + stage.kind());
            }
        }
        return results;
    }

    private List<String> steps(Flow flow, Stage stage) {
        List<String> results = new ArrayList<>();
        for (int i = 0; i < stage.count().orElseThrow(); i++) {
            String name = stage.name() + "." + i;
            String result = flow.step(name, String.class, stage.options(), step -> call(step, name));
            if (stage.undo().orElse(false)) {
                flow.onFailure(name, step -> witness.call("undo." + result));
            }
            results.add(result);
        }
        return results;
    }

    private List<Branch<List<String>>> branchesOf(Stage stage) {
        List<Branch<List<String>>> branches = new ArrayList<>();
        for (List<Stage> plan : stage.branches().orElseThrow()) {
            branches.add(new Branch<>("branch-" + branches.size(), flow -> follow(flow, plan)));
        }
        return branches;
    }

    private long obey(Flow flow, Stage stage, long seq) {
        Received<Text> command = flow.receiveRequest("command", commands);
        String name = stage.name() + "." + command.body().text();
        flow.run(name, stage.options(), step -> {
            String result = call(step, name);
            step.onSuccess(() -> command.reply(new Reply(seq, result)));
        });
        return seq + 1;
    }

    private String call(StepContext step, String name) throws Exception {
        step.onSuccess(() -> steps.update(count -> count + 1));
        return witness.call(name);
    }

    @Override
    public Status status() {
        Run<List<String>> run = job.get(RUN);
        return switch (run.status()) {
            case COMPLETED -> status("completed", run.await());
            case FAILED -> status("failed", List.of());
            default -> status("running", List.of());
        };
    }

    @Override
    public Status outcome() {
        job.get(RUN).awaitEnd(Duration.ofMinutes(1));
        return status();
    }

    @Override
    public void sleep() {
        context.sleep();
    }

    private Status status(String state, List<String> results) {
        return new Status(state, results, steps.get(), witness.instance());
    }
}
