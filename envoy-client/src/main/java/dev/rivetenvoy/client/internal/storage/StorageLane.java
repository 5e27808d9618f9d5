package dev.rivetenvoy.client.internal.storage;

import dev.rivetenvoy.client.internal.engine.EngineLimits;
import dev.rivetenvoy.client.internal.link.Outbox;
import dev.rivetenvoy.client.internal.loop.LoopDriver;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.KvRequest;
import dev.rivetenvoy.protocol.KvResponse;
import dev.rivetenvoy.protocol.SqliteRequest;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One generation's storage calls, sent in call order. KV requests name no generation, so closing this lane is all that
 * keeps a stopped instance from writing. Calls come from any thread; the rest belongs to the loop.
 */
public final class StorageLane extends Outbox.Source {

    private static final int MAX_WAITING = 16_384;

    /** The generation that the lane belongs to. Its {@code toString} names it in messages. */
    public interface Owner {
        String id();

        /** The engine says that the actor does not run on this host. */
        void disowned();

        /** The last unsettled call has been settled. */
        void storageIdle();
    }

    private final StorageCalls calls;
    private final Owner owner;
    private final Deque<StorageCall> waiting = new ArrayDeque<>(0);
    private final Deque<StorageCall> unanswered = new ArrayDeque<>(0);
    private @Nullable StorageCall lastSent;
    private LoopDriver.@Nullable Timer pause;
    private volatile boolean closed;
    private volatile boolean kvEmpty;

    public StorageLane(StorageCalls calls, Owner owner, boolean kvEmpty) {
        this.calls = calls;
        this.owner = owner;
        this.kvEmpty = kvEmpty;
    }

    /** Sends a KV request. The future completes on the loop, with a response of the matching kind. */
    public CompletableFuture<KvResponse> kv(KvRequest request) {
        if (kvEmpty && !closed) {
            if (request instanceof KvRequest.Get) {
                return CompletableFuture.completedFuture(new KvResponse.Got(List.of(), List.of(), List.of()));
            }
            if (request instanceof KvRequest.Scan) {
                return CompletableFuture.completedFuture(new KvResponse.Scanned(List.of(), List.of(), List.of()));
            }
            kvEmpty = false;
        }
        return submit(request, StorageAccess.ANY_SESSION);
    }

    /** See {@link StorageAccess#sqlite}. */
    public CompletableFuture<StorageAccess.SqliteReply> sqlite(SqliteRequest request, long session) {
        return submit(request, session);
    }

    /** From any thread: refuses new calls at once, ahead of the {@link #close} that follows on the loop. */
    public void fence() {
        closed = true;
    }

    /** Fails every unsettled call, and all later ones. */
    public void close() {
        fence();
        if (pause != null) {
            pause.cancel();
        }
        for (StorageCall call : unsettled()) {
            calls.fail(call, stopped(call));
        }
    }

    public boolean isIdle() {
        return waiting.isEmpty() && unanswered.isEmpty();
    }

    @Override
    public String toString() {
        return owner.toString();
    }

    @Override
    protected boolean sendNext() {
        if (!canSend()) {
            return false;
        }
        StorageCall call = waiting.getFirst();
        if (!calls.failIfLate(call)) {
            waiting.removeFirst();
            unanswered.add(call);
            call.sent = true;
            lastSent = call;
            calls.outbox.sendStorage(call.message(), call.bytes);
        }
        return canSend();
    }

    String actorId() {
        return owner.id();
    }

    void disowned() {
        owner.disowned();
    }

