package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.turn.Dispatcher;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.internal.turn.Mailbox;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.LocalActor;
import dev.rivetenvoy.client.spi.NotAdmittedException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The calls that reach one generation from its own host, without the engine. Thread-safe. */
final class LocalCalls implements LocalActor {
    /** The generation that the calls go to. Any thread may ask. */
    interface Owner {
        /** Returns true while the actor runs and has not been asked to sleep, stop or be destroyed. */
        boolean acceptsLocalCalls();

        /** Returns true once the actor's own code has asked for it to be destroyed. */
        boolean hasAskedToBeDestroyed();

        ActorCallbacks callbacks();
    }

    private final Owner owner;
    private final ActorIdentity actor;
    private final Mailbox mailbox;
    private final Holds holds;
    private final Dispatcher dispatcher;
    private final LocalCallLimits limits;

    /** Guarded by this. It is made at the first call, so that an idle actor stays small. */
    private @Nullable Set<OpenCall<?>> open;

    LocalCalls(
            Owner owner,
            ActorIdentity actor,
            Mailbox mailbox,
            Holds holds,
            Dispatcher dispatcher,
            LocalCallLimits limits) {
        this.owner = owner;
        this.actor = actor;
        this.mailbox = mailbox;
        this.holds = holds;
        this.dispatcher = dispatcher;
        this.limits = limits;
    }

    @Override
    public String id() {
        return actor.id();
    }

    @Override
    public String name() {
        return actor.name();
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> call(Call<T> work) {
        // The hold is taken before the check, so that a stop which begins after the check is sure to wait for the call.
        OpenCall<T> call = new OpenCall<>(work, holds.admitWork());
        NotAdmittedException refusal = admit(call);
        if (refusal == null) {
            // If the mailbox has just closed, the cutOff() that follows fails the call.
            mailbox.enqueue(call);
        } else {
            call.hold.close();
            call.result.completeExceptionally(refusal);
        }
        return call.result;
    }

    boolean isAvailable() {
        return owner.acceptsLocalCalls() && limits.holdsLease();
    }

    /** On the loop, once the generation is stopping: fails every open call. */
    void cutOff() {
        List<OpenCall<?>> calls;
        synchronized (this) {
            calls = open == null ? List.of() : List.copyOf(open);
        }
        calls.forEach(OpenCall::cutOff);
    }

    private synchronized @Nullable NotAdmittedException admit(OpenCall<?> call) {
        if (!isAvailable()) {
            return notHere();
        }
        if (open == null) {
            open = new LinkedHashSet<>(2);
        }
        NotAdmittedException refusal = limits.tryAcquire(open.size());
        if (refusal == null) {
            open.add(call);
        }
        return refusal;
    }

    /** Returns false if the call has already been cut off. */
    private synchronized boolean begin(OpenCall<?> call) {
        call.begun = open != null && open.contains(call);
        return call.begun;
    }

    /** Returns true for exactly one of the threads that race to end a call. */
    private synchronized boolean end(OpenCall<?> call) {
        boolean wasOpen = open != null && open.remove(call);
        if (wasOpen) {
            limits.release();
        }
        return wasOpen;
    }

    private NotAdmittedException notHere() {
        return new NotAdmittedException(
                ErrorCodes.ENVOY_ACTOR_NOT_FOUND, "This host no longer takes calls for " + actor);
    }

    private final class OpenCall<T extends @Nullable Object> implements Runnable {
        final CompletableFuture<T> result = new CompletableFuture<>();
        final Handle hold;
        private final Call<T> work;

        /** Guarded by the enclosing object. */
        boolean begun;

        OpenCall(Call<T> work, Handle hold) {
            this.work = work;
            this.hold = hold;
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the caller's future.
        public void run() {
            // Either can happen while the call waits, and its effects would then be acknowledged and lost.
            if (owner.hasAskedToBeDestroyed() || !limits.holdsLease()) {
                fail(notHere());
            } else if (begin(this)) {
                try {
                    work.run(owner.callbacks()).whenComplete(this::settle);
                } catch (Throwable failure) {
                    fail(failure);
                }
            }
        }

        void cutOff() {
            boolean hadBegun;
            synchronized (LocalCalls.this) {
                hadBegun = begun;
                if (!end(this)) {
                    return;
                }
            }
            hold.close();
            EnvoyException failure = hadBegun ? outcomeUnknown() : notHere();
            dispatcher.submit(() -> result.completeExceptionally(failure));
        }

        private void settle(T value, @Nullable Throwable failure) {
            if (failure != null) {
                fail(failure);
            } else if (end(this)) {
                hold.close();
                result.complete(value);
            }
        }

        private void fail(Throwable failure) {
            if (end(this)) {
                hold.close();
                result.completeExceptionally(reported(Futures.cause(failure)));
            }
        }

        private Throwable reported(Throwable failure) {
            // After an abort, or a refusal of some nested call, this call may still have taken effect.
            return begun && (mailbox.isClosed() || failure instanceof NotAdmittedException)
                    ? outcomeUnknown()
                    : failure;
        }

        private EnvoyException outcomeUnknown() {
            return new EnvoyException(
                    ErrorCodes.ACTOR_OUTCOME_UNKNOWN, "A call to " + actor + " was cut off, and may have taken effect");
        }
    }
}
