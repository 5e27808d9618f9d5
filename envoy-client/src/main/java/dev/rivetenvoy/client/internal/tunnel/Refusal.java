package dev.rivetenvoy.client.internal.tunnel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.rivetenvoy.client.http.BadRequestException;
import dev.rivetenvoy.client.internal.engine.EngineLine;
import dev.rivetenvoy.client.spi.EngineError;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.protocol.TunnelUp;
import java.util.LinkedHashMap;
import java.util.Map;

/** An answer that the library gives in place of a handler's. */
record Refusal(int status, String code, String message) {
    static final Refusal NOT_FOUND =
            new Refusal(503, ErrorCodes.ENVOY_ACTOR_NOT_FOUND, "The actor does not run on this host");
    static final Refusal WRONG_GENERATION =
            new Refusal(503, ErrorCodes.ENVOY_ACTOR_GENERATION_MISMATCH, "That start of the actor has ended");
    static final Refusal STOPPED_WHILE_WAITING = new Refusal(
            503, ErrorCodes.GUARD_ACTOR_STOPPED_WHILE_WAITING, "The actor stopped before the request began");

    static final Refusal ACTOR_OVERLOADED =
            new Refusal(503, ErrorCodes.ENVOY_ACTOR_OVERLOADED, "The actor has too many requests");
    static final Refusal HOST_OVERLOADED =
            new Refusal(503, ErrorCodes.ENVOY_HOST_OVERLOADED, "The host has no room for the request");
    static final Refusal HANDLER_FAILED =
            new Refusal(500, ErrorCodes.ACTOR_INTERNAL_ERROR, "An internal error occurred");
    /** This is a 500 because no engine or client repeats a request that got one. */
    static final Refusal CUT_OFF =
            new Refusal(500, ErrorCodes.ACTOR_OUTCOME_UNKNOWN, "The request was cut off, and may have taken effect");

    private static final int MAX_TEXT = 8192;

    static Refusal of(BadRequestException refused) {
        return new Refusal(refused.status(), cut(refused.code()), cut(String.valueOf(refused.getMessage())));
    }

    /** Shortens the text, since a message may quote the whole body of a request. */
    private static String cut(String text) {
        return text.length() <= MAX_TEXT ? text : text.substring(0, MAX_TEXT) + "...";
    }

    /** Returns this refusal in the words that make the engine route the request again, if the actor is not here. */
    Refusal asUnderstoodBy(EngineLine line) {
        return line.reroutesOnlyStoppedWhileWaiting() && (equals(NOT_FOUND) || equals(WRONG_GENERATION))
                ? STOPPED_WHILE_WAITING
                : this;
    }

    TunnelUp.ResponseStart toResponse() {
        int dot = code.indexOf('.');
        byte[] body = ("{\"group\":" + quoted(code.substring(0, Math.max(0, dot))) + ",\"code\":"
                        + quoted(code.substring(dot + 1)) + ",\"message\":" + quoted(message) + "}")
                .getBytes(UTF_8);
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("content-type", "application/json");
        headers.put("content-length", Integer.toString(body.length));
        if (status == 503) {
            headers.put("x-rivet-error", code);
        }
        if (equals(STOPPED_WHILE_WAITING)) {
            headers.put(EngineError.NOT_BEGUN_HEADER, "1");
        }
        return new TunnelUp.ResponseStart(status, headers, body, false);
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
