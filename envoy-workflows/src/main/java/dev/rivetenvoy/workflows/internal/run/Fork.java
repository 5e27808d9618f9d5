package dev.rivetenvoy.workflows.internal.run;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.workflows.Branch;
import dev.rivetenvoy.workflows.StepFailedException;
import dev.rivetenvoy.workflows.TimelineEntry.Kind;
import dev.rivetenvoy.workflows.TimelineEntry.State;
import dev.rivetenvoy.workflows.internal.store.Entry;
import dev.rivetenvoy.workflows.internal.store.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Branches that run at once. One of them may decide the outcome, by winning a race or by being the first to fail in a parallel.
 * The entry's value names that branch, so a replay comes to the same outcome whichever thread is faster.
 */
final class Fork<T> {
    private final Scope scope;
    private final Execution execution;
    private final Entry entry;
    private final List<Arm> arms = new ArrayList<>();

    // Guarded by the turn while the branches run.
    private @Nullable Arm decider;
    private int running;

    /** A branch and how it ended. */
    private final class Arm {
        final Branch<T> branch;
        final Scope inner;
        boolean hasSucceeded;

        @Nullable
        T result;

        @Nullable
        RuntimeException failure;

        Arm(Branch<T> branch, Scope inner) {
            this.branch = branch;
            this.inner = inner;
        }

        void run(Function<Scope.Code<@Nullable T>, @Nullable T> runner) {
            try {
                @SuppressWarnings("NullAway") // It does not see that a branch's result may be null.
                T value = runner.apply(branch.body()::run);
                result = value;
                hasSucceeded = true;
            } catch (UserError | StepFailedException answer) {
                failure = answer;
            } catch (Unwind stopped) {
                // Its scope has been stopped, or the run is over. The fork finds out which.
            }
        }
    }

    Fork(Scope scope, String name, Kind kind, List<Branch<T>> branches) {
        Set<String> names = new LinkedHashSet<>();
        for (Branch<T> branch : branches) {
            if (!names.add(Limits.checked("A branch's name", branch.name(), Limits.NAME_BYTES))) {
                throw new IllegalArgumentException("Two branches of " + name + " are named " + branch.name());
            }
        }
        if (kind == Kind.RACE && branches.isEmpty()) {
            throw new IllegalArgumentException("The race " + name + " has no branch");
        }
        this.scope = scope;
        this.execution = scope.execution;
        this.entry = scope.next(name, kind);
        if (entry.isDraft()) {
            execution.transact(() -> {
                execution.history.put(entry);
                names.forEach(each -> execution.history.put(entry.draft(keyOf(each), Kind.BRANCH, entry.startedMs)));
            });
        }
        Map<Entry.Key, Entry> recorded = entry.children();
        List<String> recordedNames =
                recorded.keySet().stream().map(Entry.Key::name).toList();
        if (!names.equals(Set.copyOf(recordedNames))) {
            throw scope.disagree(
                    "has " + entry.describe() + " with the branches " + recordedNames + ", but the code has " + names);
        }
        for (Branch<T> branch : branches) {
            // A fork that has ended is only replayed, which needs no threads.
            Strand strand = entry.isOpen() ? new Strand() : scope.strand;
            Entry own = requireNonNull(recorded.get(keyOf(branch.name())));
            arms.add(new Arm(branch, scope.inner(strand, own, this, !entry.isOpen())));
        }
    }

    List<T> all() {
        join();
        if (decider != null) {
            throw failureOf(decider);
        }
        return arms.stream().map(this::resultOf).toList();
    }

    T first() {
        join();
        if (decider != null) {
            return resultOf(decider);
        }
        if (arms.stream().anyMatch(arm -> arm.failure == null) && scope.isStopped()) {
            throw scope.unwind();
        }
        throw failureOf(arms.get(0));
    }

    /** In a turn: makes a scope that has taken a message the winner of each race that it is in. */
    static void winRaces(Scope taker) {
        for (Scope each = taker; each != null; each = each.outer) {
            if (each.fork != null && each.fork.entry.kind == Kind.RACE) {
                each.fork.decideFor(each);
            }
        }
    }

    private void join() {
        if (entry.value.length > 0) {
            String name = new BareReader(entry.value).str();
            stopAllBut(arms.stream()
                    .filter(arm -> arm.branch.name().equals(name))
                    .findFirst()
                    .orElseThrow());
        }
        if (entry.isOpen()) {
            runOnThreads();
        } else {
            arms.forEach(arm -> arm.run(code -> scope.runInner(arm.inner, code)));
        }
        if (execution.isOver()) {
            throw scope.unwind();
        }
        arms.forEach(arm -> scope.absorb(arm.inner));
    }

    private void runOnThreads() {
        running = arms.size();
        if (arms.isEmpty()) {
            execution.transact(this::close);
            return;
        }
        Map<Strand, Runnable> threads = new LinkedHashMap<>();
        for (Arm arm : arms) {
            threads.put(arm.inner.strand, () -> {
                arm.run(arm.inner::run);
                execution.transact(() -> ended(arm));
            });
        }
        execution.fork(scope, threads);
    }

    private void ended(Arm arm) {
        if (entry.kind == Kind.RACE ? arm.hasSucceeded : arm.failure != null) {
            decideFor(arm.inner);
        }
        if (--running == 0) {
            close();
            execution.resume(scope.strand);
        }
        execution.strandEnded(arm.inner.strand);
    }

    private void close() {
        boolean isRace = entry.kind == Kind.RACE;
        boolean succeeded = decider != null
                ? decider.hasSucceeded
                : !isRace && arms.stream().allMatch(arm -> arm.hasSucceeded);
        State state = succeeded ? State.DONE : scope.isStopped() ? State.STOPPED : State.FAILED;
        entry.end(state, entry.value, execution.nowMs());
        execution.history.put(entry);
    }

    private void decideFor(Scope branch) {
        if (decider == null) {
            Arm arm = arms.stream()
                    .filter(each -> each.inner.equals(branch))
                    .findFirst()
                    .orElseThrow();
            stopAllBut(arm);
            entry.value = new BareWriter().str(arm.branch.name()).toByteArray();
            execution.history.put(entry);
            execution.save();
        }
    }

    private void stopAllBut(Arm arm) {
        decider = arm;
        arms.stream().filter(each -> !each.equals(arm)).forEach(each -> each.inner.stop(entry.kind == Kind.RACE));
    }

    @SuppressWarnings("NullAway") // Null is what the branch returned.
    private T resultOf(Arm arm) {
        if (arm.hasSucceeded) {
            return arm.result;
        }
        if (arm.failure != null && (arm.equals(decider) || scope.isStopped())) {
            throw arm.failure;
        }
        throw scope.isStopped()
                ? scope.unwind()
                : scope.disagree("has " + arm.inner.entry.describe() + " succeed, but in the code it fails");
    }

    private RuntimeException failureOf(Arm arm) {
        if (arm.failure == null) {
            throw scope.disagree("has " + arm.inner.entry.describe() + " fail, but in the code it does not");
        }
        return arm.failure;
    }

    private static Entry.Key keyOf(String branch) {
        return new Entry.Key(branch, 0);
    }
}
