package dev.rivetenvoy.actors;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure that is meant for the caller, who gets its code, message and metadata. The text of any other exception is masked. */
public class UserError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What callers act on. */
    private final String code;

    private final transient @Nullable Object metadata;

    /** Makes an error that callers see as {@code user.CODE}. */
    public UserError(String code, String message) {
        this(code, message, null);
    }

    /** Makes an error with metadata, which is any value that could be an action's result. */
    public UserError(String code, String message, @Nullable Object metadata) {
        super(requireNonNull(message, "message"));
        this.code = requireNonNull(code, "code");
        this.metadata = metadata;
    }

    /** Returns the code. */
    public final String code() {
        return code;
    }

    /** Returns the metadata. */
    public final Optional<Object> metadata() {
        return Optional.ofNullable(metadata);
    }
}
