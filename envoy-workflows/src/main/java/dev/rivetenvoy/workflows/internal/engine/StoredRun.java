package dev.rivetenvoy.workflows.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.spi.WorkflowHost;
import dev.rivetenvoy.workflows.Run;
import dev.rivetenvoy.workflows.RunInfo;
import dev.rivetenvoy.workflows.RunStatus;
import dev.rivetenvoy.workflows.Signal;
import dev.rivetenvoy.workflows.TimelineEntry;
import dev.rivetenvoy.workflows.internal.run.Definition;
import dev.rivetenvoy.workflows.internal.store.Failure;
import dev.rivetenvoy.workflows.internal.store.Form;
import dev.rivetenvoy.workflows.internal.store.Limits;
import dev.rivetenvoy.workflows.internal.store.RunRecord;
import dev.rivetenvoy.workflows.internal.store.RunStore;
import dev.rivetenvoy.workflows.internal.store.Times;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** A handle on a run. It holds no state, since the run may go on, end or be removed between two calls. */
final class StoredRun<O> implements Run<O> {
    private final WorkflowHost host;
    private final RunStore runs;
    private final ActiveRuns active;
    private final Definition<?, O> definition;
    private final String id;
    private final String key;

    StoredRun(WorkflowHost host, RunStore runs, ActiveRuns active, Definition<?, O> definition, String id) {
        this.host = host;
        this.runs = runs;
        this.active = active;
        this.definition = definition;
        this.id = id;
        this.key = RunRecord.key(definition.name(), id);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public RunInfo info() {
        return with(RunRecord::info);
    }

    @Override
    public O await() {
        RunRecord run = host.context().inTurn(() -> active.awaitEnd(key, Times.NEVER));
        return switch (run.info().status()) {
            case COMPLETED -> definition.result().decode(run.outcome, "The result of " + key);
            case FAILED -> throw errorOf(run.failure().orElseThrow());
            case CANCELLED -> throw new UserError("workflow_cancelled", "The run " + key + " was cancelled");
            case PAUSED -> throw new UserError("workflow_paused", "The run " + key + " is paused");
            case RUNNING, UNDOING ->
                throw new UserError(
                        "workflow_unfinished", "The run " + key + " goes on, but its actor is stopping; wait again");
        };
    }

    @Override
    public RunStatus awaitEnd(Duration timeout) {
        long deadlineMs = Times.deadline(host.context().now(), timeout);
        return host.context()
                .inTurn(() -> active.awaitEnd(key, deadlineMs))
                .info()
                .status();
    }

    @Override
    public <M> boolean signal(Signal<M> signal, M message) {
        String name = Limits.checked("A signal's name", signal.name(), Limits.ID_BYTES);
        Form<M> form = Form.of(host, signal.type());
        byte[] stored = form.encode(requireNonNull(message, "message"), "A signal");
        form.decode(stored, "A signal");
        return with(run -> {
            if (run.status.hasEnded()) {
                return false;
            }
            runs.addSignal(run, name, stored, host.context().now().toEpochMilli());
            active.wake(run);
            return true;
        });
    }

    @Override
    public boolean cancel() {
        return with(run -> {
            if (run.status != RunStatus.RUNNING || run.isCancelled) {
                return false;
            }
            run.isCancelled = true;
            if (!active.resume(run)) {
                active.wake(run);
            }
            return true;
        });
    }

    @Override
    public boolean resume() {
        return with(active::resume);
    }

    @Override
    public boolean delete() {
        return with(run -> {
            if (run.isGoingOn()) {
                return false;
            }
            if (run.pauseReason != null) {
                host.deleteDeadLetter(key);
            }
            runs.delete(run);
            return true;
        });
    }

    @Override
    public List<TimelineEntry> timeline() {
        return with(active::timeline);
    }

    @Override
    public String exportHistory() {
        return with(run -> Rehearsal.export(run, runs.history(run)));
    }

    @Override
    public String toString() {
        return "Run[" + key + "]";
    }

    private <T> T with(Function<RunRecord, T> operation) {
        return host.context().inTurn(() -> operation.apply(runs.get(key)));
    }

    /** The text of a step's exception is not for callers. */
    private RuntimeException errorOf(Failure failure) {
        return failure.isUserError()
                ? failure.toException(host)
                : new UserError("workflow_failed", "The run " + key + " failed at the step " + failure.label());
    }
}
