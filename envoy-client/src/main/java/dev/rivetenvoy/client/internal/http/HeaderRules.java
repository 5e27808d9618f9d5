package dev.rivetenvoy.client.internal.http;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a response's headers may hold, and how they go into the protocol's map. */
public final class HeaderRules {
    private static final String SET_COOKIE = "set-cookie";
    private static final Set<String> HOP_BY_HOP =
            Set.of("connection", "keep-alive", "transfer-encoding", "te", "trailer", "upgrade");

    /** The nine letters of the name have this many spellings. */
    private static final int MAX_COOKIES = 512;

    private static final int MAX_BYTES = 512 * 1024;

    private HeaderRules() {}

    /** Returns the header with a lower-case name, or throws if it cannot be sent. */
    public static Map.Entry<String, String> checked(String name, String value) {
        if (!isToken(name)) {
            throw new IllegalArgumentException(
                    "A header's name must be one or more letters, digits or any of !#$%&'*+-.^_`|~");
        }
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if ((c < ' ' && c != '\t') || c > '~') {
                String what = c == '\n' || c == '\r' ? "a line break" : String.format("the character U+%04X", (int) c);
                throw new IllegalArgumentException(
                        "The value of header " + name + " holds " + what + "; percent-encode it");
            }
        }
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.equals("content-length") && length(value) < 0) {
            throw new IllegalArgumentException("The value of header content-length must be a number of bytes");
        }
        return Map.entry(lower, value);
    }

    /** Returns the number in a {@code content-length}, or -1. */
    public static long length(@Nullable String value) {
        try {
            return value == null ? -1 : Math.max(-1, Long.parseLong(value.strip()));
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    /** Joins repeats, except cookies: the engine keeps names apart that differ in case, so each gets its own spelling. */
    public static Map<String, String> toWire(List<Map.Entry<String, String>> headers) {
        Map<String, String> wire = new LinkedHashMap<>(8);
        int cookies = 0;
        long bytes = 0;
        for (Map.Entry<String, String> header : headers) {
            bytes += header.getKey().length() + header.getValue().length() + 4L;
            if (bytes > MAX_BYTES) {
                throw new IllegalArgumentException("A response's headers can have at most " + MAX_BYTES + " bytes");
            }
            if (header.getKey().equals(SET_COOKIE)) {
                wire.put(cookieSpelling(cookies++), header.getValue());
            } else if (!HOP_BY_HOP.contains(header.getKey())) {
                wire.merge(header.getKey(), header.getValue(), (first, next) -> first + ", " + next);
            }
        }
        return wire;
    }

    private static String cookieSpelling(int number) {
        if (number >= MAX_COOKIES) {
            throw new IllegalArgumentException("A response can set at most " + MAX_COOKIES + " cookies");
        }
        char[] name = SET_COOKIE.toCharArray();
        for (int i = 0, bits = number; bits != 0; i++) {
            if (name[i] != '-') {
                name[i] = (bits & 1) == 0 ? name[i] : Character.toUpperCase(name[i]);
                bits >>= 1;
            }
        }
        return new String(name);
    }

    private static boolean isToken(String name) {
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c > 'z' ? c != '|' && c != '~' : !Character.isLetterOrDigit(c) && "!#$%&'*+-.^_`".indexOf(c) < 0) {
                return false;
            }
        }
        return !name.isEmpty();
    }
}
