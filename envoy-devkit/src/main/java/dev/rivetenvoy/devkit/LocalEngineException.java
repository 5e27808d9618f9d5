package dev.rivetenvoy.devkit;

/** The local engine could not be fetched or started. The message says why, and what to do. */
public final class LocalEngineException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LocalEngineException(String message) {
        super(message);
    }

    LocalEngineException(String message, Throwable cause) {
        super(message + ": " + cause, cause);
    }
}
