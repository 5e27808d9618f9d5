package dev.rivetenvoy.workflows.internal.engine;

import dev.rivetenvoy.actors.spi.QueueReader;
import dev.rivetenvoy.actors.spi.WorkflowEngine;
import dev.rivetenvoy.actors.spi.WorkflowHost;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.workflows.RunStatus;
import dev.rivetenvoy.workflows.TimelineEntry;
import dev.rivetenvoy.workflows.internal.run.Execution;
import dev.rivetenvoy.workflows.internal.run.Observer;
import dev.rivetenvoy.workflows.internal.run.Settlement;
import dev.rivetenvoy.workflows.internal.run.ThreadBudget;
import dev.rivetenvoy.workflows.internal.store.Limits;
import dev.rivetenvoy.workflows.internal.store.RunRecord;
import dev.rivetenvoy.workflows.internal.store.RunRecord.Place;
import dev.rivetenvoy.workflows.internal.store.RunStore;
import dev.rivetenvoy.workflows.internal.store.Times;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes up the runs that are due, and puts them back. A run that is going on is always due, or in a line that will make it so:
 * that of a queue, or that of the runs waiting for a thread. Used in a turn.
 */
final class ActiveRuns {
    private static final String THREAD_LINE = "thread";
    private static final String QUEUE_LINE = "queue:";

    /** With this many runs active, none keeps its thread through a wait. */
    private static final int CROWD = 64;

    private final WorkflowHost host;
    private final ActorContext actor;
    private final RunStore runs;
    private final Function<String, Optional<DefinedWorkflow<?, ?>>> workflows;

    /** It is also read, with no turn, once the actor has finished. */
    private final Map<String, Execution> executions = Collections.synchronizedMap(new LinkedHashMap<>(4));

    private final Awaiters awaiters;
    private boolean hearsOfStop;

    ActiveRuns(WorkflowHost host, RunStore runs, Function<String, Optional<DefinedWorkflow<?, ?>>> workflows) {
        this.host = host;
        this.actor = host.runtime().context();
        this.runs = runs;
        this.workflows = workflows;
        this.awaiters = new Awaiters(host);
    }

    /** See {@link WorkflowEngine#begin}. */
    boolean begin(String runKey, long dueMs, Handle claim) {
        RunRecord run = runs.find(runKey).orElse(null);
        if (run == null || run.dueMs != dueMs) {
            // A release that defined no workflows has put this entry off.
            host.transact(() -> {
                host.removeDue(runKey, dueMs);
                if (run != null && run.dueMs != Times.NEVER) {
                    host.addDue(runKey, run.dueMs);
                }
            });
            return false;
        }
        if (run.status.hasEnded()) {
            host.transact(() -> runs.delete(run));
            return false;
        }
        DefinedWorkflow<?, ?> workflow = workflows.apply(run.workflow).orElse(null);
        if (workflow == null) {
            pause(runKey, new IllegalStateException("The actor's constructor defines no workflow " + run.workflow));
            return false;
        }
        if (executions.size() >= Limits.ACTIVE_RUNS) {
            host.transact(() -> {
                runs.setDue(run, Times.NEVER);
                runs.setPlaces(run, List.of(new Place(THREAD_LINE, run.startedMs)));
                runs.save(run);
            });
            return false;
        }
        Execution execution =
                new Execution(host, runs, workflow.definition(), run, new Claimed(runKey, workflow, claim));
        listenForStop();
        executions.put(runKey, execution);
        if (actor.isStopping() || !execution.start(false)) {
            executions.remove(runKey);
            host.transact(() -> {
                runs.setDue(run, actor.now().toEpochMilli() + ThreadBudget.RETRY_MS);
                runs.save(run);
            });
            return false;
        }
        return true;
    }

    /** Makes a run look at what has changed for it, and saves its record. */
    void wake(RunRecord run) {
        runs.setPlaces(run, List.of());
        Execution execution = executions.get(run.key());
        if (execution != null) {
            execution.poke();
        } else if (run.isGoingOn()) {
            runs.setDue(run, Math.min(run.dueMs, actor.now().toEpochMilli()));
        }
        runs.save(run);
    }

    boolean resume(RunRecord run) {
        if (run.pauseReason == null) {
            return false;
        }
        run.pauseReason = null;
        host.deleteDeadLetter(run.key());
        wake(run);
        return true;
    }

    void messageArrived(String queue) {
        executions.values().stream().filter(each -> each.waitsFor(queue)).forEach(Execution::poke);
        wakeFirstIn(QUEUE_LINE + queue);
    }

