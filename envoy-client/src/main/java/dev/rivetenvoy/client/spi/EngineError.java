package dev.rivetenvoy.client.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.time.Duration;

/**
 * What an HTTP error from the engine says.
 *
 * @param code its {@code group.code}, or {@code http.status_N} if the body has none
 * @param message for people
 * @param retryAfter how long it asks the caller to wait, or zero
 */
public record EngineError(String code, String message, Duration retryAfter) {
    /** A host sets this on a refusal whose code the gateway also gives to requests that have begun. */
    public static final String NOT_BEGUN_HEADER = "x-envoy-not-begun";

    private static final ObjectMapper JSON = new ObjectMapper();

    /** Reads any body, because some of the engine's errors, and those of proxies, are plain text. */
    public static EngineError of(EngineTransport.Response response) {
        JsonNode body = parse(response.body());
        String seconds = response.headers().getOrDefault("retry-after", "");
        Duration retryAfter = Duration.ofMillis(body.at("/metadata/retry_after_ms")
                .asLong(seconds.matches("\\d{1,6}") ? 1000L * Integer.parseInt(seconds) : 0));
        return body.hasNonNull("group") && body.hasNonNull("code")
                ? new EngineError(
                        body.get("group").asText() + "." + body.get("code").asText(),
                        body.path("message").asText(),
                        retryAfter)
                : new EngineError(
                        "http.status_" + response.status(),
                        "The engine answered with HTTP " + response.status(),
                        retryAfter);
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }
}
