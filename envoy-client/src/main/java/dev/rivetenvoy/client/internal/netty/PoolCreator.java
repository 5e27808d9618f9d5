package dev.rivetenvoy.client.internal.netty;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.config.EngineAddress;
import dev.rivetenvoy.client.internal.link.Disconnect;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;

/** Creates a pool through the engine's HTTP API. A {@code PUT} would reset an existing one, so it looks first. Blocks. */
final class PoolCreator {
    private static final int TIMEOUT_MS = 10_000;
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final Map<String, Boolean> SETTINGS = Map.of("drain_on_version_upgrade", true);

    private record Answer(int status, byte[] body) {}

    private final EnvoyConfig config;
    private final Optional<String> token;
    private final String pool;

    PoolCreator(EnvoyConfig config) {
        this.config = config;
        this.token = config.token();
        this.pool = EngineAddress.encode(config.pool());
    }

    Optional<Disconnect> create(boolean engine2) throws IOException {
        Answer last = engine2 ? onEngine2() : onEngine3();
        return last.status == 200 ? Optional.empty() : Optional.of(Disconnect.poolRefused(last.status, code(last)));
    }

    private Answer onEngine3() throws IOException {
        Answer found = call("/pools/" + pool + "?", null);
        // Written by hand, because loading Jackson takes longer than the whole start.
        return found.status == 404 ? call("/pools/" + pool + "?", "{\"drain_on_version_upgrade\":true}") : found;
    }

    private Answer onEngine2() throws IOException {
        ObjectMapper json = new ObjectMapper();
        Answer found = call("/runner-configs?runner_name=" + pool + "&", null);
        if (found.status != 200
                || json.readTree(found.body).path("runner_configs").has(config.pool())) {
            return found;
        }
        Answer listed = call("/datacenters?", null);
        if (listed.status != 200) {
            return listed;
        }
        Map<String, Object> datacenters = new LinkedHashMap<>();
        json.readTree(listed.body)
                .path("datacenters")
                .forEach(each -> datacenters.put(each.path("name").asText(), Map.of("normal", SETTINGS)));
        return call("/runner-configs/" + pool + "?", json.writeValueAsString(Map.of("datacenters", datacenters)));
    }

    /** Not {@code HttpClient}, whose threads cannot be ended on JDK 17. */
    private Answer call(String pathAndQuery, @Nullable String put) throws IOException {
        HttpURLConnection http = (HttpURLConnection)
                URI.create(config.endpoint() + pathAndQuery + "namespace=" + EngineAddress.encode(config.namespace()))
                        .toURL()
                        .openConnection();
        try {
            if (http instanceof HttpsURLConnection https) {
                config.sslContext().ifPresent(context -> https.setSSLSocketFactory(context.getSocketFactory()));
            }
            http.setConnectTimeout(TIMEOUT_MS);
            http.setReadTimeout(TIMEOUT_MS);
            http.setInstanceFollowRedirects(false);
            http.setRequestProperty("Connection", "close");
            token.ifPresent(value -> http.setRequestProperty("Authorization", "Bearer " + value));
            if (put != null) {
                http.setRequestMethod("PUT");
                http.setRequestProperty("Content-Type", "application/json");
                http.setDoOutput(true);
                http.getOutputStream().write(put.getBytes(UTF_8));
            }
            int status = http.getResponseCode();
            InputStream body = status < 400 ? http.getInputStream() : http.getErrorStream();
            return new Answer(status, body == null ? new byte[0] : body.readNBytes(MAX_BODY_BYTES));
        } finally {
            http.disconnect();
        }
    }

    private static String code(Answer answer) {
        try {
            JsonNode error = new ObjectMapper().readTree(answer.body);
            return error.has("code")
                    ? error.path("group").asText() + "." + error.path("code").asText()
                    : "pool.not_found";
        } catch (IOException notJson) {
            return "pool.not_found";
        }
    }
}
