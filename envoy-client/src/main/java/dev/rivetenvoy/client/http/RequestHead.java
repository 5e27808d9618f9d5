package dev.rivetenvoy.client.http;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an HTTP request and a WebSocket's handshake share. Safe to read from any thread. */
public interface RequestHead {
    /** Returns the path and query exactly as the engine passed them on, such as {@code /request/a%20b?n=1}. */
    String target();

    /**
     * Returns the path, still percent-encoded, without the query and without the {@code /request} or {@code /websocket}
     * that the official client puts first. It is {@code /} at least.
     */
    String path();

    /** Returns the decoded parts of {@link #path()}: {@code /a%2Fb/c} gives {@code a/b} and {@code c}, and {@code /} none. */
    List<String> segments();

    /** Returns the query without its {@code ?}, still encoded. Empty if there is none. */
    String rawQuery();

    /** Returns the first value of a query parameter, decoded. */
    default Optional<String> query(String name) {
        return queryValues(name).stream().findFirst();
    }

    /** Returns every value of a query parameter, decoded and in order. */
    List<String> queryValues(String name);

    /** Returns a header, whatever the case of its name. Engine 3 joins repeats with commas, and engine 2 keeps the last. */
    Optional<String> header(String name);

    /** Returns the headers by their lower-case names. The engine's token is left out. */
    Map<String, String> headers();

    /** Returns a cookie's value, as the client sent it. */
    Optional<String> cookie(String name);
}
