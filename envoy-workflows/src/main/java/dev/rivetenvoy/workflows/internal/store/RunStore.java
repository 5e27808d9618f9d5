package dev.rivetenvoy.workflows.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.spi.TurnKeys;
import dev.rivetenvoy.actors.spi.WorkflowHost;
import dev.rivetenvoy.workflows.RunStatus;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The stored runs of one actor, with their due times, signals and places in lines. Used in a turn. */
public final class RunStore {
    private final WorkflowHost host;
    private final TurnKeys keys;
    private final KnownRuns known;

    public RunStore(WorkflowHost host) {
        this.host = host;
        this.keys = host.keys();
        this.known = new KnownRuns(keys);
    }

    public Optional<RunRecord> find(String runKey) {
        return keys.get(Keys.run(runKey)).map(RunRecord::decode);
    }

    /** Like {@link #find}, for a run that is about to be started and so is unlikely to exist. */
    public boolean exists(String runKey) {
        known.learnMore();
        return Totals.read(keys).lastRunNumber > 0
                && known.mayExist(runKey)
                && find(runKey).isPresent();
    }

    public RunRecord get(String runKey) {
        return find(runKey).orElseThrow(() -> new UserError("workflow_not_found", "There is no run " + runKey));
    }

    /** Returns the runs whose keys sort after the given one. */
    public Stream<RunRecord> after(String runKey) {
        return keys.scanAfter(Keys.RUNS, Keys.run(runKey)).map(RunRecord::decode);
    }

    /** Stores a run whose id is free. */
    public RunRecord create(String workflow, String id, long salt, History history, long nowMs, long dueMs) {
        Totals totals = Totals.read(keys);
        if (totals.unfinished >= Limits.UNFINISHED_RUNS) {
            throw new UserError("workflow_limit", "The actor has " + totals.unfinished + " unfinished runs already");
        }
        RunRecord run = new RunRecord(workflow, id, ++totals.lastRunNumber, salt, nowMs);
        history.write(run, keys);
        setDue(run, dueMs);
        keys.overwrite(Keys.run(run.key()), run.encode());
        totals.unfinished++;
        totals.write(keys);
        known.add(run.key());
        return run;
    }

    public void save(RunRecord run) {
        keys.put(Keys.run(run.key()), run.encode());
    }

    public void save(RunRecord run, History history) {
        history.write(run, keys);
        save(run);
    }

    public History history(RunRecord run) {
        return History.read(run, keys);
    }

    /** Changes the index, and the record, which the caller must save. */
    public void setDue(RunRecord run, long dueMs) {
        if (dueMs != run.dueMs) {
            if (run.dueMs != Times.NEVER) {
                host.removeDue(run.key(), run.dueMs);
            }
            if (dueMs != Times.NEVER) {
                host.addDue(run.key(), dueMs);
            }
            run.dueMs = dueMs;
        }
    }

    /** Changes the lines that the run is in, and the record, which the caller must save. */
    public void setPlaces(RunRecord run, List<RunRecord.Place> places) {
        if (places.equals(run.places)) {
            return;
        }
        Totals totals = Totals.read(keys);
        for (RunRecord.Place place : run.places) {
            keys.overwrite(Keys.place(place, run.number), null);
            totals.addToLine(place.line(), -1);
        }
        for (RunRecord.Place place : places) {
            keys.overwrite(Keys.place(place, run.number), run.key().getBytes(UTF_8));
            totals.addToLine(place.line(), 1);
        }
        totals.write(keys);
        run.places = places;
    }

    /** Returns the lines that have runs in them. */
    public Set<String> lines() {
        return Totals.read(keys).lines.keySet();
    }

    /** Returns the run that has been in the line longest. */
    public Optional<RunRecord> firstIn(String line) {
        return lines().contains(line)
                ? keys.scan(Keys.line(line)).findFirst().map(runKey -> get(new String(runKey, UTF_8)))
                : Optional.empty();
    }

    /** Changes the record, which the caller must save. */
    public void end(RunRecord run, RunStatus status, long nowMs) {
        run.status = status;
        run.endedMs = nowMs;
        run.signals = List.of();
        countEnd();
    }

    public void delete(RunRecord run) {
        setDue(run, Times.NEVER);
        setPlaces(run, List.of());
        keys.delete(Keys.run(run.key()));
        known.deleted(run.key());
        if (run.hasData) {
            keys.abandon(Keys.dataOf(run.number));
        }
        if (!run.status.hasEnded()) {
            countEnd();
        }
    }

    /** Changes the record, which the caller must save. */
    public void addSignal(RunRecord run, String name, byte[] message, long nowMs) {
        if (run.signals.size() >= Limits.WAITING_SIGNALS) {
            throw new UserError(
                    "workflow_limit", "The run " + run.key() + " has " + run.signals.size() + " signals waiting");
        }
        keys.overwrite(Keys.signal(run.number, ++run.lastSignal), message);
        run.hasData = true;
        run.signals = Stream.concat(
                        run.signals.stream(), Stream.of(new RunRecord.WaitingSignal(name, nowMs, run.lastSignal)))
                .toList();
    }

    /** Removes a signal, and returns its message. */
    public byte[] takeSignal(RunRecord run, RunRecord.WaitingSignal signal) {
        byte[] key = Keys.signal(run.number, signal.number());
        byte[] message = keys.get(key).orElseThrow();
        keys.delete(key);
        run.signals = run.signals.stream().filter(each -> !each.equals(signal)).toList();
        save(run);
        return message;
    }

    private void countEnd() {
        Totals totals = Totals.read(keys);
        totals.unfinished--;
        totals.write(keys);
    }
}
