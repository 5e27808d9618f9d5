package dev.rivetenvoy.workflows.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/** The bounds on what workflows store and hold. They are listed in docs/workflows.md. */
public final class Limits {
    public static final int ID_BYTES = 255;
    public static final int NAME_BYTES = 1024;
    public static final int VALUE_BYTES = 8 << 20;
    public static final int HISTORY_ENTRIES = 100_000;
    public static final long HISTORY_BYTES = 128 << 20;
    public static final int UNFINISHED_RUNS = 1_000_000;
    public static final int WAITING_SIGNALS = 1000;

    /** Each of these holds threads. */
    public static final int ACTIVE_RUNS = 256;

    public static final int ACTIVE_BRANCHES = 1000;

    private static final int ERROR_CHARS = 1000;

    private Limits() {}

    /** Returns the text, or throws if it is too long or would not come back from storage as it is. */
    public static String checked(String what, String text, int maxBytes) {
        byte[] encoded = requireNonNull(text, what).getBytes(UTF_8);
        if (encoded.length > maxBytes || !new String(encoded, UTF_8).equals(text)) {
            throw new IllegalArgumentException(
                    what + " must be valid Unicode of at most " + maxBytes + " bytes, but has " + encoded.length);
        }
        return text;
    }

    /** Returns as much of an error's text as is kept. */
    public static String shortened(String error) {
        return error.substring(0, Math.min(error.length(), ERROR_CHARS));
    }
}
