package dev.rivetenvoy.actors.internal.call;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.client.ActorInfo;
import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.actors.internal.wire.ActorKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@link ActorDirectory}, and its management calls.
 *
 * @param params JSON, in ASCII
 * @param input CBOR
 */
record Directory<T>(
        Caller caller,
        Class<T> type,
        Contract contract,
        @Nullable String params,
        byte @Nullable [] input,
        String pool,
        Duration timeout)
        implements ActorDirectory<T> {
    private static final int MAX_KEY_BYTES = 1024;

    @Override
    public ActorDirectory<T> withParams(Object value) {
        return new Directory<>(
                caller,
                type,
                contract,
                new String(JsonTrees.write(tree(value), false), US_ASCII),
                input,
                pool,
                timeout);
    }

    @Override
    public ActorDirectory<T> withInput(Object value) {
        return new Directory<>(caller, type, contract, params, CborWriter.write(tree(value)), pool, timeout);
    }

    @Override
    public ActorDirectory<T> withPool(String name) {
        return new Directory<>(caller, type, contract, params, input, name.strip(), timeout);
    }

    @Override
    public ActorDirectory<T> withTimeout(Duration limit) {
        if (limit.compareTo(Duration.ofMillis(1)) < 0 || limit.compareTo(Duration.ofDays(365)) > 0) {
            throw new IllegalArgumentException("The timeout must be from 1 ms to 365 days, not " + limit);
        }
        return new Directory<>(caller, type, contract, params, input, pool, limit);
    }

    @Override
    public ActorHandle<T> getOrCreate(String... key) {
        return new HttpHandle<>(this, new Address(this, checked(key), true));
    }

    @Override
    public ActorHandle<T> get(String... key) {
        return new HttpHandle<>(this, new Address(this, checked(key), false));
    }

    @Override
    public ActorHandle<T> byId(String id) {
        if (!id.strip().matches("[\\w-]+")) {
            throw new IllegalArgumentException("An actor's id has only letters and digits");
        }
        return new HttpHandle<>(this, new Address(this, id.strip()));
    }

    @Override
    public ActorHandle<T> create(String... key) {
        List<String> parts = checked(key);
        return byId(caller.turns().outside(() -> put("POST", parts.isEmpty() ? null : parts)));
    }

    @Override
    public Stream<ActorInfo> list() {
        return Stream.<Optional<Map<?, ?>>>iterate(
                        Optional.of(page(null)),
                        Optional::isPresent,
                        last -> last.flatMap(Directory::cursor).map(this::page))
                .flatMap(page -> actors(page.orElseThrow()))
                .map(actor -> new ActorInfo(
                        idOf(actor),
                        ActorKeys.split(actor.get("key") instanceof String key ? key : ""),
                        Instant.ofEpochMilli(actor.get("create_ts") instanceof Long millis ? millis : 0)));
    }

    @Override
    public String toString() {
        return "ActorDirectory[" + name() + "]";
    }

    String name() {
        return Contract.actorName(type);
    }

    Map<?, ?> manage(String method, String path, @Nullable Object json) {
        return caller.engine().manage(method, path, json, timeout, caller.contracts());
    }

    /** Returns the id of the actor with this key. */
    String resolve(List<String> key, boolean create) {
        return create
                ? put("PUT", key)
                : actors(manage(
                                "GET",
                                "/actors?name=" + EngineHttp.encode(name()) + "&key="
                                        + EngineHttp.encode(ActorKeys.join(key)),
                                null))
                        .map(Directory::idOf)
                        .findFirst()
                        .orElseThrow(
                                () -> Failures.of("actor.not_found", "No " + name() + " has this key", false, null));
    }

    private String put(String method, @Nullable List<String> key) {
        // Engine 2 needs the pool under this name, and the policy.
        Map<String, Object> body =
                new HashMap<>(Map.of("name", name(), "runner_name_selector", pool, "crash_policy", "sleep"));
        if (key != null) {
            body.put("key", ActorKeys.join(key));
        }
        if (input != null) {
            body.put("input", Base64.getEncoder().encodeToString(input));
        }
        return idOf(manage(method, "/actors", body).get("actor") instanceof Map<?, ?> actor ? actor : Map.of());
    }

    private Map<?, ?> page(@Nullable String cursor) {
        return caller.turns()
                .outside(() -> manage(
                        "GET",
                        "/actors?name=" + EngineHttp.encode(name()) + "&limit=100"
                                + (cursor == null ? "" : "&cursor=" + EngineHttp.encode(cursor)),
                        null));
    }

    private @Nullable Object tree(Object value) {
        return caller.contracts().binder().toTree(value);
    }

    private static Optional<String> cursor(Map<?, ?> page) {
        return page.get("pagination") instanceof Map<?, ?> paging && paging.get("cursor") instanceof String cursor
                ? Optional.of(cursor)
                : Optional.empty();
    }

    private static Stream<Map<?, ?>> actors(Map<?, ?> answer) {
        return (answer.get("actors") instanceof List<?> all ? all : List.of())
                .stream().<Map<?, ?>>map(Map.class::cast).filter(actor -> actor.get("destroy_ts") == null);
    }

    private static String idOf(Map<?, ?> actor) {
        if (actor.get("actor_id") instanceof String id) {
            return id;
        }
        throw Failures.of("client.invalid_answer", "The engine's answer names no actor", true, null);
    }

    private static List<String> checked(String[] key) {
        List<String> parts = List.of(key);
        int bytes = ActorKeys.join(parts).getBytes(UTF_8).length;
        if (bytes > MAX_KEY_BYTES) {
            throw new IllegalArgumentException(
                    "An actor's key has " + bytes + " bytes, and the limit is " + MAX_KEY_BYTES);
        }
        return parts;
    }
}
