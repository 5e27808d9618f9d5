package dev.rivetenvoy.client.storage;

import dev.rivetenvoy.client.EnvoyException;
import org.jspecify.annotations.Nullable;

/** A KV or SQL call failed. {@link #outcome()} says what became of it. */
public class StorageException extends EnvoyException {
    private static final long serialVersionUID = 1L;

    /** What became of a failed call. */
    public enum Outcome {
        /** It never left this host, so it had no effect. */
        NEVER_SENT,
        /** It had no effect: the store refused it, or it was a read that got no answer. */
        REFUSED,
        /** It was sent, and may or may not have been applied. */
        UNKNOWN
    }

    /** What became of the call. */
    private final Outcome outcome;

    /** Makes a failure with a stable code of the form {@code group.code}. */
    public StorageException(Outcome outcome, String code, String message) {
        this(outcome, code, message, null);
    }

    /** Makes a failure with a stable code of the form {@code group.code}, and a cause. */
    public StorageException(Outcome outcome, String code, String message, @Nullable Throwable cause) {
        super(code, message, cause);
        this.outcome = outcome;
    }

    /** Returns what became of the call. */
    public final Outcome outcome() {
        return outcome;
    }
}
