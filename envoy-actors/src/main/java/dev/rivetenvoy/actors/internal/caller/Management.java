package dev.rivetenvoy.actors.internal.caller;

import static dev.rivetenvoy.client.spi.EngineHttp.encode;

import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.client.spi.EngineTransport.Response;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.RetriedCall;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engine's management calls for actors. Those that wait give up the turn. */
record Management(Caller caller, Duration timeout) {
    /** Makes a call, and returns its JSON. */
    Map<?, ?> call(String method, String path, @Nullable Object json) {
        return await(request(method, path, json, caller.limit(timeout)));
    }

    /** Creates an actor, with no key unless one is given, and returns its id. */
    String create(String name, @Nullable String key, Address.Creation creation) {
        return idIn(call("POST", "/actors", creationBody(name, key, creation)));
    }

    /** Returns the actor's id, and creates the actor if the address says so. */
    String resolve(Address address) {
        return address.key() == null ? address.keyOrId() : idOf(address, await(lookUp(address, caller.limit(timeout))));
    }

    /** Like {@link #resolve}, for an address with a key, without waiting. Stages must not block. */
    CompletableFuture<String> resolveLater(Address address) {
        return lookUp(address, timeout).start().thenApply(response -> idOf(address, read(response)));
    }

    /** Returns the actors of a list that are not destroyed. */
    static Stream<Map<?, ?>> actorsIn(Map<?, ?> answer) {
        return (answer.get("actors") instanceof List<?> all ? all : List.of())
                .stream().<Map<?, ?>>map(Map.class::cast).filter(actor -> actor.get("destroy_ts") == null);
    }

    static String idOf(Map<?, ?> actor) {
        if (actor.get("actor_id") instanceof String id) {
            return id;
        }
        throw Failures.of(ErrorCodes.CLIENT_INVALID_ANSWER, "The engine's answer names no actor", true);
    }

    private RetriedCall<Response> lookUp(Address address, Duration limit) {
        Address.Creation creation = address.creation();
        return creation != null
                ? request("PUT", "/actors", creationBody(address.name(), address.keyOrId(), creation), limit)
                : request(
                        "GET",
                        "/actors?name=" + encode(address.name()) + "&key=" + encode(address.keyOrId()),
                        null,
                        limit);
    }

    private RetriedCall<Response> request(String method, String path, @Nullable Object json, Duration limit) {
        return caller.transports.http.request(method, path, json == null ? null : JsonTrees.write(json, false), limit);
    }

    private Map<?, ?> await(RetriedCall<Response> call) {
        return read(Failures.resultOf(caller.outsideTurn(call::run)));
    }

    private Map<?, ?> read(Response response) {
        if (response.status() / 100 != 2) {
            throw Failures.of(response, caller.contracts);
        }
        try {
            if (JsonTrees.read(response.body(), false) instanceof Map<?, ?> answer) {
                return answer;
            }
        } catch (InvalidValueException unreadable) {
            // Reported below.
        }
        throw Failures.of(
                ErrorCodes.CLIENT_INVALID_ANSWER, "The answer is not a Rivet engine's; check the endpoint", true);
    }

    private static String idOf(Address address, Map<?, ?> answer) {
        return address.creation() != null
                ? idIn(answer)
                : actorsIn(answer)
                        .map(Management::idOf)
                        .findFirst()
                        .orElseThrow(() -> Failures.of(
                                ErrorCodes.ACTOR_NOT_FOUND, "No " + address.name() + " has this key", false));
    }

    private static String idIn(Map<?, ?> answer) {
        return idOf(answer.get("actor") instanceof Map<?, ?> actor ? actor : Map.of());
    }

    private static Map<String, Object> creationBody(String name, @Nullable String key, Address.Creation creation) {
        Map<String, Object> body = new LinkedHashMap<>();
        body.put("name", name);
        // Engine 2 needs the pool under this name, and the policy.
        body.put("runner_name_selector", creation.pool());
        body.put("crash_policy", "sleep");
        if (key != null) {
            body.put("key", key);
        }
        if (creation.input() != null) {
            body.put("input", Base64.getEncoder().encodeToString(creation.input()));
        }
        return body;
    }
}
