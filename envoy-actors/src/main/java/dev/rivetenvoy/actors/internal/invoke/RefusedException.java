package dev.rivetenvoy.actors.internal.invoke;

import dev.rivetenvoy.client.EnvoyException;

/** A failure of this layer's own, which the caller may read. */
public final class RefusedException extends EnvoyException {
    private static final long serialVersionUID = 1L;

    /** The HTTP status. */
    public final int status;

    public RefusedException(int status, String code, String message) {
        super(code, message);
        this.status = status;
    }
}
