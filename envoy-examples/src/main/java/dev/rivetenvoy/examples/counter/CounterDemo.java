package dev.rivetenvoy.examples.counter;

import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.devkit.LocalEngine;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;

/** Starts an engine, hosts the counter, and calls it once. The engine's data is kept, so each run counts one more. */
public final class CounterDemo {
    private CounterDemo() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        System.out.println("count: " + countOnce(Path.of(".rivet", "counter")));
    }

    static String countOnce(Path data) throws IOException, InterruptedException {
        try (LocalEngine engine = LocalEngine.builder().dataFolder(data).start();
                EnvoyClient envoy = EnvoyClient.start(
                        engine.config().actor("counter", Counter::new).build())) {
            envoy.started().join();
            URI counter = URI.create(
                    engine.endpoint()
                            + "/gateway/counter/request/?rvt-namespace=default&rvt-method=getOrCreate&rvt-pool=default&rvt-key=demo");
            HttpRequest request = HttpRequest.newBuilder(counter)
                    .header("x-rivet-token", engine.token())
                    .version(HttpClient.Version.HTTP_1_1)
                    .timeout(Duration.ofMinutes(1))
                    .POST(HttpRequest.BodyPublishers.noBody())
                    .build();
            HttpResponse<String> response =
                    HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                throw new IOException("The engine answered " + response.statusCode() + ": " + response.body());
            }
            return response.body();
        }
    }
}
