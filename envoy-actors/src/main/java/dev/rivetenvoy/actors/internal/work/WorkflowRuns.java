package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.DeadLetters;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.actors.spi.WorkflowEngine;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Handle;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The entries that workflow runs have in the index, and their dead letters. Used in a turn. */
public final class WorkflowRuns {
    /** A run that is due. */
    static final String KIND = WorkItem.RUN_KIND;

    /** A paused run whose dead letter has been retried. */
    static final String RETRIED_KIND = "paused-run";

    private static final String ID = "#run:";
    private static final String LETTER_ID = "#paused-run:";
    private static final byte[] NO_PAYLOAD = {};

    private final Turn turn;
    private final WorkRunner runner;
    private final Supplier<Retries> retries;
    private final DeadLetters deadLetters;
    private final WorkflowEngine engine;

    WorkflowRuns(
            Turn turn, WorkRunner runner, Supplier<Retries> retries, DeadLetters deadLetters, WorkflowEngine engine) {
        this.turn = turn;
        this.runner = runner;
        this.retries = retries;
        this.deadLetters = deadLetters;
        this.engine = engine;
    }

    /** From any thread. */
    public static Optional<Duration> waitBeforeRetry(ActorContext actor, RetryPolicy policy, int failures) {
        return failures < policy.attempts()
                ? Optional.of(Retries.waitAfter(actor, policy, failures))
                : Optional.empty();
    }

    public void addDue(String runKey, long dueMs) {
        runner.index.add(itemOf(runKey, dueMs));
    }

    public void removeDue(String runKey, long dueMs) {
        runner.index.remove(itemOf(runKey, dueMs));
    }

    public void giveUp(String runKey, String workflow, Throwable failure, Runnable putAside) {
        retries.get().giveUp(new Pause(runKey, workflow, putAside), failure);
    }

    public void deleteDeadLetter(String runKey) {
        deadLetters.delete(LETTER_ID + runKey);
    }

    public void pauseAfter(Throwable failure) {
        runner.pauseAfter(failure);
    }

    boolean begin(WorkItem item, Handle claim) {
        if (item.kind().equals(KIND)) {
            return turn.undoOnFailure(() -> engine.begin(item.id().substring(ID.length()), item.dueMs(), claim));
        }
        turn.runStep(() -> {
            runner.index.remove(item);
            engine.resume(item.id().substring(LETTER_ID.length()));
        });
        return false;
    }

    private static WorkItem itemOf(String runKey, long dueMs) {
        return new WorkItem(ID + runKey, dueMs, KIND, 0, NO_PAYLOAD);
    }

    /** Steps are retried by the engine, so a run comes to {@link Retries} only to be given up. */
    private static final class Pause implements Attempt {
        private final String runKey;
        private final String workflow;
        private final Runnable putAside;

        Pause(String runKey, String workflow, Runnable putAside) {
            this.runKey = runKey;
            this.workflow = workflow;
            this.putAside = putAside;
        }

        @Override
        public String workId() {
            return LETTER_ID + runKey;
        }

        @Override
        public String description() {
            return "The run " + runKey;
        }

        @Override
        public int earlierFailures() {
            return 0;
        }

        @Override
        public boolean isPending() {
            return true;
        }

        @Override
        public void finish() {
            putAside.run();
        }

        @Override
        public void postpone(long dueMs, int failures) {
            throw new UnsupportedOperationException();
        }

        @Override
        public StoredDeadLetters.Remains remains() {
            return new StoredDeadLetters.Remains(
                    workId(),
                    DeadLetter.Kind.WORKFLOW,
                    workflow,
                    List.of(runKey.substring(workflow.length() + 1)),
                    new WorkItem(workId(), 0, RETRIED_KIND, 0, NO_PAYLOAD));
        }
    }
}
