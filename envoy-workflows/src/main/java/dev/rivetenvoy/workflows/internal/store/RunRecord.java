package dev.rivetenvoy.workflows.internal.store;

import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.workflows.RunInfo;
import dev.rivetenvoy.workflows.RunStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A copy of what is stored under a run's id. Read it, change it and write it within one transaction. */
public final class RunRecord {
    private static final List<RunStatus> STATUSES = List.of(RunStatus.values());

    /** The run's place among those that wait for the same thing. */
    public record Place(String line, long sinceMs) {}

    /** A signal that has not been taken. Its message is stored apart. */
    public record WaitingSignal(String name, long sentMs, long number) {}

    public final String workflow;
    public final String id;

    /** Never used again in this actor. */
    public final long number;

    /** Makes the idempotency keys differ from those of an actor that had the same id before. */
    public final long salt;

    public final long startedMs;

    /** Never {@code PAUSED}: a paused run keeps the status that it goes on with. */
    public RunStatus status = RunStatus.RUNNING;

    public @Nullable String pauseReason;
    public boolean isCancelled;
    public long endedMs = Times.NEVER;

    /** The time of the run's entry in the index of durable work: when to take it up, or to remove it if it has ended. */
    public long dueMs = Times.NEVER;

    /** The result of a run that completed, or the {@link Failure} of one that is undone and was not cancelled. */
    public byte[] outcome = Form.NOTHING;

    public List<Place> places = List.of();
    public List<WaitingSignal> signals = List.of();

    /** Whether there may be keys under the run's number. */
    boolean hasData;

    long lastSignal;
    byte[] history = Form.NOTHING;

    RunRecord(String workflow, String id, long number, long salt, long startedMs) {
        this.workflow = workflow;
        this.id = id;
        this.number = number;
        this.salt = salt;
        this.startedMs = startedMs;
    }

    /** Returns what names a run among all of its actor's. A workflow's name has no slash. */
    public static String key(String workflow, String id) {
        return workflow + "/" + id;
    }

    public String key() {
        return key(workflow, id);
    }

    public boolean isGoingOn() {
        return pauseReason == null && !status.hasEnded();
    }

    public Optional<Failure> failure() {
        return (status == RunStatus.UNDOING || status == RunStatus.FAILED) && !isCancelled
                ? Optional.of(Failure.decode(outcome))
                : Optional.empty();
    }

    public RunInfo info() {
        return new RunInfo(
                workflow,
                id,
                pauseReason != null ? RunStatus.PAUSED : status,
                Instant.ofEpochMilli(startedMs),
                Times.instant(endedMs),
                Optional.ofNullable(pauseReason).or(() -> failure().map(Failure::describe)));
    }

    byte[] encode() {
        return new BareWriter()
                .str(workflow)
                .str(id)
                .varint(number)
                .i64(salt)
                .varint(startedMs)
                .tag(STATUSES.indexOf(status))
                .optional(pauseReason, BareWriter::str)
                .bool(isCancelled)
                .varint(endedMs)
                .varint(dueMs)
                .data(outcome)
                .list(places, (out, place) -> out.str(place.line).varint(place.sinceMs))
                .list(
                        signals,
                        (out, signal) ->
                                out.str(signal.name).varint(signal.sentMs).varint(signal.number))
                .bool(hasData)
                .varint(lastSignal)
                .data(history)
                .toByteArray();
    }

    static RunRecord decode(byte[] stored) {
        BareReader in = new BareReader(stored);
        RunRecord run = new RunRecord(in.str(), in.str(), in.varint(), in.i64(), in.varint());
        run.status = STATUSES.get(in.tag("a run's status", STATUSES.size()));
        run.pauseReason = in.optional(BareReader::str);
        run.isCancelled = in.bool();
        run.endedMs = in.varint();
        run.dueMs = in.varint();
        run.outcome = in.data();
        run.places = in.list(each -> new Place(each.str(), each.varint()));
        run.signals = in.list(each -> new WaitingSignal(each.str(), each.varint(), each.varint()));
        run.hasData = in.bool();
        run.lastSignal = in.varint();
        run.history = in.data();
        return run;
    }
}
