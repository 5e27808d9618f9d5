package dev.rivetenvoy.devkit.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rivetenvoy.client.EnvoyConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Map;

/** The few HTTP calls that the kit makes by itself. */
public final class EngineCalls {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final ObjectMapper JSON = new ObjectMapper();

    /** A way to the engine. */
    public interface Sender {
        HttpResponse<String> send(HttpRequest request, HttpResponse.BodyHandler<String> handler)
                throws IOException, InterruptedException;
    }

    /** Made at first use, because a test on the in-memory engine needs neither its thread nor its descriptors. */
    private static final class Network {
        static final HttpClient HTTP =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    private EngineCalls() {}

    public static void createNamespace(EnvoyConfig config, String name, boolean engine2) {
        manage(
                EngineCalls::send,
                config,
                "POST",
                "/namespaces",
                engine2 ? Map.of("name", name, "display_name", name) : Map.of("name", name));
    }

    public static String getOrCreate(Sender sender, EnvoyConfig config, String name, String key) {
        Map<String, String> body =
                Map.of("name", name, "key", key, "runner_name_selector", config.pool(), "crash_policy", "sleep");
        return manage(sender, config, "PUT", "/actors?namespace=" + config.namespace(), body)
                .at("/actor/actor_id")
                .asText();
    }

    public static URI gatewayUri(EnvoyConfig config, String actorId, String path) {
        return URI.create(config.endpoint() + "/gateway/" + actorId + path);
    }

    public static HttpRequest.Builder gateway(EnvoyConfig config, String actorId, String path) {
        return HttpRequest.newBuilder(gatewayUri(config, actorId, path))
                .header("x-rivet-token", config.token().orElseThrow())
                .header("x-rivet-namespace", config.namespace())
                .timeout(TIMEOUT);
    }

    public static WebSocket webSocket(EnvoyConfig config, String actorId, String path, WebSocket.Listener listener) {
        return Network.HTTP
                .newWebSocketBuilder()
                .subprotocols("rivet", "rivet_namespace." + config.namespace())
                .header("x-rivet-token", config.token().orElseThrow())
                .connectTimeout(TIMEOUT)
                .buildAsync(
                        URI.create(gatewayUri(config, actorId, path).toString().replaceFirst("^http", "ws")), listener)
                .join();
    }

    /** Sends the request to a real engine. */
    public static <T> HttpResponse<T> send(HttpRequest request, HttpResponse.BodyHandler<T> handler)
            throws IOException, InterruptedException {
        return Network.HTTP.send(request, handler);
    }

    /** Returns the response as text, whatever its status. */
    public static HttpResponse<String> text(Sender sender, HttpRequest.Builder request) {
        try {
            return sender.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while calling the engine", interrupt);
        }
    }

    private static JsonNode manage(Sender sender, EnvoyConfig config, String method, String path, Object body) {
        try {
            HttpResponse<String> response = text(
                    sender,
                    HttpRequest.newBuilder(URI.create(config.endpoint() + path))
                            .timeout(TIMEOUT)
                            .header("authorization", "Bearer " + config.token().orElseThrow())
                            .header("content-type", "application/json")
                            .method(method, HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body))));
            if (response.statusCode() / 100 != 2) {
                throw new IllegalStateException(
                        "The engine answered " + response.statusCode() + ": " + response.body());
            }
            return JSON.readTree(response.body());
        } catch (IOException notJson) {
            throw new UncheckedIOException(notJson);
        }
    }
}
