package dev.rivetenvoy.devkit.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rivetenvoy.devkit.internal.world.World;
import dev.rivetenvoy.protocol.Command;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engine's JSON routes for actors and tokens. */
record ManagementApi(World world, Directory directory, Placement placement, Tokens tokens) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MAX_PAGE = 100;
    private static final long DEFAULT_TOKEN_SECONDS = 3600;
    private static final long MAX_TOKEN_SECONDS = 86_400;

    void serve(HttpCall call) {
        try {
            Target target = Target.parse(call.head.target());
            String[] parts = target.path().split("/", -1);
            String id = parts.length > 2 && parts[1].equals("actors") ? parts[2] : null;
            String token = Tokens.bearer(call.head.headers());
            switch (call.head.method() + " "
                    + (id == null ? target.path() : target.path().replace(id, "ID"))) {
                case "GET /actors" -> list(call, target, token);
                case "PUT /actors" -> create(call, token, true);
                case "POST /actors" -> create(call, token, false);
                case "DELETE /actors/ID" -> destroy(call, requireNonNull(id), token);
                case "POST /actors/ID/sleep" -> sleep(call, requireNonNull(id), token);
                case "POST /auth/tokens" -> issue(call, token);
                default -> call.refuse(Refusal.NO_SUCH_ROUTE);
            }
        } catch (Refusal.Thrown thrown) {
            call.refuse(thrown.refusal);
        } catch (IOException | NumberFormatException malformed) {
            call.refuse(Refusal.BAD_REQUEST);
        }
    }

    private void list(HttpCall call, Target target, @Nullable String token) throws IOException {
        String ids = target.parameter("actor_ids");
        String name = target.parameter("name");
        String key = target.parameter("key");
        tokens.require(token, "actor", "read", ids);
        int limit = Math.min(MAX_PAGE, Integer.parseInt(Objects.requireNonNullElse(target.parameter("limit"), "100")));
        String cursor = Objects.requireNonNullElse(target.parameter("cursor"), Long.toString(Long.MAX_VALUE));
        long before = Long.parseLong(cursor);
        Stream<Actor> matches;
        if (ids != null) {
            matches = Stream.of(ids.split(",")).flatMap(id -> Stream.ofNullable(directory.find(id)));
        } else if (name == null) {
            throw Refusal.BAD_REQUEST.exception();
        } else if (key != null) {
            matches = Stream.ofNullable(directory.find(name, key));
        } else {
            matches = directory.all().stream().filter(actor -> actor.name.equals(name));
        }
        List<Actor> page = matches.filter(actor -> actor.afterDestruction == null && actor.serial < before)
                .sorted(Comparator.comparingLong(actor -> -actor.serial))
                .limit(limit)
                .toList();
        ObjectNode answer = JSON.createObjectNode();
        answer.putArray("actors")
                .addAll(page.stream().map(ManagementApi::describe).toList());
        answer.putObject("pagination")
                .put(
                        "cursor",
                        page.isEmpty() || page.size() < limit ? null : Long.toString(page.get(limit - 1).serial));
        answer(call, answer);
    }

    private void create(HttpCall call, @Nullable String token, boolean mayExist) throws IOException {
        tokens.require(token, "actor", "create", null);
        JsonNode body = JSON.readTree(call.body);
        String name = body.path("name").textValue();
        String key = body.path("key").textValue();
        if (name == null) {
            throw Refusal.BAD_REQUEST.exception();
        }
        Actor actor = key == null ? null : directory.find(name, key);
        if (actor != null && actor.afterDestruction != null) {
            actor.afterDestruction.add(() -> serve(call));
            return;
        }
        ObjectNode answer = JSON.createObjectNode().put("created", actor == null);
        if (actor == null || !mayExist) {
            String pool =
                    body.path("runner_name_selector").asText(body.path("pool").asText("default"));
            actor = directory.create(name, key, pool, body.path("input").binaryValue());
            placement.wake(actor);
        }
        answer(call, answer.set("actor", describe(actor)));
    }

    private void destroy(HttpCall call, String id, @Nullable String token) {
        tokens.require(token, "actor", "delete", id);
        if (directory.find(id) == null && directory.wasDestroyed(id)) {
            done(call);
        } else {
            placement.destroy(existing(id), () -> done(call));
        }
    }

    private void sleep(HttpCall call, String id, @Nullable String token) {
        tokens.require(token, "actor", "update", id);
        placement.stop(existing(id), Command.StopCause.SLEEP_INTENT);
        done(call);
    }

    private void issue(HttpCall call, @Nullable String token) throws IOException {
        tokens.require(token, "token", "create", null);
        JsonNode body = JSON.readTree(call.body);
        long seconds = body.path("duration").asLong(DEFAULT_TOKEN_SECONDS);
        if (seconds < 1 || seconds > MAX_TOKEN_SECONDS) {
            throw Refusal.BAD_REQUEST.exception();
        }
        long expiresMs = world.millis() + seconds * 1000;
        answer(
                call,
                JSON.createObjectNode()
                        .put("token", tokens.issue(body.path("grants"), expiresMs))
                        .put("issued_ts", world.millis())
                        .put("expires_ts", expiresMs));
    }

    private Actor existing(String id) {
        Actor actor = directory.find(id);
        if (actor == null) {
            throw Refusal.NO_SUCH_ACTOR.exception();
        }
        return actor;
    }

    private static ObjectNode describe(Actor actor) {
        return JSON.createObjectNode()
                .put("actor_id", actor.id)
                .put("name", actor.name)
                .put("key", actor.key)
                .put("create_ts", actor.createdMs)
                .putNull("destroy_ts");
    }

    private static void answer(HttpCall call, JsonNode json) throws IOException {
        call.answer(200, Map.of(), JSON.writeValueAsBytes(json));
    }

    private static void done(HttpCall call) {
        call.answer(200, Map.of(), "{}".getBytes(UTF_8));
    }
}
