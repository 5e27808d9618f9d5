package dev.rivetenvoy.harness.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.devkit.LocalEngine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One actor, seen through the engine's gateway. Paths go under {@code /request}, or {@code /websocket} for sockets. */
public final class RemoteActor {
    private final Gateway gateway;
    private final LocalEngine engine;
    private final String id;

    RemoteActor(Gateway gateway, LocalEngine engine, String id) {
        this.gateway = gateway;
        this.engine = engine;
        this.id = id;
    }

    public String id() {
        return id;
    }

    public HttpResponse<String> get(String path) {
        return send(request(path), HttpResponse.BodyHandlers.ofString());
    }

    /** Returns the body of a GET, which must answer 200. */
    public String text(String path) {
        HttpResponse<String> response = get(path);
        assertThat(response.statusCode())
                .as("GET %s: %s", path, response.body())
                .isEqualTo(200);
        return response.body();
    }

    public HttpResponse<String> post(String path, String body) {
        return call("POST", path, body);
    }

    public HttpResponse<String> call(String method, String path, String body) {
        return send(
                request(path).method(method, HttpRequest.BodyPublishers.ofString(body)),
                HttpResponse.BodyHandlers.ofString());
    }

    public CompletableFuture<HttpResponse<String>> getAsync(String path) {
        return Gateway.HTTP.sendAsync(request(path).build(), HttpResponse.BodyHandlers.ofString());
    }

    /** Begins a request, for {@link #send}. */
    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(engine.endpoint() + target("/request" + path)))
                .timeout(Gateway.TIMEOUT)
                .header("x-rivet-token", engine.token());
    }

    public <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> handler) {
        return Gateway.send(request, handler);
    }

    /** Writes a request's head on a plain socket, for a client that stalls, leaves or cuts its body short. */
    public Socket raw(String method, String path, String... headers) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), engine.port());
        socket.setSoTimeout((int) Gateway.TIMEOUT.toMillis());
        String head = method + " " + target("/request" + path) + " HTTP/1.1\r\nhost: localhost\r\nx-rivet-token: "
                + engine.token() + "\r\n"
                + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n";
        socket.getOutputStream().write(head.getBytes(UTF_8));
        return socket;
    }

    public ClientSocket socket(String path) {
        return new ClientSocket(
                URI.create(engine.endpoint().replace("http", "ws") + target("/websocket" + path)), engine.token());
    }

    public void sleep() {
        gateway.manage("POST", "/actors/" + id + "/sleep", "{}");
    }

    public void destroy() {
        gateway.manage("DELETE", "/actors/" + id, "");
    }

    private String target(String path) {
        return "/gateway/" + id + path;
    }
}
