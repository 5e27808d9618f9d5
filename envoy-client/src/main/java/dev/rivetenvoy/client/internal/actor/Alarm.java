package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.engine.EngineLimits;
import dev.rivetenvoy.client.internal.kv.KvCalls;
import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.client.internal.observe.ActorLog;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.internal.turn.Mailbox;
import dev.rivetenvoy.client.spi.Backoff;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.protocol.Event;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An actor's one alarm. Its time is in the actor's storage, a local timer rings it, and the engine's alarm only makes sure
 * that some host runs the actor then. The record is a stored format: key {@code 01}, and as its value the version byte 1
 * and Unix milliseconds, big-endian. Belongs to the loop, unless a member says otherwise.
 */
final class Alarm {
    static final byte KEY_TAG = 1;

    private static final byte VERSION = 1;
    private static final long NONE = Long.MAX_VALUE;

    /** The end of the year 9999. */
    private static final Instant LATEST = Instant.ofEpochMilli(253_402_300_799_999L);

    /** How far ahead the engine's alarm is put while the actor's own is overdue, in case this host dies. */
    private static final long GUARD_MS = 30_000;

    private static final Backoff RETRIES = Backoff.ofMillis(5000, 600_000);

    /** Timers run on the monotonic clock, so a long one looks at the wall clock again. */
    private static final long MAX_TIMER_MS = 600_000;

    /** The generation that the alarm belongs to. */
    interface Owner {
        void emit(Event event);

        boolean isRunning();

        /** The library's own records in the actor's KV. */
        KvCalls records();

        ActorCallbacks callbacks();
    }

    private final Owner owner;
    private final ActorLog log;
    private final Mailbox mailbox;
    private final Holds holds;
    private final Loop loop;
    private final Deadline timer;

    // Guarded by this.
    private long visible = NONE;
    private int changes;

    /** The earliest time that storage may hold. */
    private long stored = NONE;

    // The newest change that storage has confirmed, and those after it of unknown outcome. Replies come in any order.
    private long confirmed = NONE;
    private int confirmedChange;
    private long doubtful = NONE;
    private int doubtfulChange;
    private long engineTime = NONE;
    private long notBefore;
    private int failures;
    private int unsaved;
    private int changesApplied;
    private boolean loaded;
    private boolean ringing;
    private boolean finished;

    Alarm(Owner owner, ActorLog log, Mailbox mailbox, Holds holds, Loop loop) {
        this.owner = owner;
        this.log = log;
        this.mailbox = mailbox;
        this.holds = holds;
        this.loop = loop;
        this.timer = new Deadline(loop, this::update);
    }

    /** From any thread. The future completes on the loop. */
    synchronized CompletableFuture<Void> set(@Nullable Instant time) {
        long millis = time == null ? NONE : millis(time);
        visible = millis;
        changes++;
        CompletableFuture<Void> saved = new CompletableFuture<>();
        loop.post(() -> save(millis, saved));
        return saved;
    }

    /** From any thread. */
    synchronized Optional<Instant> time() {
        return visible == NONE ? Optional.empty() : Optional.of(Instant.ofEpochMilli(visible));
    }

    void load(List<KvEntry> records) {
        for (KvEntry record : records) {
            if (record.value().length != 1 + Long.BYTES || record.value()[0] != VERSION) {
                throw new UncheckedIOException(
                        new IOException("The alarm's record has a format that this release cannot read"));
            }
            if (confirmedChange == 0) {
                confirmed = ByteBuffer.wrap(record.value()).getLong(1);
                stored = Math.min(stored, confirmed);
            }
        }
        loaded = true;
        show(stored);
        update();
    }

    /** Brings the engine's alarm and the local timer in line, and rings if it is time. */
    void update() {
        if (finished || (!loaded && changesApplied == 0)) {
            return;
        }
        long now = loop.millis();
        long due = loaded ? Math.max(stored, notBefore) : now;
        if (due == NONE) {
            timer.cancel();
            tellEngine(NONE);
            return;
        }
        long next = due - EngineLimits.ALARM_NOTICE_MS;
        if (now < next) {
            tellEngine(due);
        } else {
            long least = Math.max(due, now) + EngineLimits.ALARM_NOTICE_MS;
            if (engineTime < least
                    || engineTime > Math.max(due, now) + GUARD_MS
                    || (due <= now && engineTime == least)) {
                tellEngine(due > now ? least + 1000 : now + GUARD_MS);
            }
            next = due > now ? due : engineTime - EngineLimits.ALARM_NOTICE_MS;
        }
        timer.set(Duration.ofMillis(Math.min(MAX_TIMER_MS, next - now)));
        if (due <= now && unsaved == 0 && !ringing && owner.isRunning()) {
            ringing = true;
            int seen = changesApplied;
            Handle hold = holds.admitWork();
            mailbox.enqueue(() -> ring(seen, hold));
        }
    }

