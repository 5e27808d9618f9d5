package dev.rivetenvoy.workflows.internal.engine;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.spi.WorkflowEngine;
import dev.rivetenvoy.actors.spi.WorkflowHost;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.workflows.RunInfo;
import dev.rivetenvoy.workflows.TimelineEntry;
import dev.rivetenvoy.workflows.Workflow;
import dev.rivetenvoy.workflows.WorkflowReplay;
import dev.rivetenvoy.workflows.Workflows;
import dev.rivetenvoy.workflows.internal.run.Definition;
import dev.rivetenvoy.workflows.internal.store.Form;
import dev.rivetenvoy.workflows.internal.store.RunRecord;
import dev.rivetenvoy.workflows.internal.store.RunStore;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The workflows of one start of an actor. Used in a turn. */
public final class ActorWorkflows implements Workflows, WorkflowEngine {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9._-]{1,100}");

    /** A run with its timeline, as the inspector shows it. */
    public record Detail(RunInfo run, List<TimelineEntry> timeline) {}

    private final WorkflowHost host;
    private final RunStore runs;
    private final ActiveRuns active;
    private final Map<String, DefinedWorkflow<?, ?>> defined = new HashMap<>(4);

    private ActorWorkflows(WorkflowHost host) {
        this.host = host;
        this.runs = new RunStore(host);
        this.active = new ActiveRuns(host, runs, name -> Optional.ofNullable(defined.get(name)));
    }

    public static ActorWorkflows of(Context context) {
        return (ActorWorkflows) WorkflowHost.of(context).engine(ActorWorkflows::new);
    }

    @Override
    public <I, O> Workflow<I, O> define(String name, Class<I> input, Class<O> result, Workflow.Body<I, O> body) {
        return add(name, input, result, body);
    }

    @Override
    public <I, O> Workflow<I, O> define(
            String name, TypeReference<I> input, TypeReference<O> result, Workflow.Body<I, O> body) {
        return add(name, input.getType(), result.getType(), body);
    }

    @Override
    public Stream<RunInfo> runs() {
        return runs.after("").map(RunRecord::info);
    }

    @Override
    public boolean begin(String runKey, long dueMs, Handle claim) {
        return active.begin(runKey, dueMs, claim);
    }

    @Override
    public void resume(String runKey) {
        runs.find(runKey).ifPresent(active::resume);
    }

    @Override
    public void messageArrived(String queue) {
        active.messageArrived(queue);
    }

    @Override
    public List<RunInfo> listRuns(String afterKey, int limit) {
        return runs.after(afterKey).limit(limit).map(RunRecord::info).toList();
    }

    @Override
    public Optional<Detail> describeRun(String runKey) {
        return runs.find(runKey).map(run -> new Detail(run.info(), active.timeline(run)));
    }

    /** Carries out {@link WorkflowReplay#check}. */
    public void replay(String history) {
        new Rehearsal(host, runs)
                .check(history, name -> Optional.ofNullable(defined.get(name)).map(DefinedWorkflow::definition));
    }

    private <I, O> Workflow<I, O> add(String name, Type input, Type result, Workflow.Body<I, O> body) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "A workflow's name must be 1 to 100 letters, digits, dots, dashes or underscores, not \"" + name
                            + "\"");
        }
        Definition<I, O> definition =
                new Definition<>(name, Form.of(host, input), Form.of(host, result), requireNonNull(body, "body"));
        DefinedWorkflow<I, O> workflow = new DefinedWorkflow<>(host, runs, active, definition);
        if (defined.putIfAbsent(name, workflow) != null) {
            throw new IllegalArgumentException("The workflow " + name + " is defined twice");
        }
        return workflow;
    }
}
