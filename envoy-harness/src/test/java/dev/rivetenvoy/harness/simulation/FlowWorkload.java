package dev.rivetenvoy.harness.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.internal.caller.Caller;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.internal.engine.Computer;
import dev.rivetenvoy.devkit.internal.engine.ModelEngine;
import dev.rivetenvoy.harness.simulation.Planner.Mark;
import dev.rivetenvoy.workflows.RunInfo;
import dev.rivetenvoy.workflows.RunStatus;
import dev.rivetenvoy.workflows.StepContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** Random workflows in one actor, with messages, signals, cancellations and sleeps thrown in. */
@SuppressWarnings("FutureReturnValueIgnored") // A call that fails promises nothing.
final class FlowWorkload implements Workload, PlannerActor.Outside {
    /** Built once for many runs, because Jackson takes longer to learn a type than a run takes. */
    static final class Type {
        private final Contracts contracts = new Contracts(null);
        private volatile FlowWorkload current;
        private final ActorType planner = TypedActor.builder(
                        Planner.class, context -> new PlannerActor(context, current))
                .sleepAfterIdle(Duration.ofSeconds(2))
                .build();
    }

    private final Type type;
    private final RandomGenerator random;
    private final Computer clients;
    private final boolean hasOneCrash;
    private final ActorClient caller;
    private final ActorHandle<Planner> planner;

    private final Map<String, Long> seeds = new TreeMap<>();
    private final Set<String> started = new TreeSet<>();
    private final Set<String> askedToCancel = new TreeSet<>();
    private final Set<String> cancelled = new TreeSet<>();
    private final Set<String> posted = new TreeSet<>();
    private final Set<String> received = new TreeSet<>();
    private final Map<String, List<String>> keysByPath = new TreeMap<>();
    private final List<String> violations = new ArrayList<>();
    private CompletableFuture<Planner.Holdings> holdings;
    private Instant auditedAt;
    private int calls;

    FlowWorkload(Simulation.Setting setting, Type type) {
        this.type = type;
        type.current = this;
        random = setting.random();
        clients = setting.clients();
        hasOneCrash = setting.storm().hasOneCrash();
        caller = Caller.open(ModelEngine.config(clients).build(), type.contracts);
        planner = caller.directory(Planner.class).getOrCreate("only");
    }

    @Override
    public void host(EnvoyConfig.Builder settings) {
        settings.actor(type.planner);
    }

    @Override
    public void call() {
        String name = "c" + calls++;
        int roll = seeds.isEmpty() ? 0 : random.nextInt(12);
        String earlier = roll == 0 ? "" : List.copyOf(seeds.keySet()).get(random.nextInt(seeds.size()));
        if (roll < 5) {
            seeds.put(name, random.nextLong());
            start(name);
        } else if (roll < 6) {
            start(earlier);
        } else if (roll < 9) {
            planner.runAsync(actor -> actor.post(name)).thenRun(() -> posted.add(name));
        } else if (roll < 10) {
            planner.runAsync(actor -> actor.signal(earlier));
        } else if (roll < 11) {
            askedToCancel.add(earlier);
            planner.async(actor -> actor.cancel(earlier)).thenApply(wasThere -> wasThere && cancelled.add(earlier));
        } else {
            planner.runAsync(Planner::sleep);
        }
    }

    private void start(String id) {
        planner.runAsync(actor -> actor.start(id, seeds.get(id))).thenRun(() -> started.add(id));
    }

    @Override
    public void attempted(String path, StepContext step, int plannedFailures) {
        List<String> keys = keysByPath.computeIfAbsent(path, first -> new ArrayList<>());
        keys.add(step.idempotencyKey());
        // A failure during a stop is not counted, so only the try that succeeds is known to be repeated by the crash
        // alone.
        if (step.attempt() > plannedFailures + 1 || (hasOneCrash && plannedFailures == 0 && keys.size() > 2)) {
            violations.add(path + " had attempt " + step.attempt() + " as its try number " + keys.size());
        }
    }

    @Override
    public void received(String message) {
        received.add(message);
    }

    @Override
    public void beginAudit() {
        auditedAt = Instant.ofEpochMilli(clients.millis());
        holdings = planner.async(Planner::audit);
    }

    @Override
    public int finishAudit() {
        caller.close();
        assertThat(violations).isEmpty();
        assertThat(holdings).isCompleted();
        Planner.Holdings held = holdings.join();
        assertThat(held.runs())
                .extracting(run -> run.info().id())
                .as("the runs")
                .containsAll(started);
        assertThat(held.marks())
                .extracting(mark -> mark.kind() + mark.path())
                .as("the marks")
                .doesNotHaveDuplicates();
        assertThat(keysByPath.values().stream().flatMap(keys -> keys.stream().distinct()))
                .as("one idempotency key for each step")
                .hasSize(keysByPath.size())
                .doesNotHaveDuplicates();
        held.runs()
                .forEach(run -> check(
                        run,
                        held.marks().stream()
                                .filter(mark ->
                                        mark.path().startsWith(run.info().id() + "."))
                                .toList()));
        checkMessages(held);
        return started.size() + posted.size();
    }

    private void check(Planner.Report run, List<Mark> marks) {
        RunInfo info = run.info();
        FlowPlan plan = FlowPlan.of(seeds.get(info.id()));
        assertThat(info.endedAt().orElse(Instant.MAX))
                .as("%s has ended unasked", info)
                .isBefore(auditedAt);
        assertThat(info.status())
                .as("%s", info)
                .matches(status -> status == RunStatus.CANCELLED || !cancelled.contains(info.id()))
                .matches(status -> status != RunStatus.CANCELLED || askedToCancel.contains(info.id()))
                .matches(status -> status != RunStatus.FAILED || plan.has(FlowPlan.Kind.REFUSAL));
        List<String> toUndo = new ArrayList<>();
        if (info.status() != RunStatus.COMPLETED) {
            toUndo.addAll(pathsOf(marks, Mark.Kind.UNDOABLE));
            Collections.reverse(toUndo);
        } else if (plan.has(FlowPlan.Kind.RACE)) {
            assertThat(run.result()).as("the result of %s", info).allMatch(marks::contains);
        } else {
            assertThat(run.result()).as("the result of %s", info).containsExactlyInAnyOrderElementsOf(marks);
            assertThat(run.result().stream().map(Mark::path).toList())
                    .isEqualTo(plan.marks(info.id()).toList());
        }
        assertThat(pathsOf(marks, Mark.Kind.UNDONE)).as("what %s undid", info).isEqualTo(toUndo);
    }

    private void checkMessages(Planner.Holdings held) {
        List<String> known = new ArrayList<>(held.untaken());
        held.marks().stream().filter(mark -> mark.kind() == Mark.Kind.TOOK).forEach(mark -> known.add(mark.note()));
        assertThat(known).as("each message is in one place").doesNotHaveDuplicates();
        // A run that is stopped between taking a message and marking it leaves no mark.
        known.addAll(received);
        assertThat(posted).as("the accepted messages").allMatch(known::contains);
    }

    private static List<String> pathsOf(List<Mark> marks, Mark.Kind kind) {
        return marks.stream()
                .filter(mark -> mark.kind() == kind)
                .map(Mark::path)
                .toList();
    }
}
