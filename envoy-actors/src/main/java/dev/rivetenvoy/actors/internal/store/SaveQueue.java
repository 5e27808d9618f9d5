package dev.rivetenvoy.actors.internal.store;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.TurnSql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one save at a time, and lets output go, in order, once every save before it is durable. Turns that end while a
 * save is in flight share the next. Thread-safe.
 */
public final class SaveQueue {
    /** Past either bound, a turn waits for the saves before it. */
    private static final long MAX_WAITING_BYTES = 8 << 20;

    private static final int MAX_WAITING_OUTPUTS = 16_384;

    /** How long bookkeeping waits for a save that it can share. */
    private static final Duration LAZY_DELAY = Duration.ofMillis(100);

    private final ActorRuntime runtime;
    private final ActorContext actor;
    private final SaveWriter writer;

    // Guarded by this.
    private @Nullable Save writing;
    private boolean writingIsDurable;
    private @Nullable Save next;
    private List<Output> ready = new ArrayList<>(0);
    private long readyBytes;
    private boolean releasing;
    private boolean sqlIsCommitting;
    private boolean lazyTimerIsSet;

    /** Whether the next save is kept from starting, so that the turn which is expected next can share it. */
    private boolean lingers;

    private @Nullable Handle hold;
    private boolean failed;

    SaveQueue(ActorRuntime runtime, SaveWriter writer) {
        this.runtime = runtime;
        this.actor = runtime.context();
        this.writer = writer;
    }

    /** Releases the outputs once all that was queued before is durable. */
    public void addOutputs(List<Output> outputs, long outputBytes) {
        waitIf(queue(null, outputs, outputBytes));
    }

    /**
     * Queues a turn that changed no SQL.
     *
     * @param expectsMore whether its save may wait for the next turn that changes something, unless someone waits for it
     *     first or that takes longer than bookkeeping waits
     */
    public void add(
            WriteSet writes, @Nullable Instant alarm, List<Output> outputs, long outputBytes, boolean expectsMore) {
        if (expectsMore) {
            setLazyTimer();
        }
        waitIf(queue(
                save -> {
                    lingers = expectsMore && lazyTimerIsSet && !save.isUrgent;
                    addDirect(save, writes, alarm);
                    save.isUrgent = true;
                },
                outputs,
                outputBytes));
    }

    /** Queues bookkeeping that a crash may lose without harm. It shares the next save, and no output waits for it. */
    public void addLazily(WriteSet writes, @Nullable Instant alarm) {
        synchronized (this) {
            next = next != null ? next : new Save();
            addDirect(next, writes, alarm);
        }
        setLazyTimer();
    }

    /** Waits until all that was queued before, apart from bookkeeping, is durable. */
    public void await() {
        synchronized (this) {
            if (lastAwaited() == null && !failed) {
                return;
            }
        }
        awaitAfter(null);
    }

    /** Waits until all that was queued before is durable. With {@code catchUp}, KV then catches up with the SQL journal. */
    public void flush(boolean catchUp) {
        synchronized (this) {
            if (writing == null && next == null && !failed && !(catchUp && writer.isBehind())) {
                return;
            }
        }
        awaitAfter(save -> {
            save.isUrgent = true;
            save.catchesUp |= catchUp;
        });
    }

    /** In a turn: commits its SQL transaction with its KV writes inside, and queues what is left to do. */
    void addWithSql(
            TurnSql sql,
            SqlJournal journal,
            WriteSet writes,
            @Nullable Instant alarm,
            List<Output> outputs,
            long outputBytes) {
        if (sql.commitIsDurable()) {
            // Nothing can be put in front of this commit later.
            awaitAfter(save -> {
                addDirect(save, new WriteSet(0), alarm);
                save.needsJournal |= !writes.isEmpty();
                save.isUrgent = true;
            });
        }
        List<WriteSet> carried = new ArrayList<>(2);
        synchronized (this) {
            sqlIsCommitting = true;
            lingers = false;
            // Earlier turns that have not been sent go too, or this one could be durable without them.
            if (next != null && !next.direct.isEmpty()) {
                carried.add(next.direct);
            }
        }
        if (!writes.isEmpty()) {
            carried.add(writes);
        }
        long row;
        try {
            row = journal.commit(carried, writer.lastAppliedRow());
        } catch (RuntimeException | Error failure) {
            queue(save -> sqlIsCommitting = false, List.of(), 0);
            throw failure;
        }
        waitIf(queue(
                save -> {
                    sqlIsCommitting = false;
                    save.isUrgent = true;
                    if (!carried.isEmpty()) {
                        save.journal(writes, row);
                    }
                    if (!sql.commitIsDurable()) {
                        save.localSql = sql;
                        save.alarm = alarm != null ? alarm : save.alarm;
                    }
                },
                outputs,
                outputBytes));
    }

    /** Drops every output, now and later, and crashes the actor, which then starts again from what storage has. */
    public void fail(Throwable cause) {
        // Callers hear first, because the crash ends their tunnels.
        dropAll();
        actor.crash(cause);
    }

