package dev.rivetenvoy.workflows.internal.engine;

import dev.rivetenvoy.actors.spi.WorkflowHost;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.workflows.TimelineEntry;
import dev.rivetenvoy.workflows.TimelineEntry.Kind;
import dev.rivetenvoy.workflows.TimelineEntry.State;
import dev.rivetenvoy.workflows.internal.store.Entry;
import dev.rivetenvoy.workflows.internal.store.History;
import dev.rivetenvoy.workflows.internal.store.RunRecord;
import dev.rivetenvoy.workflows.internal.store.Times;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a history to people. Used in a turn. */
final class Timeline {
    private Timeline() {}

    /** @param running the steps that are being tried now; the history has only those that have failed before */
    static List<TimelineEntry> of(WorkflowHost host, RunRecord run, History history, List<Entry> running) {
        return Stream.concat(history.entries().stream(), running.stream().filter(Entry::isDraft))
                .sorted(Comparator.comparingLong(entry -> entry.startedMs))
                .map(entry -> describe(host, run, entry, running.contains(entry)))
                .toList();
    }

    private static TimelineEntry describe(WorkflowHost host, RunRecord run, Entry entry, boolean isRunning) {
        // A branch records no end of its own.
        Entry ending = entry.kind == Kind.BRANCH ? entry.parent() : entry;
        boolean isLeftBehind = ending.isOpen() && run.status.hasEnded();
        boolean isStep = entry.kind == Kind.STEP || entry.kind == Kind.UNDO;
        return new TimelineEntry(
                entry.path().stream().map(Entry.Key::name).toList(),
                entry.kind,
                isLeftBehind ? State.STOPPED : ending.state,
                Instant.ofEpochMilli(entry.startedMs),
                Times.instant(ending.isOpen() ? Times.NEVER : ending.timeMs),
                Times.instant(ending.isOpen() && !isRunning && !isLeftBehind ? ending.timeMs : Times.NEVER),
                entry.failures + (isRunning || (isStep && entry.state == State.DONE) ? 1 : 0),
                entry.errors,
                valueOf(host, entry));
    }

    private static @Nullable Object valueOf(WorkflowHost host, Entry entry) {
        if (entry.value.length == 0) {
            return null;
        }
        return switch (entry.kind) {
            case PARALLEL, RACE -> new BareReader(entry.value).str();
            case MESSAGE -> host.plain(new BareReader(entry.value).data());
            default -> entry.state == State.FAILED ? null : host.plain(entry.value);
        };
    }
}