    /**
     * Tells the engine the time at which to wake the actor. Sending nothing keeps what an earlier generation set. After a
     * failure the engine takes the actor for running until it reads Stopped, so the time must still be ahead then.
     */
    void finish(boolean failed, boolean destroyed) {
        finished = true;
        timer.cancel();
        long now = loop.millis();
        // Without the record it is unknown whether this start used up the engine's alarm, so ask for another start.
        long due = loaded ? Math.max(stored, notBefore) : now + GUARD_MS;
        if (due != NONE && !destroyed) {
            owner.emit(new Event.SetAlarm(failed ? Math.max(due, now + EngineLimits.ALARM_NOTICE_MS) : due));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The result goes to the caller's future.
    private void save(long millis, CompletableFuture<Void> saved) {
        int change = ++changesApplied;
        unsaved++;
        notBefore = 0;
        stored = Math.min(stored, millis);
        // Events go out ahead of storage calls, so the engine hears of an earlier time before it is saved.
        update();
        byte[] key = {KEY_TAG};
        CompletableFuture<Void> write = millis == NONE
                ? owner.records().deleteAll(List.of(key))
                : owner.records()
                        .putAll(List.of(KvEntry.of(
                                key,
                                ByteBuffer.allocate(1 + Long.BYTES)
                                        .put(VERSION)
                                        .putLong(millis)
                                        .array())));
        write.whenComplete((done, failure) -> {
            noteOutcome(change, millis, failure);
            if (--unsaved == 0) {
                stored = Math.min(confirmed, doubtful);
                notBefore =
                        failure == null ? 0 : loop.millis() + RETRIES.first().toMillis();
                show(stored);
                update();
            }
            Futures.settle(saved, failure);
        });
    }

    private void noteOutcome(int change, long millis, @Nullable Throwable failure) {
        if (change < confirmedChange) {
            return;
        }
        if (failure == null) {
            confirmed = millis;
            confirmedChange = change;
            doubtful = doubtfulChange < change ? NONE : doubtful;
        } else if (Futures.cause(failure) instanceof StorageException lost
                && lost.outcome() == StorageException.Outcome.UNKNOWN) {
            doubtful = Math.min(doubtful, millis);
            doubtfulChange = Math.max(doubtfulChange, change);
        }
    }

    /** In a turn. */
    private void ring(int seen, Handle hold) {
        boolean handled = !hide(seen) || callHandler();
        loop.post(() -> {
            rang(seen, handled);
            hold.close();
        });
    }

    private boolean callHandler() {
        try {
            owner.callbacks().onAlarm();
            return true;
        } catch (Throwable failure) {
            if (!mailbox.isClosed()) {
                log.warn("onAlarm failed, and will run again", failure);
            }
            return false;
        }
    }

    private void rang(int seen, boolean handled) {
        ringing = false;
        failures = handled ? 0 : failures + 1;
        synchronized (this) {
            if (changes == seen && handled) {
                changes++;
                save(NONE, new CompletableFuture<>());
                return;
            }
        }
        if (!handled) {
            notBefore = loop.millis() + RETRIES.ceiling(failures - 1).toMillis();
            show(stored);
        }
        update();
    }

    /** Returns false if the alarm was set again since it fell due. */
    private synchronized boolean hide(int seen) {
        visible = changes == seen ? NONE : visible;
        return changes == seen;
    }

    private synchronized void show(long millis) {
        visible = changes == changesApplied && unsaved == 0 ? millis : visible;
    }

    private void tellEngine(long time) {
        if (time != engineTime) {
            engineTime = time;
            owner.emit(new Event.SetAlarm(time == NONE ? null : time));
        }
    }

    /** Rounds up, so that the alarm never rings early. */
    private static long millis(Instant time) {
        if (time.isAfter(LATEST)) {
            throw new IllegalArgumentException("An alarm must be due before the year 10000, not at " + time);
        }
        return time.isBefore(Instant.EPOCH) ? 0 : time.plusNanos(999_999).toEpochMilli();
    }
}