    /** Gives up the turn until the run has ended or paused, the deadline has passed or the actor is stopping. */
    RunRecord awaitEnd(String runKey, long deadlineMs) {
        listenForStop();
        while (true) {
            RunRecord run = runs.get(runKey);
            long leftMs = deadlineMs == Times.NEVER
                    ? deadlineMs
                    : deadlineMs - actor.now().toEpochMilli();
            if (!run.isGoingOn() || leftMs <= 0 || (actor.isStopping() && !executions.containsKey(runKey))) {
                return run;
            }
            awaiters.await(runKey, leftMs);
        }
    }

    List<TimelineEntry> timeline(RunRecord run) {
        Execution execution = executions.get(run.key());
        return execution == null
                ? Timeline.of(host, run, runs.history(run), List.of())
                : Timeline.of(host, run, execution.history(), execution.runningSteps());
    }

    private void listenForStop() {
        if (!hearsOfStop) {
            hearsOfStop = true;
            actor.onFinished(() -> List.copyOf(executions.values()).forEach(Execution::discard));
            host.runtime().postWhenStopping(() -> {
                executions.values().forEach(Execution::poke);
                awaiters.wakeAll();
            });
        }
    }

    private void pause(String runKey, RuntimeException problem) {
        String workflow = runs.get(runKey).workflow;
        host.giveUp(runKey, workflow, problem, () -> {
            RunRecord run = runs.get(runKey);
            run.pauseReason = Limits.shortened(String.valueOf(problem.getMessage()));
            makeWay(run);
            runs.setDue(run, Times.NEVER);
            runs.save(run);
            new Observer(host, workflow).count("paused");
        });
        awaiters.wake(runKey);
    }

    /** Hands on the thread of a run that is leaving, and any message that it was woken for. */
    private void makeWay(RunRecord run) {
        runs.setPlaces(run, List.of());
        wakeFirstIn(THREAD_LINE);
        passOnMessages();
    }

    private void passOnMessages() {
        for (String line : runs.lines()) {
            if (line.startsWith(QUEUE_LINE) && hasMessage(line.substring(QUEUE_LINE.length()))) {
                wakeFirstIn(line);
            }
        }
    }

    private boolean hasMessage(String queue) {
        try {
            return host.queue(queue).flatMap(QueueReader::oldestAcceptedAt).isPresent();
        } catch (IllegalStateException hasConsumerNow) {
            // The run finds that out for itself, and pauses.
            return true;
        }
    }

    /** A run that its deadline has woken is still in its lines, so those that are active do not count. */
    private void wakeFirstIn(String line) {
        for (Optional<RunRecord> first = runs.firstIn(line); first.isPresent(); first = runs.firstIn(line)) {
            wake(first.get());
            if (!executions.containsKey(first.get().key())) {
                return;
            }
        }
    }

    /** An active run's hold on its entry in the index, which stays due so that the run is taken up again after a crash. */
    private final class Claimed implements Settlement {
        private final String runKey;
        private final DefinedWorkflow<?, ?> workflow;
        private final Handle claim;
        private boolean hasEnded;

        Claimed(String runKey, DefinedWorkflow<?, ?> workflow, Handle claim) {
            this.runKey = runKey;
            this.workflow = workflow;
            this.claim = claim;
        }

        @Override
        public boolean isCrowded() {
            return executions.size() >= CROWD;
        }

        @Override
        public void passOnMessages() {
            ActiveRuns.this.passOnMessages();
        }

        @Override
        public void suspend(RunRecord run, long dueMs, Map<String, Long> queuesSinceMs) {
            makeWay(run);
            runs.setDue(run, dueMs);
            runs.setPlaces(
                    run,
                    queuesSinceMs.entrySet().stream()
                            .map(queue -> new Place(QUEUE_LINE + queue.getKey(), queue.getValue()))
                            .toList());
        }

        @Override
        public void finish(RunRecord run, RunStatus status) {
            makeWay(run);
            Instant now = actor.now();
            runs.end(run, status, now.toEpochMilli());
            runs.setDue(run, Times.deadline(now, workflow.keptFor()));
            new Observer(host, run.workflow).ended(run);
            hasEnded = true;
        }

        @Override
        public void released(@Nullable RuntimeException problem) {
            executions.remove(runKey);
            try (Handle closed = claim) {
                if (problem != null) {
                    pause(runKey, problem);
                } else if (hasEnded || actor.isStopping()) {
                    awaiters.wake(runKey);
                }
            } catch (RuntimeException unsaved) {
                host.pauseAfter(unsaved);
            }
        }
    }
}
