package dev.rivetenvoy.client.internal.storage;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.link.Outbox;
import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.internal.observe.StorageObserver;
import dev.rivetenvoy.client.internal.observe.Tracing;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.KvRequest;
import dev.rivetenvoy.protocol.KvResponse;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** All of a host's unsettled storage calls: their ids, deadlines and answers. Belongs to the loop. */
public final class StorageCalls {
    private static final long MAX_ID = 0xFFFF_FFFFL;
    private static final long MIN_QUEUED_BYTES = 64L << 20;

    final Loop loop;
    final Outbox outbox;
    final Counters counters;
    final Tracing tracing;
    private final Duration timeout;
    private final long timeoutNanos;
    private final long maxBytes;
    private final @Nullable StorageObserver observer;

    /** In call order, which is also deadline order, so one timer serves them all. */
    private final Map<Long, StorageCall> calls = new LinkedHashMap<>();

    private final Deadline expiry;
    private long bytes;
    private long nextId;
    private long session;
    private long sessions;

    public StorageCalls(
            EnvoyConfig config,
            Loop loop,
            Outbox outbox,
            Counters counters,
            Tracing tracing,
            @Nullable StorageObserver observer) {
        this.loop = loop;
        this.outbox = outbox;
        this.counters = counters;
        this.tracing = tracing;
        this.timeout = config.storageTimeout();
        this.timeoutNanos = TimeUnit.NANOSECONDS.convert(timeout);
        this.maxBytes = Math.max(MIN_QUEUED_BYTES, config.maxBufferedBytes());
        this.observer = observer;
        this.expiry = new Deadline(loop, this::expire);
    }

    public void sessionBegan() {
        session = ++sessions;
    }

    public void sessionEnded() {
        session = 0;
        lanes().forEach(StorageLane::sessionEnded);
    }

    /** Takes a {@link KvResponse} or a {@link SqliteResponse}. */
    public void answered(long requestId, Object response) {
        StorageCall call = calls.get(requestId);
        if (call == null || !call.sent) {
            counters.count(Counters.Kind.DROPPED_STRAY_REPLY);
            return;
        }
        long retryAfterMs = EngineErrors.retryAfterMs(response);
        if (retryAfterMs >= 0) {
            call.lane.overloaded(call, retryAfterMs);
        } else if (response instanceof KvResponse.Failure failure && call.request instanceof KvRequest) {
            fail(call, EngineErrors.ofKv(call, failure.message()));
            if (EngineErrors.isDisowned(failure.message())) {
                call.lane.disowned();
            }
        } else if (!call.accepts(response)) {
            fail(call, call.unanswered(ErrorCodes.STORAGE_WRONG_REPLY, "the engine's reply was of the wrong kind"));
        } else {
            settle(call, response instanceof SqliteResponse.Failure ? Outcome.REFUSED : null);
            call.answer.complete(
                    response instanceof SqliteResponse sqlite
                            ? new StorageAccess.SqliteReply(sqlite, session)
                            : response);
        }
    }

    /** Fails whatever is left, without trusting the lanes to. */
    public void close() {
        expiry.cancel();
        List<StorageCall> left = List.copyOf(calls.values());
        calls.clear();
        left.forEach(call -> call.answer.completeExceptionally(
                call.unanswered(ErrorCodes.STORAGE_ACTOR_STOPPED, "the client has stopped")));
    }

    public int size() {
        return calls.size();
    }

    /** The current session's number, or 0. */
    long session() {
        return session;
    }

    /** Gives the call its id and deadline. Returns false if the host's queue is full. */
    boolean admit(StorageCall call) {
        if (bytes + call.bytes > maxBytes) {
            return false;
        }
        do {
            call.id = nextId;
            nextId = (nextId + 1) & MAX_ID;
        } while (calls.putIfAbsent(call.id, call) != null);
        bytes += call.bytes;
        call.startedNanos = loop.nanos();
        if (!expiry.isSet()) {
            expiry.set(timeoutNanos);
        }
        return true;
    }

    /** Fails the call if its deadline has passed, and returns true if so. */
    boolean failIfLate(StorageCall call) {
        if (loop.nanos() - call.startedNanos < timeoutNanos) {
            return false;
        }
        String why = (call.sent ? "no reply in " : "no link to the engine for ") + timeout.toMillis() + " ms";
        fail(call, call.unanswered(ErrorCodes.STORAGE_TIMEOUT, why));
        return true;
    }

    void fail(StorageCall call, StorageException failure) {
        settle(call, failure.outcome());
        call.answer.completeExceptionally(failure);
    }

    private void settle(StorageCall call, @Nullable Outcome outcome) {
        if (calls.remove(call.id, call)) {
            bytes -= call.bytes;
            call.lane.settled(call);
            if (observer != null) {
                observer.ended(call.operation(), outcome, loop.nanos() - call.startedNanos);
            }
        }
    }

    private void expire() {
        while (!calls.isEmpty()) {
            StorageCall oldest = calls.values().iterator().next();
            if (!failIfLate(oldest)) {
                expiry.set(timeoutNanos - (loop.nanos() - oldest.startedNanos));
                return;
            }
        }
    }

    private Set<StorageLane> lanes() {
        Set<StorageLane> lanes = new LinkedHashSet<>();
        calls.values().forEach(call -> lanes.add(call.lane));
        return lanes;
    }
}
