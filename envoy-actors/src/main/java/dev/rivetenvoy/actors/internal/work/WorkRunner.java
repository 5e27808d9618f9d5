package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.internal.invoke.Invoker;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.ActorRuntime;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Begins the work that is due, in order of time, each item in a turn of its own. The next item's turn is queued before an
 * item begins, so one that gives up its turn holds up no other. Used in a turn.
 */
final class WorkRunner {
    /** Each of these holds a thread. */
    private static final int MAX_BLOCKING = 64;

    private static final int MAX_CLAIMED = 1024;

    /** Timers go by the monotonic clock, so a long one looks at the wall clock again. */
    private static final long MAX_TIMER_MS = TimeUnit.DAYS.toMillis(1);

    private static final long PAUSE_AFTER_FAILURE_MS = 1000;

    final WorkIndex index;
    private final ActorRuntime runtime;
    private final ActorContext actor;
    private final Turn turn;
    private final Invoker invoker;
    private final Function<String, WorkKind> kinds;
    private final BooleanSupplier isEnding;
    private final Set<String> claimed = new HashSet<>(0);
    private int blocking;
    private boolean isPosted;
    private @Nullable Handle timer;
    private long timerMs;
    private long pausedUntilMs;

    /** @param isEnding tells when no more work may begin */
    WorkRunner(
            ActorRuntime runtime,
            Turn turn,
            Invoker invoker,
            Function<String, WorkKind> kinds,
            BooleanSupplier isEnding) {
        this.runtime = runtime;
        this.actor = runtime.context();
        this.turn = turn;
        this.invoker = invoker;
        this.kinds = kinds;
        this.isEnding = isEnding;
        this.index = new WorkIndex(actor, turn, this::lookAt);
    }

    /** Makes sure that the index is looked at by this time. */
    void lookAt(long dueMs) {
        if (isPosted || actor.isStopping()) {
            return;
        }
        long now = actor.now().toEpochMilli();
        long time = Math.min(Math.max(dueMs, pausedUntilMs), now + MAX_TIMER_MS);
        try {
            if (time <= now) {
                actor.post(() -> {
                    isPosted = false;
                    beginNext();
                });
                isPosted = true;
            } else if (timer == null || time < timerMs) {
                setTimer(time, now);
            }
        } catch (EnvoyException stoppedOrOverloaded) {
            // The alarm comes back to it.
        }
    }

    /** Begins the soonest item if it is due, and otherwise waits for it. */
    void beginNext() {
        if (isEnding.getAsBoolean() || blocking == MAX_BLOCKING || claimed.size() == MAX_CLAIMED) {
            return;
        }
        try {
            WorkItem item =
                    turn.run(() -> Optional.ofNullable(index.soonest(claimed))).orElse(null);
            if (item != null) {
                lookAt(item.dueMs());
                if (Math.max(item.dueMs(), pausedUntilMs) <= actor.now().toEpochMilli()) {
                    begin(item);
                }
            }
        } catch (RuntimeException | Error failure) {
            pauseAfter(failure);
        }
    }

    /** Begins an item now, unless an attempt at it is going on. */
    void begin(WorkItem item) {
        if (!claimed.add(item.id())) {
            return;
        }
        Handle claim = () -> {
            claimed.remove(item.id());
            lookAt(0);
        };
        boolean goesOn = false;
        blocking++;
        try (Handle admitted = runtime.admitWork()) {
            goesOn = kinds.apply(item.kind()).begin(item, claim);
        } finally {
            if (actor.holdsTurn()) {
                blocking--;
                if (!goesOn) {
                    claim.close();
                }
            }
        }
    }

    /** The library's own storage call has failed. The work is still stored, and is not to blame. */
    void pauseAfter(Throwable failure) {
        invoker.log(failure, "Looking after durable work");
        if (actor.holdsTurn()) {
            pausedUntilMs = actor.now().toEpochMilli() + PAUSE_AFTER_FAILURE_MS;
            lookAt(0);
        }
    }

    private void setTimer(long time, long now) {
        if (timer != null) {
            timer.close();
            timer = null;
        }
        timer = actor.after(Duration.ofMillis(time - now), () -> {
            timer = null;
            beginNext();
        });
        timerMs = time;
    }
}
