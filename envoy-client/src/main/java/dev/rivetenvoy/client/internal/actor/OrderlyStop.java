package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.loop.Loop;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Takes a generation from its stop command to its Stopped event, losing no admitted work. Belongs to the loop. */
final class OrderlyStop {
    /** Engine 3 can route a request behind the stop command, and does not repeat one that is refused. */
    private static final Duration LATE_REQUESTS = Duration.ofMillis(50);

    /** On engine 2, Stopped overtakes tunnel messages that were written less than this before it. */
    private static final long OVERTAKING_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private enum Step {
        /** The start hook has not returned. */
        WAITING,
        /** Requests are still admitted, until none is open. */
        SERVING,
        /** Nothing is admitted, and queued turns run. */
        SETTLING,
        HOOK,
        /** The last messages and storage calls go out. */
        FLUSHING
    }

    private final Generation generation;
    private final Deadline pause;
    private final Deadline cutOff;
    private final Deadline end;
    private Step step = Step.WAITING;
    private @Nullable String failure;

    OrderlyStop(Generation generation, Duration timeout) {
        this.generation = generation;
        Loop loop = generation.services.loop();
        pause = new Deadline(loop, this::advance);
        cutOff = new Deadline(loop, this::cutOff);
        end = new Deadline(loop, () -> {
            String why = "the stop took over " + timeout.toMillis() + " ms";
            generation.log().warn("Aborted, because " + why, null);
            generation.abort(why);
        });
        // The last third is the stop hook's.
        cutOff.set(timeout.dividedBy(3).multipliedBy(2));
        end.set(timeout);
    }

    void begin() {
        step = Step.SERVING;
        generation.context.stopTimers();
        generation.tunnels.pauseHibernating();
        generation.mailbox().onQuiet(generation::workEnded);
        pause.set(LATE_REQUESTS);
    }

    void advance() {
        if (step == Step.SERVING && !pause.isSet() && generation.tunnels.requests() == 0) {
            step = Step.SETTLING;
            generation.tunnels.refuse();
        }
        if (step == Step.SETTLING && isQuiet()) {
            runHook();
        }
        if (step == Step.FLUSHING && isQuiet() && generation.tunnels.isEmpty() && generation.lane.isIdle()) {
            long sinceWrite = generation.tunnels.nanosSinceUnnamedWrite();
            if (sinceWrite < OVERTAKING_NANOS) {
                pause.set(OVERTAKING_NANOS - sinceWrite);
            } else {
                generation.finish(failure);
            }
        }
    }

    void cancel() {
        pause.cancel();
        cutOff.cancel();
        end.cancel();
    }

    private boolean isQuiet() {
        // In this order, because a turn may take a hold just before it ends.
        return generation.mailbox().isQuiet()
                && !generation.holds.hasAdmittedWork()
                && !generation.mailbox().isClosed();
    }

    private void cutOff() {
        if (step == Step.SERVING || step == Step.SETTLING) {
            generation.log().warn("Work that was still running has been cut off, so that the actor can stop", null);
            generation.tunnels.refuse();
            generation.tunnels.cutOffRequests();
            generation.context.dropPostedTasks();
            generation.mailbox().interruptAll();
            runHook();
        }
    }

    private void runHook() {
        step = Step.HOOK;
        cutOff.cancel();
        boolean destroyed = generation.isBeingDestroyed();
        generation.tunnels.closeSockets(destroyed);
        generation.mailbox().enqueue(() -> {
            String failed = callHook(destroyed ? StopReason.DESTROY : StopReason.SLEEP);
            generation.services.loop().post(() -> {
                step = Step.FLUSHING;
                failure = failed;
                generation.workEnded();
            });
        });
    }

    private @Nullable String callHook(StopReason reason) {
        try {
            generation.callbacks().onStop(reason);
            return null;
        } catch (Throwable thrown) {
            generation.log().warn("onStop failed", thrown);
            return "onStop failed: " + thrown.getClass().getName();
        }
    }
}
