package dev.rivetenvoy.devkit.internal.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rivetenvoy.devkit.internal.world.World;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The admin token, and the scoped ones that were issued with it. */
final class Tokens {
    private record Scoped(JsonNode grants, long expiresMs) {}

    private final World world;
    private final Map<String, Scoped> issued = new HashMap<>();

    Tokens(World world) {
        this.world = world;
    }

    String issue(JsonNode grants, long expiresMs) {
        // Shaped as the engine's JWT, from which a caller reads when it expires.
        byte[] claims = ("{\"exp\":" + expiresMs / 1000 + "}").getBytes(StandardCharsets.UTF_8);
        String token = "scoped." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims) + "." + issued.size();
        issued.put(token, new Scoped(grants, expiresMs));
        return token;
    }

    /** Throws unless the token may do this to the actor, or to any actor if {@code actorId} is null. */
    void require(@Nullable String token, String resource, String operation, @Nullable String actorId) {
        if (ModelEngine.TOKEN.equals(token)) {
            return;
        }
        Scoped scoped = issued.get(token);
        if (scoped == null) {
            throw Refusal.BAD_TOKEN.exception();
        }
        if (world.millis() >= scoped.expiresMs) {
            throw Refusal.EXPIRED_TOKEN.exception();
        }
        for (JsonNode grant : scoped.grants) {
            JsonNode target = grant.path("target");
            if (grant.path("resource").asText().equals(resource)
                    && (target.asText().equals("any")
                            || target.path("id").asText().equals(actorId))) {
                for (JsonNode granted : grant.path("operations")) {
                    if (granted.asText().equals(operation)) {
                        return;
                    }
                }
            }
        }
        throw Refusal.NOT_PERMITTED.exception();
    }

    static @Nullable String bearer(Map<String, String> headers) {
        String value = headers.getOrDefault("authorization", "");
        return value.startsWith("Bearer ") ? value.substring("Bearer ".length()) : null;
    }
}
