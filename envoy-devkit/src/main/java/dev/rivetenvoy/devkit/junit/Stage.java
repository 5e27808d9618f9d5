package dev.rivetenvoy.devkit.junit;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.Link;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** What one test's host runs against: a real engine, or the in-memory one. */
interface Stage extends AutoCloseable {
    /** Returns the settings for callers. */
    EnvoyConfig config();

    /** Returns the settings for the host, which reaches the engine over {@link #link}. */
    EnvoyConfig.Builder hostConfig();

    Link link();

    <T> HttpResponse<T> send(HttpRequest request, HttpResponse.BodyHandler<T> handler)
            throws IOException, InterruptedException;

    WebSocket webSocket(String actorId, String path, WebSocket.Listener listener);

    /** Lets time pass until the condition holds. Returns false if the limit or an interrupt comes first. */
    boolean waitFor(Duration limit, BooleanSupplier condition);

    @Override
    void close();
}
