package dev.rivetenvoy.devkit.internal;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.spi.EngineError;
import dev.rivetenvoy.client.spi.EngineTransport;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A test's requests to an actor's raw routes, in the types of the JDK's HTTP client. */
public final class EngineCalls {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private static final long MIN_PAUSE_MS = 50;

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

    /** Sends the request to a real engine, and again for as long as its gateway says that it is too busy to route it. */
    public static <T> HttpResponse<T> send(HttpRequest request, HttpResponse.BodyHandler<T> handler)
            throws IOException, InterruptedException {
        long end = System.nanoTime() + TIMEOUT.toNanos();
        while (true) {
            CompletableFuture<byte[]> refusal = new CompletableFuture<>();
            HttpResponse<T> response = Network.HTTP.send(
                    request,
                    head -> isOverloaded(head) && System.nanoTime() - end < 0
                            ? BodySubscribers.mapping(BodySubscribers.ofByteArray(), body -> {
                                refusal.complete(body);
                                return null;
                            })
                            : handler.apply(head));
            if (!refusal.isDone()) {
                return response;
            }
            Duration asked = EngineError.of(new EngineTransport.Response(503, Map.of(), refusal.join()))
                    .retryAfter();
            Thread.sleep(Math.max(MIN_PAUSE_MS, asked.toMillis()));
        }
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

    private static boolean isOverloaded(HttpResponse.ResponseInfo head) {
        return head.headers().allValues("x-rivet-error").contains(ErrorCodes.DEPOT_OVERLOADED);
    }
}
