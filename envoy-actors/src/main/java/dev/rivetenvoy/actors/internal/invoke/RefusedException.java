package dev.rivetenvoy.actors.internal.invoke;

import dev.rivetenvoy.client.EnvoyException;
import org.jspecify.annotations.Nullable;

/** A failure of this layer's own, which the caller may read. */
public final class RefusedException extends EnvoyException {
    private static final long serialVersionUID = 1L;

    /** The HTTP status. */
    public final int status;

    /** A tree. */
    public final transient @Nullable Object metadata;

    public RefusedException(int status, String code, String message) {
        this(status, code, message, null);
    }

    public RefusedException(int status, String code, String message, @Nullable Object metadata) {
        super(code, message);
        this.metadata = metadata;
        this.status = status;
    }
}
