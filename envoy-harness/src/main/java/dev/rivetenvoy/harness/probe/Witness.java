package dev.rivetenvoy.harness.probe;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.UUID;

/** Makes one start's calls to the server that a test watches side effects with. Thread-safe. */
final class Witness {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final String instance = UUID.randomUUID().toString();
    private final Optional<String> url;

    Witness(Optional<String> url) {
        this.url = url;
    }

    String instance() {
        return instance;
    }

    /** Returns false if a call goes nowhere, and so does not block. */
    boolean isListening() {
        return url.isPresent();
    }

    String call(String name) throws IOException, InterruptedException {
        if (url.isEmpty()) {
            return name;
        }
        HttpRequest request = HttpRequest.newBuilder(URI.create(url.get() + "/" + name + "?instance=" + instance))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException("The call of " + name + " got status " + response.statusCode());
        }
        return response.body();
    }
}
