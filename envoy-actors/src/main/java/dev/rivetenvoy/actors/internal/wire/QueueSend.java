package dev.rivetenvoy.actors.internal.wire;

import dev.rivetenvoy.actors.Undefined;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message on its way to a queue, and the answer to it, as the official client writes and reads them. Reading throws {@link
 * InvalidValueException}.
 *
 * @param body a tree
 * @param timeout how long the sender waits for the outcome, or null if it does not wait
 */
public record QueueSend(@Nullable Object body, @Nullable Duration timeout) {
    /** The queue's name follows this, in the path of a request and in the action of a {@link CallRequest}. */
    public static final String SEND = "queue/";

    /** The action by which the Java caller waits for an outcome. It takes a ticket and milliseconds. */
    public static final String AWAIT = "queue-outcome";

    public static final Duration MAX_TIMEOUT = Duration.ofHours(1);

    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);
    private static final String COMPLETED = "completed";
    private static final String TIMED_OUT = "timedOut";

    /** Returns the name of the queue, if the action is a send to one. */
    public static Optional<String> queueOf(String action) {
        return action.startsWith(SEND) ? Optional.of(action.substring(SEND.length())) : Optional.empty();
    }

    public static QueueSend read(Encoding encoding, byte[] request) {
        if (encoding == Encoding.BARE) {
            return BareFrames.read(request, QueueSend::readBare);
        }
        Map<?, ?> fields = Encoding.object(encoding.parse(request), "the request");
        Object wait = fields.get("wait");
        if (!isAbsent(wait) && !(wait instanceof Boolean)) {
            throw InvalidValueException.undecodable("wait must be true or false");
        }
        return new QueueSend(fields.get("body"), Boolean.TRUE.equals(wait) ? timeoutOf(fields.get("timeout")) : null);
    }

    public static QueueSend fromArguments(List<?> arguments) {
        if (arguments.size() != 2) {
            throw InvalidValueException.undecodable("a send has a body and a timeout");
        }
        return new QueueSend(arguments.get(0), isAbsent(arguments.get(1)) ? null : timeoutOf(arguments.get(1)));
    }

    /** Reads milliseconds. */
    public static Duration timeoutOf(@Nullable Object tree) {
        if (isAbsent(tree)) {
            return DEFAULT_TIMEOUT;
        }
        if (tree instanceof Number millis && millis.doubleValue() >= 0) {
            return Duration.ofMillis((long) Math.min(Math.ceil(millis.doubleValue()), (double) MAX_TIMEOUT.toMillis()));
        }
        throw InvalidValueException.undecodable("timeout must be a number of milliseconds, and not negative");
    }

    /** Writes the answer to a send. The reply is a tree, which is undefined if there is none. */
    public static byte[] writeCompleted(Encoding encoding, @Nullable Object reply) {
        return writeAnswer(encoding, COMPLETED, reply);
    }

    public static byte[] writeTimedOut(Encoding encoding) {
        return writeAnswer(encoding, TIMED_OUT, Undefined.VALUE);
    }

    /** Returns the outcome in a {@code bare} answer, or nothing if the wait timed out. */
    public static Optional<CallAnswer> readBareAnswer(byte[] answer) {
        return BareFrames.read(
                answer,
                in -> in.str().equals(COMPLETED)
                        ? Optional.of(CallAnswer.of(in.bool() ? BareFrames.value(in) : Undefined.VALUE))
                        : Optional.empty());
    }

    /** Returns an outcome as the result of a call, so that its failure cannot be taken for that of the call. */
    public static Object toResult(Optional<CallAnswer> outcome) {
        return outcome.isPresent() ? outcome.get().toBytes(0) : Undefined.VALUE;
    }

    public static Optional<CallAnswer> fromResult(@Nullable Object tree) {
        return tree instanceof byte[] outcome
                ? Optional.of(CallAnswer.read(outcome).answer())
                : Optional.empty();
    }

    public List<@Nullable Object> toArguments() {
        return Arrays.asList(body, timeout == null ? null : timeout.toMillis());
    }

    public byte[] toBare(String queue) {
        return BareFrames.value(BareFrames.start(), body)
                .optional(queue, BareWriter::str)
                .optional(timeout != null, BareWriter::bool)
                .optional(timeout, (out, wait) -> out.i64(wait.toMillis()))
                .toByteArray();
    }

    private static QueueSend readBare(BareReader in) {
        Object body = BareFrames.value(in);
        // The name in the path is the one that counts.
        in.optional(BareReader::str);
        boolean waits = Boolean.TRUE.equals(in.optional(BareReader::bool));
        Object millis = in.bool() ? new BigInteger(Long.toUnsignedString(in.i64())) : null;
        in.end();
        return new QueueSend(body, waits ? timeoutOf(millis) : null);
    }

    private static byte[] writeAnswer(Encoding encoding, String status, @Nullable Object reply) {
        boolean hasReply = reply != Undefined.VALUE;
        if (encoding == Encoding.BARE) {
            BareWriter out = BareFrames.start().str(status).bool(hasReply);
            return (hasReply ? BareFrames.value(out, reply) : out).toByteArray();
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("status", status);
        if (hasReply) {
            fields.put("response", reply);
        }
        return encoding.print(fields);
    }

    private static boolean isAbsent(@Nullable Object tree) {
        return tree == null || tree == Undefined.VALUE;
    }
}
