package dev.rivetenvoy.actors.internal.queue;

import dev.rivetenvoy.actors.internal.invoke.RefusedException;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.actors.internal.wire.CallAnswer;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Brings the outcome of a message to the senders that wait for it. A waiting sender holds no thread. Used in a turn. */
public final class Replies {
    final KeptOutcomes kept;

    private final ActorRuntime runtime;
    private final ActorContext actor;
    private final Turn turn;
    private final OutcomeWriter writer;

    /** Guarded by this, because waits end on any thread. */
    private final Map<ReplyAddress, List<CompletableFuture<Optional<CallAnswer>>>> waiting = new LinkedHashMap<>(0);

    private boolean watchesForStop;
    private int attemptsInProgress;

    Replies(ActorRuntime runtime, Turn turn, OutcomeWriter writer) {
        this.runtime = runtime;
        this.actor = runtime.context();
        this.turn = turn;
        this.writer = writer;
        this.kept = new KeptOutcomes(actor, turn.data());
    }

    /**
     * Waits for a message that has been committed and has not ended. The future gives its outcome once that is durable, or
     * nothing if the time is up or the actor stops first. It completes on any thread.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The stage only tidies up.
    public CompletableFuture<Optional<CallAnswer>> await(ReplyAddress address, Duration timeout) {
        if (timeout.isZero() || actor.isStopping()) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        CompletableFuture<Optional<CallAnswer>> wait = new CompletableFuture<>();
        Handle timer = actor.afterOutsideTurn(timeout, () -> wait.complete(Optional.empty()));
        synchronized (this) {
            waiting.computeIfAbsent(address, first -> new ArrayList<>(1)).add(wait);
        }
        wait.whenComplete((outcome, never) -> {
            timer.close();
            forget(address, wait);
        });
        if (!watchesForStop) {
            watchesForStop = true;
            runtime.postWhenStopping(this::endWaitsIfStopping);
        }
        return wait;
    }

    /** Like {@link #await}, for the message of a ticket. If that has ended, its outcome may not be durable yet. */
    public CompletableFuture<Optional<CallAnswer>> awaitTicket(String ticket, Duration timeout) {
        KeptOutcomes.Entry entry = turn.run(() -> kept.find(ticket))
                .orElseThrow(() -> new RefusedException(
                        410, ErrorCodes.QUEUE_REPLY_EXPIRED, "The outcome of this message is no longer kept"));
        CallAnswer outcome = entry.outcome();
        return outcome != null
                ? CompletableFuture.completedFuture(Optional.of(outcome))
                : await(entry.address(), timeout);
    }

    /** Runs an attempt at a message. A stop lets that finish, so it lets the senders wait for it too. */
    public void during(Runnable attempt) {
        attemptsInProgress++;
        try {
            attempt.run();
        } finally {
            if (actor.holdsTurn()) {
                attemptsInProgress--;
                endWaitsIfStopping();
            }
        }
    }

    void reply(ReplyAddress address, @Nullable Object tree) {
        tell(address, () -> writer.replied(tree));
    }

    void fail(ReplyAddress address, RuntimeException failure) {
        tell(address, () -> writer.failed(failure));
    }

    private void tell(ReplyAddress address, Supplier<CallAnswer> written) {
        turn.data().requireTurn();
        boolean isKept = !address.ticket().isEmpty();
        if (isKept || !waitsFor(address).isEmpty()) {
            CallAnswer outcome = written.get();
            if (isKept) {
                kept.close(address, outcome);
            }
            turn.hold(
                    () -> waitsFor(address).forEach(wait -> wait.complete(Optional.of(outcome))),
                    outcome.body().length);
        }
    }

    /** An open request would hold the stop up. The waits end behind the replies that are still being saved. */
    private void endWaitsIfStopping() {
        if (attemptsInProgress == 0 && actor.isStopping()) {
            turn.hold(() -> allWaits().forEach(wait -> wait.complete(Optional.empty())), 0);
        }
    }

    private synchronized List<CompletableFuture<Optional<CallAnswer>>> waitsFor(ReplyAddress address) {
        return List.copyOf(waiting.getOrDefault(address, List.of()));
    }

    private synchronized List<CompletableFuture<Optional<CallAnswer>>> allWaits() {
        return waiting.values().stream().flatMap(List::stream).toList();
    }

    @SuppressWarnings("CollectionUndefinedEquality") // Futures are compared by identity.
    private synchronized void forget(ReplyAddress address, CompletableFuture<Optional<CallAnswer>> wait) {
        waiting.computeIfPresent(address, (same, waits) -> waits.remove(wait) && waits.isEmpty() ? null : waits);
    }
}
