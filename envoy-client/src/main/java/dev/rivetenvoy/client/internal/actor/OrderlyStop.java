package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.internal.engine.EngineLimits;
import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.client.internal.observe.ActorLog;
import dev.rivetenvoy.client.internal.storage.StorageLane;
import dev.rivetenvoy.client.internal.tunnel.ActorTunnels;
import dev.rivetenvoy.client.internal.turn.Mailbox;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Takes a generation from its stop command to its Stopped event, losing no admitted work. Belongs to the loop. */
final class OrderlyStop {

    /** The generation that is stopping. */
    interface Owner {
        ActorLog log();

        ActorCallbacks callbacks();

        boolean isBeingDestroyed();

        /** From any thread: makes the loop call {@link OrderlyStop#advance}. */
        void workEnded();

        /** Sends Stopped, with the failure if there is one. */
        void finish(@Nullable String failure);

        void abort(String why);
    }

    private enum Step {
        /** The start hook has not returned. */
        WAITING,
        /** Requests are still admitted, until none is open and no background task is left. */
        SERVING,
        /** Nothing is admitted, and queued turns run. */
        SETTLING,
        HOOK,
        /** The last messages and storage calls go out. */
        FLUSHING
    }

    private final Owner owner;
    private final Mailbox mailbox;
    private final ActorTunnels tunnels;
    private final LocalCalls localCalls;
    private final ActorTasks tasks;
    private final Holds holds;
    private final StorageLane lane;
    private final Loop loop;
    private final Deadline pause;
    private final Deadline cutOff;
    private final Deadline deadline;
    private Step step = Step.WAITING;
    private boolean backgroundMayFinish = true;
    private @Nullable String failure;

    OrderlyStop(
            Owner owner,
            Mailbox mailbox,
            ActorTunnels tunnels,
            LocalCalls localCalls,
            ActorTasks tasks,
            Holds holds,
            StorageLane lane,
            Loop loop,
            Duration timeout) {
        this.owner = owner;
        this.mailbox = mailbox;
        this.tunnels = tunnels;
        this.localCalls = localCalls;
        this.tasks = tasks;
        this.holds = holds;
        this.lane = lane;
        this.loop = loop;
        pause = new Deadline(loop, this::advance);
        cutOff = new Deadline(loop, this::cutOff);
        deadline = new Deadline(loop, () -> {
            String why = "the stop took over " + timeout.toMillis() + " ms";
            owner.log().warn("Aborted, because " + why, mailbox.whereTurnIs());
            owner.abort(why);
        });
        // The last third of the time is kept for the stop hook.
        cutOff.set(timeout.dividedBy(3).multipliedBy(2));
        deadline.set(timeout);
    }

    void begin() {
        step = Step.SERVING;
        tasks.endTimersInTurn();
        if (!backgroundMayFinish) {
            tasks.interruptBackground();
        }
        tunnels.pauseHibernating();
        mailbox.onQuiet(owner::workEnded);
        pause.set(EngineLimits.LATE_REQUESTS);
    }

    /** Ends the grace that background tasks have in a drain: they are interrupted now, or as soon as the stop begins. */
    void denyBackgroundGrace() {
        backgroundMayFinish = false;
        if (step != Step.WAITING) {
            tasks.interruptBackground();
        }
    }

    void advance() {
        if (step == Step.SERVING && !pause.isSet() && tunnels.requests() == 0 && !tasks.hasBackground()) {
            step = Step.SETTLING;
            tunnels.refuse();
        }
        if (step == Step.SETTLING && isQuiet()) {
            runHook();
        }
        if (step == Step.FLUSHING && isQuiet() && tunnels.isEmpty() && lane.isIdle()) {
            long wait = tunnels.nanosUntilSafeToStop();
            if (wait > 0) {
                pause.set(wait);
            } else {
                owner.finish(failure);
            }
        }
    }

    void cancel() {
        pause.cancel();
        cutOff.cancel();
        deadline.cancel();
    }

    private boolean isQuiet() {
        // In this order, because a turn may take a hold just before it ends.
        return mailbox.isQuiet() && !holds.hasAdmittedWork() && !mailbox.isClosed();
    }

    private void cutOff() {
        if (step == Step.SERVING || step == Step.SETTLING) {
            owner.log().warn("Work that was still running has been cut off, so that the actor can stop", null);
            tunnels.refuse();
            tunnels.cutOffRequests();
            localCalls.cutOff();
            tasks.dropPosted();
            tasks.interruptBackground();
            mailbox.interruptAll();
            runHook();
        }
    }

    private void runHook() {
        step = Step.HOOK;
        cutOff.cancel();
        boolean destroyed = owner.isBeingDestroyed();
        tunnels.closeSockets(destroyed);
        mailbox.enqueue(() -> {
            String failed = callHook(destroyed ? StopReason.DESTROY : StopReason.SLEEP);
            loop.post(() -> {
                step = Step.FLUSHING;
                failure = failed;
                owner.workEnded();
            });
        });
    }

    private @Nullable String callHook(StopReason reason) {
        try {
            owner.callbacks().onStop(reason);
            return null;
        } catch (Throwable thrown) {
            owner.log().warn("onStop failed", thrown);
            return "onStop failed: " + thrown.getClass().getName();
        }
    }
}
