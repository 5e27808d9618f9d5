package dev.rivetenvoy.protocol;

import org.jspecify.annotations.Nullable;

/** Why an HTTP tunnel ended early. */
public record AbortReason(Kind kind, @Nullable String detail) {
    /** In tag order. */
    public enum Kind {
        UNKNOWN,
        CANCELLED,
        HANDLER_ERROR,
        INTERNAL_ERROR
    }
}
