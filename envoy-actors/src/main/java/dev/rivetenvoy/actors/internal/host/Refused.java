package dev.rivetenvoy.actors.internal.host;

import dev.rivetenvoy.client.EnvoyException;

/** A failure of this layer's own, which the caller may read. */
final class Refused extends EnvoyException {
    private static final long serialVersionUID = 1L;

    final int status;

    Refused(int status, String code, String message) {
        super(code, message);
        this.status = status;
    }
}
