package dev.rivetenvoy.examples.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.EnvoyConfig;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** Serves the page, and gives each browser a token that reaches this room and nothing else. */
public final class ChatSite implements AutoCloseable {
    private static final Map<String, String> FILES =
            Map.of("/index.html", "text/html", "/chat.css", "text/css", "/bundle.js", "text/javascript");

    private record Session(String endpoint, String namespace, String roomId, String token) {}

    private final HttpServer server;

    public ChatSite(EnvoyConfig config, ActorHandle<ChatRoom> room, Path web, int port) throws IOException {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (BindException busy) {
            throw new IOException("Port " + port + " is in use; stop what uses it, or set PORT to another", busy);
        }
        // A real site would check here who is asking.
        server.createContext(
                "/session",
                exchange -> send(
                        exchange,
                        200,
                        "application/json",
                        new ObjectMapper()
                                .writeValueAsBytes(new Session(
                                        config.endpoint().toString(),
                                        config.namespace(),
                                        room.id(),
                                        room.issueToken(Duration.ofHours(12))))));
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath().replaceFirst("^/$", "/index.html");
            String type = FILES.get(path);
            if (type == null) {
                send(exchange, 404, "text/plain", "Not found".getBytes(UTF_8));
            } else {
                send(exchange, 200, type, Files.readAllBytes(web.resolve(path.substring(1))));
            }
        });
        server.start();
    }

    /** Installs the page's packages and bundles its script. Returns the folder. */
    public static Path build(Path web) throws IOException, InterruptedException {
        npm(web, "install", "--no-audit", "--no-fund", "--no-package-lock", "--prefer-offline", "--loglevel=error");
        npm(web, "run", "--silent", "build");
        return web;
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static void npm(Path folder, String... arguments) throws IOException, InterruptedException {
        Process npm;
        try {
            npm = new ProcessBuilder(Stream.concat(Stream.of("npm"), Arrays.stream(arguments))
                            .toList())
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException missing) {
            throw new IOException(
                    "The chat page is built with npm, in " + folder
                            + "; install Node.js, and run this from the project's root",
                    missing);
        }
        String output = new String(npm.getInputStream().readAllBytes(), UTF_8);
        if (npm.waitFor() != 0) {
            throw new IOException("npm " + arguments[0] + " failed: " + output);
        }
    }

    private static void send(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("content-type", type + "; charset=utf-8");
            exchange.getResponseHeaders().set("cache-control", "no-store");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
