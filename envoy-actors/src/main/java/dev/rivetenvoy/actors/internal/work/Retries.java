package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.internal.invoke.Invoker;
import dev.rivetenvoy.actors.internal.invoke.StuckWork;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.spi.Backoff;
import dev.rivetenvoy.client.spi.Platform;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one rule of durable work. The turn that does the work also ends it. A {@link UserError} is an answer, and ends it too.
 * Any other failure is tried again under the policy, and then becomes a dead letter. Used in a turn.
 */
final class Retries {
    private static final Logger LOG = LoggerFactory.getLogger("dev.rivetenvoy.actors.Actor");

    private final ActorContext actor;
    private final Turn turn;
    private final Invoker invoker;
    private final RetryPolicy policy;
    private final StoredDeadLetters deadLetters;

    Retries(ActorContext actor, Turn turn, Invoker invoker, RetryPolicy policy, StoredDeadLetters deadLetters) {
        this.actor = actor;
        this.turn = turn;
        this.invoker = invoker;
        this.policy = policy;
        this.deadLetters = deadLetters;
    }

    /** Returns the same rule with another policy. */
    Retries under(RetryPolicy other) {
        return new Retries(actor, turn, invoker, other, deadLetters);
    }

    /** Makes the attempt. It throws only if the outcome could not be recorded, and the work is then still due. */
    void attempt(Attempt attempt, Task work) {
        if (StuckWork.id(turn).filter(id -> id.equals(attempt.workId())).isPresent()) {
            failed(attempt, new TimeoutException("It timed out and ignored its interrupt, so the actor was restarted"));
            turn.runStep(() -> StuckWork.forget(turn));
            return;
        }
        try {
            turn.runStep(() -> {
                work.run();
                attempt.finish();
            });
        } catch (Exception | Error failure) {
            failed(attempt, failure);
        }
    }

    /** Records an attempt that has failed. */
    void failed(Attempt attempt, Throwable failure) {
        // A stop may be what made it fail, so that uses up no attempt.
        boolean counts = actor.holdsTurn() && (failure instanceof UserError || !actor.isStopping());
        int failures = attempt.earlierFailures() + 1;
        if (!counts || !turn.run(attempt::isPending) || turn.run(attempt::divide)) {
            invoker.log(failure, attempt.description());
        } else if (failure instanceof UserError answer) {
            turn.runStep(() -> attempt.finishAfter(answer));
            LOG.info("{}: {} ended with the user error {}", actor, attempt.description(), answer.code());
        } else if (failures < policy.attempts()) {
            Duration wait = waitAfter(actor, policy, failures);
            turn.runStep(() -> attempt.postpone(actor.now().plus(wait).toEpochMilli(), failures));
            LOG.warn(
                    "{}: {} failed on attempt {} of {}, and is tried again in {} ms",
                    actor,
                    attempt.description(),
                    failures,
                    policy.attempts(),
                    wait.toMillis(),
                    failure);
        } else {
            giveUp(attempt, failure);
        }
    }

    /** Makes the work a dead letter. */
    void giveUp(Attempt attempt, Throwable failure) {
        StoredDeadLetters.Remains remains = turn.run(attempt::remains);
        Supplier<DeadLetter> bury = () -> {
            attempt.finishAfter(failure);
            return deadLetters.add(remains, attempt.earlierFailures() + 1, failure);
        };
        try {
            turn.runStep(() -> {
                DeadLetter letter = bury.get();
                invoker.callHook("onDeadLetter", null, hooks -> hooks.onDeadLetter(letter));
            });
        } catch (Exception | Error ofHook) {
            invoker.log(ofHook, "onDeadLetter");
            // A hook that gave up its turn has committed the dead letter already.
            if (turn.run(attempt::isPending)) {
                turn.run(bury::get);
            }
        }
        LOG.error(
                "{}: {} has been given up, and is kept as dead letter {}",
                actor,
                attempt.description(),
                remains.id(),
                failure);
        actor.config()
                .meterRegistry()
                .ifPresent(meters -> meters.counter(
                                "rivet.dead.letters",
                                "pool",
                                actor.config().pool(),
                                "actor.name",
                                actor.name(),
                                "kind",
                                remains.kind().name().toLowerCase(Locale.ROOT))
                        .increment());
    }

    static Duration waitAfter(ActorContext actor, RetryPolicy policy, int failures) {
        Backoff backoff = new Backoff(policy.firstWait(), policy.maxWait());
        return policy.jitter()
                ? backoff.delay(failures - 1, Platform.newRandom(actor.config()))
                : backoff.ceiling(failures - 1);
    }
}