    void dropAll() {
        List<Output> dropped = new ArrayList<>();
        synchronized (this) {
            failed = true;
            Stream.of(writing, next).filter(Objects::nonNull).forEach(save -> dropped.addAll(save.outputs));
            writing = null;
            next = null;
        }
        dropped.forEach(Output::drop);
    }

    private static void addDirect(Save save, WriteSet writes, @Nullable Instant alarm) {
        if (save.direct.isEmpty()) {
            save.direct = writes;
        } else {
            save.direct.addAll(writes);
        }
        save.alarm = alarm != null ? alarm : save.alarm;
    }

    private void setLazyTimer() {
        synchronized (this) {
            if (lazyTimerIsSet) {
                return;
            }
            lazyTimerIsSet = true;
        }
        try {
            actor.afterOutsideTurn(LAZY_DELAY, this::saveLazyWrites);
        } catch (EnvoyException tooManyTimers) {
            saveLazyWrites();
        }
    }

    private void saveLazyWrites() {
        synchronized (this) {
            lazyTimerIsSet = false;
            lingers = false;
            if (next == null) {
                return;
            }
        }
        queue(save -> save.isUrgent = true, List.of(), 0);
    }

    private void waitIf(boolean tooMuchIsWaiting) {
        if (tooMuchIsWaiting) {
            try {
                awaitAfter(null);
            } catch (EnvoyException stoppedOrInterrupted) {
                // The outputs are queued, and will hear what becomes of them.
            }
        }
    }

    private void awaitAfter(@Nullable Consumer<Save> change) {
        synchronized (this) {
            lingers = false;
        }
        CompletableFuture<Boolean> saved = new CompletableFuture<>();
        queue(change, List.of(Output.signalling(saved)), 0);
        if (!actor.await(saved)) {
            throw new EnvoyException(
                    ErrorCodes.ACTOR_STOPPED,
                    "The data of " + actor + " could not be saved, and it restarts from storage");
        }
    }

    /** Applies the change to the next save, under the lock. Returns true if too much is waiting. */
    private boolean queue(@Nullable Consumer<Save> change, List<Output> outputs, long outputBytes) {
        Save started = null;
        boolean full = false;
        boolean refused;
        boolean releasesHere = false;
        synchronized (this) {
            refused = failed;
            if (!refused) {
                if (change != null) {
                    next = next != null ? next : new Save();
                    change.accept(next);
                }
                Save last = lastAwaited();
                if (last != null) {
                    last.outputs.addAll(outputs);
                    last.outputBytes += outputBytes;
                    full = (next != null && next.bytes() > MAX_WAITING_BYTES)
                            || last.outputBytes > MAX_WAITING_BYTES
                            || last.outputs.size() > MAX_WAITING_OUTPUTS;
                    started = writing == null ? advance() : null;
                } else if (releasing) {
                    ready.addAll(outputs);
                    readyBytes += outputBytes;
                    full = readyBytes > MAX_WAITING_BYTES || ready.size() > MAX_WAITING_OUTPUTS;
                } else {
                    releasing = true;
                    releasesHere = true;
                }
            }
        }
        if (refused) {
            outputs.forEach(Output::drop);
        } else if (started != null) {
            write(started);
        } else if (releasesHere) {
            release(outputs);
        }
        return full;
    }

    /** Returns the save that a new output has to wait for. */
    private @Nullable Save lastAwaited() {
        return next != null && next.isUrgent ? next : writingIsDurable ? null : writing;
    }

    private @Nullable Save advance() {
        writing = null;
        writingIsDurable = false;
        if (next != null && next.isUrgent && !sqlIsCommitting && !lingers) {
            writing = next;
            next = null;
            writing.shipment = writing.localSql == null ? null : writing.localSql.takeCommits();
            hold = hold != null ? hold : runtime.admitWork();
        }
        return writing;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The stage handles every result.
    private void write(Save save) {
        KvWriter.DONE
                .thenCompose(now -> writer.write(save, () -> confirm(save, false)))
                .whenComplete((done, failure) -> {
                    if (failure == null) {
                        confirm(save, true);
                    } else {
                        fail(failure);
                    }
                });
    }

    private void confirm(Save save, boolean isFinished) {
        Save following = null;
        boolean releasesHere;
        synchronized (this) {
            if (failed) {
                return;
            }
            ready.addAll(save.outputs);
            save.outputs.clear();
            writingIsDurable = true;
            if (isFinished) {
                following = advance();
            }
            releasesHere = !releasing;
            releasing = true;
        }
        if (following != null) {
            write(following);
        }
        if (releasesHere) {
            release(List.of());
        }
    }

    /** Only one thread at a time is here, so outputs keep their order. */
    private void release(List<Output> first) {
        for (List<Output> batch = first; ; ) {
            try {
                batch.forEach(Output::release);
            } catch (RuntimeException | Error failure) {
                actor.crash(failure);
            }
            synchronized (this) {
                if (ready.isEmpty()) {
                    releasing = false;
                    if (writing == null && hold != null) {
                        hold.close();
                        hold = null;
                    }
                    return;
                }
                readyBytes = 0;
                batch = ready;
                ready = new ArrayList<>(0);
            }
        }
    }
}
