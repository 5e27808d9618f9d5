package dev.rivetenvoy.actors.internal.call;

import static java.util.Objects.requireNonNull;

import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the gateway finds one actor: by a query in the URL where that is safe, and otherwise by its id. Thread-safe. */
final class Address {
    private static final int MAX_QUERY_INPUT_BYTES = 4096;

    private final Directory<?> directory;
    private final @Nullable List<String> key;
    private final boolean create;
    private final @Nullable String query;
    private volatile @Nullable String id;

    Address(Directory<?> directory, String id) {
        this.directory = directory;
        this.key = null;
        this.create = false;
        this.query = null;
        this.id = id;
    }

    Address(Directory<?> directory, List<String> key, boolean create) {
        this.directory = directory;
        this.key = key;
        this.create = create;
        byte[] input = create ? directory.input() : null;
        // Engine 2 has no escapes in a query's key, and would reach another actor.
        boolean safe = key.stream().noneMatch(part -> part.isEmpty() || part.contains(",") || part.contains("\\"))
                && (input == null || input.length <= MAX_QUERY_INPUT_BYTES);
        this.query = !safe
                ? null
                : "?rvt-namespace="
                        + EngineHttp.encode(directory.caller().engine().config.namespace())
                        + (create
                                ? "&rvt-method=getOrCreate&rvt-crash-policy=sleep&rvt-pool="
                                        + EngineHttp.encode(directory.pool())
                                : "&rvt-method=get")
                        + (key.isEmpty() ? "" : "&rvt-key=" + EngineHttp.encode(String.join(",", key)))
                        + (input == null
                                ? ""
                                : "&rvt-input="
                                        + Base64.getUrlEncoder()
                                                .withoutPadding()
                                                .encodeToString(input));
    }

    /** May block. */
    String url(String path) {
        String base = directory.caller().engine().config.endpoint() + "/gateway/";
        String known = id;
        return query != null
                ? base + EngineHttp.encode(directory.name()) + path + query
                : base + (known != null ? known : resolve()) + path;
    }

    /** Blocks. */
    String resolve() {
        if (key != null) {
            id = directory.resolve(key, create);
        }
        return requireNonNull(id);
    }

    /** Returns the id of an actor that exists, and creates none. */
    String existing() {
        return key == null ? requireNonNull(id) : directory.resolve(key, false);
    }

    /** Forgets an id that names no actor any more. Returns true if the key may lead to another. */
    boolean forget() {
        boolean stale = key != null && query == null && id != null;
        if (stale) {
            id = null;
        }
        return stale;
    }
}
