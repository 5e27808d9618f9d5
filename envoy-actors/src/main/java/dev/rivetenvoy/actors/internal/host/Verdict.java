package dev.rivetenvoy.actors.internal.host;

import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.wire.Encoding;
import dev.rivetenvoy.actors.internal.wire.Frame;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.http.BadRequestException;
import dev.rivetenvoy.client.http.Response;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a caller is told of a failure. */
record Verdict(int status, Frame.Failure failure) {
    /** A 500, because no client repeats one. */
    static final Verdict UNKNOWN = new Verdict(
            500,
            Frame.Failure.of("actor.outcome_unknown", "The call could not be confirmed, and may have taken effect"));

    private static final Logger LOG = LoggerFactory.getLogger("dev.rivetenvoy.actors.Actor");
    private static final Verdict MASKED =
            new Verdict(500, Frame.Failure.of("rivetkit.internal_error", "An internal error occurred"));

    /** Logs whatever the caller may not read. That includes the failure of a call to another actor, whose code could invite a retry. */
    static Verdict of(Throwable thrown, Definition definition, ActorContext actor, String what) {
        if (thrown instanceof UserError error) {
            try {
                Object metadata =
                        definition.contracts.binder().toTree(error.metadata().orElse(null));
                Frame.Failure failure =
                        new Frame.Failure("user", error.code(), String.valueOf(error.getMessage()), metadata, null);
                definition.outgoing(Encoding.JSON.write(failure).bytes());
                return new Verdict(400, failure);
            } catch (RuntimeException unsendable) {
                return of(unsendable, definition, actor, what);
            }
        }
        int status = thrown instanceof Refused refused
                ? refused.status
                : thrown instanceof BadRequestException bad
                        ? bad.status()
                        : thrown instanceof InvalidValueException ? 400 : 0;
        if (status != 0) {
            return new Verdict(
                    status, Frame.Failure.of(((EnvoyException) thrown).code(), String.valueOf(thrown.getMessage())));
        }
        log(thrown, actor, what);
        return MASKED;
    }

    static void log(Throwable thrown, ActorContext actor, String what) {
        if (actor.holdsTurn() || !actor.isStopping()) {
            LOG.warn("{}: {} failed", actor, what, thrown);
        } else {
            LOG.debug("{}: {} was cut off by the actor's end", actor, what, thrown);
        }
    }

    Response toResponse(Encoding encoding) {
        return Response.bytes(encoding.httpFailure(failure))
                .withStatus(status)
                .withHeader("content-type", encoding.contentType());
    }
}
