package dev.rivetenvoy.actors.internal.caller;

import dev.rivetenvoy.actors.internal.wire.QueueSend;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a call asks of an actor.
 *
 * @param arguments trees
 * @param params JSON, in ASCII
 * @param trace the headers that carry a trace on
 */
record Invocation(
        String action,
        List<?> arguments,
        @Nullable String params,
        @Nullable String idempotencyKey,
        boolean actorsOnly,
        Map<String, String> trace) {
    /** Returns whether this is one of the library's own actions, which deal with repeats themselves. */
    boolean isReserved() {
        return action.startsWith("$");
    }

    /** Returns the name of the queue, if this is a send to one. */
    Optional<String> queue() {
        return QueueSend.queueOf(action);
    }

    /** Returns whether the call would lose its meaning on the official SDK's route. */
    boolean needsJavaHost() {
        return idempotencyKey != null || actorsOnly || isReserved() || action.equals(QueueSend.AWAIT);
    }
}
