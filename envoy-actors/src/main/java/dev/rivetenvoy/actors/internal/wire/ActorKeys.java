package dev.rivetenvoy.actors.internal.wire;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** A key's parts as the one string that the engine stores: joined with slashes, which a backslash escapes. */
public final class ActorKeys {
    private static final String NO_PARTS = "/";
    private static final String EMPTY_PART = "\\0";

    private ActorKeys() {}

    public static String join(List<String> parts) {
        return parts.isEmpty()
                ? NO_PARTS
                : parts.stream()
                        .map(part -> part.isEmpty()
                                ? EMPTY_PART
                                : part.replace("\\", "\\\\").replace("/", "\\/"))
                        .collect(joining("/"));
    }

    public static List<String> split(String key) {
        if (key.isEmpty() || key.equals(NO_PARTS)) {
            return List.of();
        }
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        for (int i = 0; i < key.length(); i++) {
            char c = key.charAt(i);
            if (c == '/') {
                parts.add(part.toString());
                part.setLength(0);
            } else if (c != '\\' || i + 1 == key.length()) {
                part.append(c);
            } else if (key.charAt(++i) != '0') {
                part.append(key.charAt(i));
            }
        }
        parts.add(part.toString());
        return List.copyOf(parts);
    }
}
