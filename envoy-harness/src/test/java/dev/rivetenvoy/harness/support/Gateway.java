package dev.rivetenvoy.harness.support;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rivetenvoy.devkit.LocalEngine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;

/** Calls an engine as an outside client would, with the JDK's HTTP client and none of the library. */
public final class Gateway {
    static final Duration TIMEOUT = Duration.ofSeconds(60);
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final ObjectMapper JSON = new ObjectMapper();

    private final LocalEngine engine;

    public Gateway(LocalEngine engine) {
        this.engine = engine;
    }

    /** Creates an actor with a new key. On engine 2 the pool must have had a host. */
    public RemoteActor create(String pool, String name) {
        return create(pool, name, UUID.randomUUID().toString(), null);
    }

    /** Creates an actor. The input may be null. */
    public RemoteActor create(String pool, String name, String key, byte[] input) {
        ObjectNode body = JSON.createObjectNode()
                .put("name", name)
                .put("key", key)
                .put("runner_name_selector", pool)
                .put("crash_policy", "sleep");
        if (input != null) {
            body.put("input", input);
        }
        // Engine 2 learns of a new pool, and of its first host, a moment after it accepts that host.
        JsonNode created = await().atMost(TIMEOUT)
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .ignoreExceptionsMatching(e -> String.valueOf(e.getMessage()).contains("no_runner_config_configured"))
                .until(() -> manage("POST", "/actors", body.toString()), Objects::nonNull);
        return new RemoteActor(this, engine, created.at("/actor/actor_id").asText());
    }

    /** Returns how many hosts the engine lists in a pool. A killed one stays listed until it is found lost. */
    public int hosts(String pool) {
        return engine.version().startsWith("2.")
                ? manage("GET", "/envoys?name=" + pool, "").path("envoys").size()
                : manage("GET", "/pools/" + pool + "/nodes", "").path("nodes").size();
    }

    public void awaitHosts(String pool, int count) {
        await().atMost(TIMEOUT).ignoreExceptions().until(() -> hosts(pool) >= count);
    }

    /** Makes a management call, and throws unless it succeeds. */
    public JsonNode manage(String method, String path, String json) {
        URI uri = URI.create(
                engine.endpoint() + path + (path.contains("?") ? "&" : "?") + "namespace=" + engine.namespace());
        HttpResponse<String> response = send(
                HttpRequest.newBuilder(uri)
                        .timeout(TIMEOUT)
                        .header("authorization", "Bearer " + engine.token())
                        .header("content-type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(json)),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IllegalStateException(method + " " + path + ": " + response.statusCode() + " " + response.body());
        }
        try {
            return JSON.readTree(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Repeats a request only while the engine says that it was too busy to take it. */
    static <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> handler) {
        try {
            Instant deadline = Instant.now().plus(TIMEOUT);
            while (true) {
                HttpResponse<T> response = HTTP.send(request.build(), handler);
                if (response.statusCode() != 503
                        || !(response.body() instanceof String body && body.contains("\"group\":\"depot\""))
                        || !JSON.readTree(body).path("code").asText().equals("overloaded")
                        || Instant.now().isAfter(deadline)) {
                    return response;
                }
                Thread.sleep(JSON.readTree(body).at("/metadata/retry_after_ms").asLong(100));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