    /** No reply crosses sessions, so reads go back to the front of the queue, and writes fail. */
    void sessionEnded() {
        List<StorageCall> all = unsettled();
        List<StorageCall> failed = new ArrayList<>();
        waiting.clear();
        unanswered.clear();
        for (StorageCall call : all) {
            if (call.pinnedSession != StorageAccess.ANY_SESSION || (call.sent && !call.isRead())) {
                failed.add(call);
            } else {
                call.sent = false;
                waiting.add(call);
            }
        }
        // Failed last, because what is chained on a failure may call again, and must queue behind the rest.
        for (StorageCall call : failed) {
            calls.fail(
                    call,
                    call.sent
                            ? call.unanswered(
                                    ErrorCodes.STORAGE_CONNECTION_LOST, "the connection to the engine was lost")
                            : sessionLost(call));
        }
        offer();
    }

    /** The engine did not run the call. It can go again only if that keeps the order of calls. */
    void overloaded(StorageCall call, long retryAfterMs) {
        if (!call.equals(lastSent)) {
            calls.fail(call, call.failure(Outcome.REFUSED, ErrorCodes.STORAGE_OVERLOADED, "the engine is overloaded"));
            return;
        }
        unanswered.remove(call);
        call.sent = false;
        waiting.addFirst(call);
        if (pause == null) {
            pause = calls.loop.schedule(Duration.ofMillis(retryAfterMs), () -> {
                pause = null;
                offer();
            });
        }
    }

    void settled(StorageCall call) {
        (call.sent ? unanswered : waiting).remove(call);
        if (call.equals(lastSent)) {
            lastSent = null;
        }
        if (isIdle()) {
            owner.storageIdle();
        } else {
            offer();
        }
    }

    @SuppressWarnings("unchecked") // StorageCall.accepts has checked the answer's type.
    private <T> CompletableFuture<T> submit(Object request, long session) {
        StorageCall call = new StorageCall(this, request, session);
        if (calls.tracing.isOn()) {
            calls.tracing.storage(call.operation(), owner.id(), call.answer);
        }
        if (call.bytes > EngineLimits.MAX_FRAME_BYTES) {
            refuse(
                    call,
                    call.unanswered(
                            ErrorCodes.STORAGE_TOO_LARGE,
                            "the request has " + call.bytes + " bytes, and the limit is "
                                    + EngineLimits.MAX_FRAME_BYTES));
        } else if (closed) {
            refuse(call, stopped(call));
        } else {
            calls.loop.run(() -> enqueue(call));
        }
        return (CompletableFuture<T>) call.answer;
    }

    private void enqueue(StorageCall call) {
        if (closed) {
            refuse(call, stopped(call));
        } else if (call.pinnedSession != StorageAccess.ANY_SESSION && call.pinnedSession != calls.session()) {
            // With sessionEnded, which fails the pinned calls that are queued, this keeps each off any other session.
            refuse(call, sessionLost(call));
        } else if (waiting.size() >= MAX_WAITING || !calls.admit(call)) {
            calls.counters.count(Counters.Kind.REFUSED_STORAGE_QUEUE_FULL);
            refuse(call, call.unanswered(ErrorCodes.STORAGE_OVERLOADED, "too many storage calls are waiting"));
        } else {
            waiting.add(call);
            offer();
        }
    }

    private List<StorageCall> unsettled() {
        List<StorageCall> all = new ArrayList<>(unanswered);
        all.addAll(waiting);
        return all;
    }

    private boolean canSend() {
        return !waiting.isEmpty()
                && unanswered.size() < EngineLimits.STORAGE_CALLS_IN_FLIGHT
                && pause == null
                && !closed;
    }

    private void offer() {
        if (canSend()) {
            calls.outbox.offerStorage(this);
        }
    }

    private StorageException stopped(StorageCall call) {
        calls.counters.count(Counters.Kind.FENCED_STALE_STORAGE_CALL);
        return call.unanswered(ErrorCodes.STORAGE_ACTOR_STOPPED, "this start of the actor has finished");
    }

    private static StorageException sessionLost(StorageCall call) {
        return call.unanswered(ErrorCodes.STORAGE_SESSION_LOST, "the connection that it belongs to has ended");
    }

    private static void refuse(StorageCall call, StorageException failure) {
        call.answer.completeExceptionally(failure);
    }
}
