package dev.rivetenvoy.devkit.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.engine.EngineClients;
import dev.rivetenvoy.client.spi.EngineError;
import dev.rivetenvoy.client.spi.EngineHttp;
import dev.rivetenvoy.client.spi.EngineTransport.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;

/** The few management calls that the kit makes by itself. */
public final class Management {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final ObjectMapper JSON = new ObjectMapper();

    private Management() {}

    public static void createNamespace(EnvoyConfig config, String name, boolean engine2) {
        call(
                config,
                "POST",
                "/namespaces",
                engine2 ? Map.of("name", name, "display_name", name) : Map.of("name", name));
    }

    public static String getOrCreate(EnvoyConfig config, String name, String key) {
        Map<String, String> body =
                Map.of("name", name, "key", key, "runner_name_selector", config.pool(), "crash_policy", "sleep");
        return call(config, "PUT", "/actors", body).at("/actor/actor_id").asText();
    }

    private static JsonNode call(EnvoyConfig config, String method, String path, Object body) {
        try (EngineHttp http = EngineClients.open(config)) {
            Response response = http.call(method, path, JSON.writeValueAsString(body), TIMEOUT);
            if (response.status() / 100 != 2) {
                EngineError error = EngineError.of(response);
                throw new IllegalStateException("The engine answered " + error.code() + ": " + error.message());
            }
            return JSON.readTree(response.body());
        } catch (IOException notJson) {
            throw new UncheckedIOException(notJson);
        }
    }
}
