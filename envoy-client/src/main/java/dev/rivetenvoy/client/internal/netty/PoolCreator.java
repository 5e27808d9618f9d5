package dev.rivetenvoy.client.internal.netty;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.link.Disconnect;
import dev.rivetenvoy.client.spi.EngineError;
import dev.rivetenvoy.client.spi.EngineHttp;
import dev.rivetenvoy.client.spi.EngineTransport.Response;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Creates a pool through the engine's HTTP API. A {@code PUT} would reset an existing one, so it looks first. Blocks. */
final class PoolCreator {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Map<String, Boolean> SETTINGS = Map.of("drain_on_version_upgrade", true);

    private PoolCreator() {}

    static Optional<Disconnect> create(EnvoyConfig config, boolean engine2) throws IOException {
        try (EngineHttp http = new EngineHttp(config, new NettyCallerResources(config))) {
            Response last = engine2 ? onEngine2(http, config.pool()) : onEngine3(http, config.pool());
            if (last.status() == 200) {
                return Optional.empty();
            }
            String code = EngineError.of(last).code();
            return Optional.of(
                    Disconnect.poolRefused(last.status(), code.startsWith("http.") ? ErrorCodes.POOL_NOT_FOUND : code));
        }
    }

    private static Response onEngine3(EngineHttp http, String pool) {
        String path = "/pools/" + EngineHttp.encode(pool);
        Response found = http.call("GET", path, null, TIMEOUT);
        // Written by hand, because loading Jackson takes longer than the whole start.
        return found.status() == 404 ? http.call("PUT", path, "{\"drain_on_version_upgrade\":true}", TIMEOUT) : found;
    }

    private static Response onEngine2(EngineHttp http, String pool) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Response found = http.call("GET", "/runner-configs?runner_name=" + EngineHttp.encode(pool), null, TIMEOUT);
        if (found.status() != 200
                || json.readTree(found.body()).path("runner_configs").has(pool)) {
            return found;
        }
        Response listed = http.call("GET", "/datacenters", null, TIMEOUT);
        if (listed.status() != 200) {
            return listed;
        }
        Map<String, Object> datacenters = new LinkedHashMap<>();
        json.readTree(listed.body())
                .path("datacenters")
                .forEach(each -> datacenters.put(each.path("name").asText(), Map.of("normal", SETTINGS)));
        return http.call(
                "PUT",
                "/runner-configs/" + EngineHttp.encode(pool),
                json.writeValueAsString(Map.of("datacenters", datacenters)),
                TIMEOUT);
    }
}
