package dev.rivetenvoy.client;

import org.jspecify.annotations.Nullable;

/** A failure of the library or the engine. Its message holds no token and no payload. */
public class EnvoyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The stable code. */
    private final String code;

    /** Makes a failure with a stable code of the form {@code group.code}. */
    public EnvoyException(String code, String message) {
        this(code, message, null);
    }

    /** Makes a failure with a stable code of the form {@code group.code}, and a cause. */
    public EnvoyException(String code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** Returns a stable code of the form {@code group.code}: the engine's own, when it gave one. */
    public final String code() {
        return code;
    }
}
