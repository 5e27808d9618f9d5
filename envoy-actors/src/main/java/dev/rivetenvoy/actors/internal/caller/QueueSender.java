package dev.rivetenvoy.actors.internal.caller;

import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.internal.wire.CallAnswer;
import dev.rivetenvoy.actors.internal.wire.Frame;
import dev.rivetenvoy.actors.internal.wire.QueueSend;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sends to one actor's queues, on a thread that holds no turn. A wait is a second call, with a ticket that the first gave, so
 * either can be repeated and the message is still accepted once.
 */
record QueueSender(
        Directory<?> directory, Address address, @Nullable String idempotencyKey, Map<String, String> trace) {
    /** A longer wait is made of several calls, so that no proxy gives up on one. */
    private static final Duration MAX_CALL_WAIT = Duration.ofSeconds(30);

    void send(String queue, @Nullable Object body) {
        call(QueueSend.SEND + queue, new QueueSend(body, null).toArguments(), idempotencyKey, Duration.ZERO);
    }

    /** Returns the tree of the reply. */
    @Nullable
    Object sendAndWait(String queue, @Nullable Object body, Duration timeout) {
        long deadline = nanos() + directory.caller().limit(timeout).toNanos();
        Duration wait = until(deadline);
        Object accepted = call(QueueSend.SEND + queue, new QueueSend(body, wait).toArguments(), idempotencyKey, wait);
        // The official SDK has no tickets, and has done the waiting.
        CallAnswer outcome = (accepted instanceof String ticket
                        ? await(ticket, deadline)
                        : QueueSend.fromResult(accepted))
                .orElseThrow(() -> Failures.of(
                        ErrorCodes.QUEUE_WAIT_TIMED_OUT,
                        "Queue " + queue + " has accepted the message, but gave no reply within " + wait.toMillis()
                                + " ms; the message has not been withdrawn",
                        true));
        if (!outcome.succeeded()) {
            // A dead letter may yet be retried, and a reply that was too long followed a message that took effect.
            Frame.Failure failure = outcome.failure();
            throw Failures.of(failure, !failure.group().equals("user"), directory.caller().contracts);
        }
        return outcome.result();
    }

    private Optional<CallAnswer> await(String ticket, long deadline) {
        try {
            while (true) {
                Duration wait = Collections.min(List.of(until(deadline), MAX_CALL_WAIT));
                Optional<CallAnswer> outcome =
                        QueueSend.fromResult(call(QueueSend.AWAIT, List.of(ticket, wait.toMillis()), null, wait));
                if (outcome.isPresent() || until(deadline).isZero()) {
                    return outcome;
                }
            }
        } catch (ActorCallException failure) {
            throw Failures.mayHaveRun(failure);
        }
    }

    /** @param wait how long the actor may hold the answer back */
    private @Nullable Object call(String action, List<?> arguments, @Nullable String key, Duration wait) {
        Caller caller = directory.caller();
        Invocation invocation = new Invocation(action, arguments, directory.params(), key, false, trace);
        // A wait must not make the actor anew after it has been destroyed.
        Address target = action.equals(QueueSend.AWAIT) ? address.withoutCreation() : address;
        Duration timeout = caller.limit(directory.timeout().plus(wait));
        return Failures.resultOf(new ActionCall(caller, target, invocation, caller.origin(), timeout).run())
                .result();
    }

    private Duration until(long deadline) {
        return Duration.ofMillis(Math.max(0, (deadline - nanos() + 999_999) / 1_000_000));
    }

    private long nanos() {
        return directory.caller().transports.http.resources().nanos();
    }
}
