package dev.rivetenvoy.workflows.internal.run;

import dev.rivetenvoy.workflows.Flow;
import dev.rivetenvoy.workflows.TimelineEntry.Kind;
import dev.rivetenvoy.workflows.TimelineEntry.State;
import dev.rivetenvoy.workflows.internal.store.Entry;
import dev.rivetenvoy.workflows.internal.store.Form;
import dev.rivetenvoy.workflows.internal.store.History;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A loop's history is the round that it is in, and the finished rounds that must be replayed for their compensations. The end of
 * a round follows from what the round recorded, so it needs no save of its own. Used by one strand.
 */
final class Loop<S> {
    private final Scope scope;
    private final Execution execution;
    private final Entry entry;
    private final Form<S> form;
    private final Predicate<S> goesOn;
    private final Flow.Round<S> code;

    Loop(Scope scope, String name, Form<S> form, Predicate<S> goesOn, Flow.Round<S> code) {
        this.scope = scope;
        this.execution = scope.execution;
        this.entry = scope.next(name, Kind.LOOP);
        this.form = form;
        this.goesOn = goesOn;
        this.code = code;
    }

    S run(S initial) {
        Entry round = null;
        if (entry.isDraft()) {
            round = advance(null, initial, false);
        } else {
            for (Entry recorded : entry.children().values()) {
                if (recorded.isOpen()) {
                    round = recorded;
                } else {
                    play(recorded);
                }
            }
        }
        while (round != null) {
            int compensations = scope.compensations.size();
            S carried = play(round);
            round = advance(round, carried, scope.compensations.size() > compensations);
        }
        scope.pass(entry);
        return scope.read(entry, () -> form.decode(entry.value, "The loop's result"));
    }

    private S play(Entry round) {
        S carried = scope.read(round, () -> form.decodeToReplace(round.value, "The loop's value"));
        Scope inner = scope.inner(scope.strand, round, null, !round.isOpen());
        try {
            return scope.runInner(inner, flow -> code.run(flow, carried));
        } catch (Unwind unwind) {
            throw scope.unwind();
        } finally {
            scope.absorb(inner);
        }
    }

    /** Returns the next round, or null if the loop has ended. */
    private @Nullable Entry advance(@Nullable Entry last, S carried, boolean keepsLast) {
        byte[] value = form.encode(carried, "A loop's value");
        boolean hasNext = goesOn.test(form.decode(value, "A loop's value"));
        if (hasNext) {
            scope.beforeNewWork();
        }
        long number = last == null ? 1 : Long.parseLong(last.key.name()) + 1;
        long nowMs = execution.nowMs();
        List<Entry> next = new ArrayList<>(1);
        execution.transact(() -> {
            History history = execution.history;
            if (last == null) {
                history.put(entry);
            } else if (keepsLast) {
                last.end(State.DONE, last.value, nowMs);
                history.put(last);
            } else {
                history.forget(last);
            }
            if (hasNext) {
                next.add(entry.draft(new Entry.Key(Long.toString(number), 0), Kind.ROUND, nowMs));
                next.get(0).value = value;
                history.put(next.get(0));
            } else {
                entry.end(State.DONE, value, nowMs);
                history.put(entry);
            }
        });
        return hasNext ? next.get(0) : null;
    }
}
