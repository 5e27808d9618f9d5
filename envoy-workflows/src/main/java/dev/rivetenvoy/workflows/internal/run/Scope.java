package dev.rivetenvoy.workflows.internal.run;

import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.workflows.Flow;
import dev.rivetenvoy.workflows.StepFailedException;
import dev.rivetenvoy.workflows.StepOptions;
import dev.rivetenvoy.workflows.TimelineEntry.Kind;
import dev.rivetenvoy.workflows.TimelineEntry.State;
import dev.rivetenvoy.workflows.internal.store.Entry;
import dev.rivetenvoy.workflows.internal.store.Failure;
import dev.rivetenvoy.workflows.internal.store.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The progress of one piece of straight-line code through its part of the history: the workflow's own, a branch's or a round's.
 * Only its strand's thread uses it, unless a method says otherwise.
 */
final class Scope {
    /** The version of code that had no call of {@code version}. */
    static final int FIRST_VERSION = 1;

    /** A compensation, with the order of the latest entry that its code had passed when it added it. */
    record Compensation(long order, String name, StepOptions options, Flow.StepAction action) {}

    final Execution execution;
    final Strand strand;
    final Entry entry;
    final @Nullable Scope outer;

    /** The fork that this is a branch of. */
    final @Nullable Fork<?> fork;

    final List<Compensation> compensations = new ArrayList<>(0);

    /** Whether its code has run to its end before, so that it must record nothing new. */
    final boolean isFinished;

    private final Map<Entry.Key, Entry> unvisited;
    private final Map<String, Integer> occurrences = new HashMap<>();
    private long order;
    private @Nullable Thread user;
    private boolean isUnwinding;
    private volatile boolean isStopped;
    private volatile boolean isInterrupted;

    /** Makes a scope with no other around it. */
    Scope(Execution execution, Strand strand, Entry entry) {
        this(execution, strand, entry, null, null, false);
    }

    private Scope(
            Execution execution,
            Strand strand,
            Entry entry,
            @Nullable Scope outer,
            @Nullable Fork<?> fork,
            boolean isFinished) {
        this.execution = execution;
        this.strand = strand;
        this.entry = entry;
        this.outer = outer;
        this.fork = fork;
        this.isFinished = isFinished;
        this.unvisited = entry.children();
        this.order = Math.max(entry.firstOrder(), outer == null ? 0 : outer.order);
    }

    Scope inner(Strand on, Entry child, @Nullable Fork<?> of, boolean hasFinished) {
        return new Scope(execution, on, child, this, of, isFinished || hasFinished);
    }

    /**
     * Runs this scope's code. It throws only an {@linkplain Failure#isAnswer answer} or an {@link Unwind}; a bug in the code, or
     * a history that it does not account for, pauses the run.
     */
    <T extends @Nullable Object> T run(Code<T> code) {
        user = Thread.currentThread();
        try {
            T result = code.run(new ScopeFlow(this));
            requireCaughtUp("ends");
            return result;
        } catch (Unwind unwind) {
            throw unwind();
        } catch (UserError | StepFailedException answer) {
            requireCaughtUp("fails");
            throw answer;
        } catch (Exception | Error bug) {
            throw isUnwinding ? unwind() : pause("The workflow's code threw " + bug, bug);
        } finally {
            user = null;
        }
    }

    /** The code of a scope. */
    interface Code<T extends @Nullable Object> {
        T run(Flow flow) throws Exception;
    }

    /** Runs an inner scope's code on this thread, during which this scope's flow cannot be used. */
    <T extends @Nullable Object> T runInner(Scope inner, Code<T> code) {
        user = null;
        try {
            return inner.run(code);
        } finally {
            user = Thread.currentThread();
        }
    }

    /** Takes over the compensations of an inner scope that has ended. */
    void absorb(Scope inner) {
        compensations.addAll(inner.compensations);
        order = Math.max(order, inner.order);
    }

    /** Returns the recorded entry of the code's next operation, or a draft if it is new. */
    Entry next(String name, Kind kind) {
        Entry.Key key = nextKey(name);
        Entry recorded = unvisited.remove(key);
        if (recorded != null && recorded.kind == kind) {
            return recorded;
        }
        Entry draft = entry.draft(key, kind, execution.nowMs());
        if (recorded != null) {
            throw disagree("has " + recorded.describe() + ", which the code has as " + draft.describe());
        }
        if (!unvisited.isEmpty()) {
            requireCaughtUp("has " + draft.describe() + " in its place");
        }
        if (isFinished && !isStopped()) {
            throw disagree("lacks " + draft.describe() + ", although " + entry.describe() + " has ended");
        }
        beforeNewWork();
        return draft;
    }

