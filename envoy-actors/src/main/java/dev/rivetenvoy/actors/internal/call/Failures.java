package dev.rivetenvoy.actors.internal.call;

import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.actors.internal.wire.BareFrames;
import dev.rivetenvoy.actors.internal.wire.Frame;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Makes the caller's exceptions. */
final class Failures {
    /** The only answers that say an action has not begun and may begin later. */
    static final Set<String> NOT_BEGUN = Set.of("actor.starting", "actor.stopping", "actor.restarting");

    private Failures() {}

    static ActorCallException of(String code, String message, boolean outcomeUnknown, @Nullable Throwable cause) {
        return new ActorCallException(code, message, outcomeUnknown, type -> Optional.empty(), cause);
    }

    static ActorCallException of(Frame.Failure failure, int status, Contracts contracts) {
        String code = failure.fullCode();
        boolean unknown = code.equals("actor.outcome_unknown")
                || code.equals("actor.action_timed_out")
                || code.equals("actor.dropped_reply")
                || failure.group().equals("ups")
                || (status >= 500
                        && Set.of("guard", "http", "core", "envoy").contains(failure.group())
                        && !code.endsWith("_overloaded"));
        return new ActorCallException(
                code,
                failure.message(),
                unknown,
                type -> contracts.read(failure.metadata(), type, "The error's metadata"),
                null);
    }

    static ActorCallException closed() {
        return of("client.closed", "The client or the connection is closed", false, null);
    }

    static ActorCallException overloaded(String what) {
        return of("client.overloaded", "The call was not sent: too many " + what, false, null);
    }

    /** Returns the failure with the stack of the thread that waited for it. */
    static RuntimeException here(@Nullable Throwable failure) {
        return failure instanceof ActorCallException call
                ? new ActorCallException(
                        call.code(),
                        String.valueOf(call.getMessage()),
                        call.outcomeUnknown(),
                        call::metadata,
                        call.getCause())
                : new CompletionException(failure);
    }

    /** Reads an error's body, which is the engine's JSON, a host's bare, or anything that a proxy made up. */
    static Frame.Failure read(HttpResponse<byte[]> response) {
        try {
            if (response.headers().firstValue("content-type").orElse("").startsWith("application/octet-stream")) {
                return BareFrames.readHttpFailure(response.body());
            }
            if (JsonTrees.read(response.body(), false) instanceof Map<?, ?> fields
                    && fields.get("group") instanceof String group
                    && fields.get("code") instanceof String code) {
                return new Frame.Failure(
                        group, code, String.valueOf(fields.get("message")), fields.get("metadata"), null);
            }
        } catch (InvalidValueException unreadable) {
            // The status is all that there is to go by.
        }
        return Frame.Failure.of(
                "http.status_" + response.statusCode(), "The engine answered with HTTP " + response.statusCode());
    }
}
