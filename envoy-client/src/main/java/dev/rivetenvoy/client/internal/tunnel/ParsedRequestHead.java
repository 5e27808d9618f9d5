package dev.rivetenvoy.client.internal.tunnel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.client.http.BadRequestException;
import dev.rivetenvoy.client.http.RequestHead;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A request's target and headers, parsed only as far as a handler asks. */
class ParsedRequestHead implements RequestHead {
    private static final String TOKEN_HEADER = "x-rivet-token";
    private static final String PROTOCOLS = "sec-websocket-protocol";
    private static final String TOKEN_PROTOCOL = "rivet_token.";

    private final String target;
    private final String prefix;
    private final Map<String, String> headers;

    /** The prefix is what the official client puts before the path. */
    public ParsedRequestHead(String target, String prefix, Map<String, String> headers) {
        this.target = target;
        this.prefix = prefix;
        this.headers = withoutToken(headers);
    }

    @Override
    public final String target() {
        return target;
    }

    @Override
    public final String path() {
        int query = target.indexOf('?');
        int end = query < 0 ? target.length() : query;
        boolean prefixed =
                target.startsWith(prefix) && (end == prefix.length() || target.charAt(prefix.length()) == '/');
        int start = prefixed ? prefix.length() : 0;
        return start == end ? "/" : target.substring(start, end);
    }

    @Override
    public final List<String> segments() {
        // A plus is a space only in a query.
        return Arrays.stream(path().split("/", -1))
                .filter(part -> !part.isEmpty())
                .map(part -> decode(part.replace("+", "%2B")))
                .toList();
    }

    @Override
    public final String rawQuery() {
        int query = target.indexOf('?');
        return query < 0 ? "" : target.substring(query + 1);
    }

    @Override
    public final List<String> queryValues(String name) {
        List<String> values = new ArrayList<>(1);
        for (String pair : rawQuery().split("&", -1)) {
            int equals = pair.indexOf('=');
            if (!pair.isEmpty()
                    && decode(equals < 0 ? pair : pair.substring(0, equals)).equals(name)) {
                values.add(equals < 0 ? "" : decode(pair.substring(equals + 1)));
            }
        }
        return Collections.unmodifiableList(values);
    }

    @Override
    public final Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name.toLowerCase(Locale.ROOT)));
    }

    @Override
    public final Map<String, String> headers() {
        return Collections.unmodifiableMap(headers);
    }

    @Override
    public final Optional<String> cookie(String name) {
        for (String pair : headers.getOrDefault("cookie", "").split(";", -1)) {
            int equals = pair.indexOf('=');
            if (equals >= 0 && pair.substring(0, equals).strip().equals(name)) {
                return Optional.of(pair.substring(equals + 1).strip());
            }
        }
        return Optional.empty();
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw new BadRequestException(
                    400, ErrorCodes.REQUEST_INVALID_URL, "The URL has a % that two hex digits do not follow", null);
        }
    }

    private static Map<String, String> withoutToken(Map<String, String> headers) {
        String protocols = headers.getOrDefault(PROTOCOLS, "");
        if (!headers.containsKey(TOKEN_HEADER) && !protocols.contains(TOKEN_PROTOCOL)) {
            return headers;
        }
        Map<String, String> rest = new LinkedHashMap<>(headers);
        rest.remove(TOKEN_HEADER);
        rest.computeIfPresent(
                PROTOCOLS,
                (name, value) -> Arrays.stream(value.split(",", -1))
                        .map(String::strip)
                        .filter(protocol -> !protocol.startsWith(TOKEN_PROTOCOL))
                        .collect(Collectors.joining(", ")));
        return rest;
    }
}