    /** Returns whether the history goes on from here without having this operation. */
    boolean wasPassedWithout(String name) {
        requireUsable();
        return !unvisited.containsKey(new Entry.Key(name, occurrences.getOrDefault(name, 0)))
                && (!unvisited.isEmpty() || isFinished || isStopped());
    }

    void skip(String name) {
        Entry recorded = unvisited.remove(nextKey(name));
        order = Math.max(order, recorded == null || recorded.isOpen() ? 0 : recorded.order);
    }

    void addCompensation(String name, StepOptions options, Flow.StepAction action) {
        requireUsable();
        compensations.add(new Compensation(order, checked(name), options, action));
    }

    /** Returns only if the code may do something that is not in the history. */
    void beforeNewWork() {
        if (!isStopped() && execution.history.isFull()) {
            throw pause(
                    "The run's history has reached its limit of " + Limits.HISTORY_ENTRIES + " entries or "
                            + Limits.HISTORY_BYTES + " bytes; a loop forgets its rounds",
                    null);
        }
        if (isStopped()) {
            throw unwind();
        }
        if (execution.isHalting()) {
            await(Wait.untilPutAside(this));
        }
    }

    void await(Wait wait) {
        try {
            execution.await(wait);
        } catch (Unwind unwind) {
            throw unwind();
        }
    }

    /** Notes that the code goes on past an entry that has ended, or throws if that entry was given up. */
    void pass(Entry ended) {
        if (ended.state == State.STOPPED) {
            throw isStopped() ? unwind() : disagree("gave up " + ended.describe() + ", which the code still needs");
        }
        order = Math.max(order, ended.order);
    }

    /** Reads a recorded value, and pauses the run if it no longer fits its type. */
    <T extends @Nullable Object> T read(Entry recorded, Supplier<T> decoder) {
        try {
            return decoder.get();
        } catch (IllegalStateException unfit) {
            throw pause("The code cannot read " + recorded.describe() + ": " + unfit.getMessage(), unfit);
        }
    }

    /** Pauses the run. It never returns. */
    Unwind disagree(String history) {
        return pause(
                "Code and history disagree. The history " + history
                        + ". Restore the old code, or guard the change with flow.version or flow.removed",
                null);
    }

    /** Pauses the run once its running steps have been recorded. It never returns. */
    Unwind pause(String reason, @Nullable Throwable cause) {
        isUnwinding = true;
        return execution.pause(this, new IllegalStateException(reason, cause));
    }

    /** From then on each operation throws, so code that catches this cannot go on. */
    Unwind unwind() {
        isUnwinding = true;
        return new Unwind();
    }

    /** In a turn: lets the scope, and those in it, replay their history and begin nothing new. */
    void stop(boolean interruptsSteps) {
        isInterrupted |= interruptsSteps;
        isStopped = true;
    }

    /** From any thread. */
    boolean isStopped() {
        return isStopped || (outer != null && outer.isStopped());
    }

    /** From any thread. */
    boolean isInterrupted() {
        return isInterrupted || (outer != null && outer.isInterrupted());
    }

    private Entry.Key nextKey(String name) {
        requireUsable();
        return new Entry.Key(checked(name), occurrences.merge(name, 1, Integer::sum) - 1);
    }

    private void requireUsable() {
        if (!Thread.currentThread().equals(user) || execution.actor.holdsTurn()) {
            throw new IllegalStateException("A flow can be used only by the code that it was given to, and not inside a"
                    + " step, a turn, a branch or a round; a branch and a round are given a flow of their own");
        }
        if (isUnwinding || execution.isOver()) {
            throw unwind();
        }
    }

    private void requireCaughtUp(String whatTheCodeDoes) {
        if (isUnwinding) {
            throw unwind();
        }
        if (!unvisited.isEmpty()) {
            throw disagree(
                    "has " + unvisited.values().iterator().next().describe() + ", but the code " + whatTheCodeDoes);
        }
    }

    private static String checked(String name) {
        return Limits.checked("An operation's name", name, Limits.NAME_BYTES);
    }
}
