package dev.rivetenvoy.workflows.internal.engine;

import dev.rivetenvoy.actors.spi.WorkflowHost;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.spi.Platform;
import dev.rivetenvoy.workflows.Run;
import dev.rivetenvoy.workflows.Workflow;
import dev.rivetenvoy.workflows.internal.run.Definition;
import dev.rivetenvoy.workflows.internal.run.Observer;
import dev.rivetenvoy.workflows.internal.store.History;
import dev.rivetenvoy.workflows.internal.store.Limits;
import dev.rivetenvoy.workflows.internal.store.RunRecord;
import dev.rivetenvoy.workflows.internal.store.RunStore;
import java.time.Duration;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A workflow that this start of the actor has code for. */
final class DefinedWorkflow<I, O> implements Workflow<I, O> {
    private final WorkflowHost host;
    private final RunStore runs;
    private final ActiveRuns active;
    private final Definition<I, O> definition;
    private Duration keptFor = Duration.ofDays(7);
    private @Nullable RandomGenerator salts;

    DefinedWorkflow(WorkflowHost host, RunStore runs, ActiveRuns active, Definition<I, O> definition) {
        this.host = host;
        this.runs = runs;
        this.active = active;
        this.definition = definition;
    }

    Definition<I, O> definition() {
        return definition;
    }

    Duration keptFor() {
        return keptFor;
    }

    @Override
    public Workflow<I, O> keepFinished(Duration time) {
        if (time.compareTo(Duration.ofSeconds(1)) < 0) {
            throw new IllegalArgumentException("Finished runs must be kept for at least a second, not " + time);
        }
        keptFor = time;
        return this;
    }

    @Override
    public Run<O> start(String id, @Nullable I input) {
        String runKey = keyOf(id);
        byte[] stored = definition.input().encode(input, "A run's input");
        definition.input().decode(stored, "A run's input");
        host.context().runInTurn(() -> {
            if (!runs.exists(runKey)) {
                ActorContext actor = host.runtime().context();
                long nowMs = actor.now().toEpochMilli();
                salts = salts != null ? salts : Platform.newSecureRandom(actor.config());
                runs.create(definition.name(), id, salts.nextLong(), History.startingWith(stored, nowMs), nowMs, nowMs);
                new Observer(host, definition.name()).count("started");
            }
        });
        return handle(id);
    }

    @Override
    public Optional<Run<O>> find(String id) {
        return host.context().inTurn(() -> runs.find(keyOf(id))).map(run -> handle(id));
    }

    @Override
    public Run<O> get(String id) {
        return handle(host.context().inTurn(() -> runs.get(keyOf(id))).id);
    }

    private Run<O> handle(String id) {
        return new StoredRun<>(host, runs, active, definition, id);
    }

    private String keyOf(String id) {
        return RunRecord.key(definition.name(), Limits.checked("A run's id", id, Limits.ID_BYTES));
    }
}
