package dev.rivetenvoy.client.http;

import dev.rivetenvoy.client.EnvoyException;
import org.jspecify.annotations.Nullable;

/** The client sent something unusable. If a handler lets it pass, the client gets this status, code and message. */
public final class BadRequestException extends EnvoyException {
    private static final long serialVersionUID = 1L;

    /** The HTTP status. */
    private final int status;

    /** Makes a refusal with a status from 400 to 499, a code of the form {@code group.code} and a message for the client. */
    public BadRequestException(int status, String code, String message, @Nullable Throwable cause) {
        super(code, message, cause);
        if (status < 400 || status > 499) {
            throw new IllegalArgumentException("A bad request's status must be from 400 to 499, not " + status);
        }
        this.status = status;
    }

    /** Returns the HTTP status. */
    public int status() {
        return status;
    }
}
