package dev.rivetenvoy.devkit.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request's path and query.
 *
 * @param path percent-encoded
 * @param pairs the query's {@code name=value} parts, percent-encoded
 */
record Target(String path, List<String> pairs) {
    static Target parse(String target) {
        int mark = target.indexOf('?');
        return mark < 0
                ? new Target(target, List.of())
                : new Target(
                        target.substring(0, mark),
                        List.of(target.substring(mark + 1).split("&", -1)));
    }

    static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw Refusal.BAD_REQUEST.exception();
        }
    }

    @Nullable
    String parameter(String name) {
        for (String pair : pairs) {
            if (pair.startsWith(name) && pair.startsWith("=", name.length())) {
                return decode(pair.substring(name.length() + 1));
            }
        }
        return null;
    }
}
