package dev.rivetenvoy.actors.internal.value;

import dev.rivetenvoy.client.EnvoyException;

/** A client sent something unusable. The message is safe to send back: it names places and kinds, and no class. */
public final class InvalidValueException extends EnvoyException {
    private static final long serialVersionUID = 1L;

    private InvalidValueException(String code, String message) {
        super(code, message);
    }

    public static InvalidValueException undecodable(String why) {
        return new InvalidValueException("actor.invalid_request", "The message cannot be read: " + why);
    }

    public static InvalidValueException unfit(String message) {
        return new InvalidValueException("actor.validation_error", message);
    }
}
