package dev.rivetenvoy.actors.client;

import dev.rivetenvoy.client.EnvoyException;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call failed. Its {@link #code()} is {@code user.CODE} for an actor's {@code UserError}. */
public final class ActorCallException extends EnvoyException {
    private static final long serialVersionUID = 1L;

    /** Whether the call may have run. */
    private final boolean outcomeUnknown;

    private final transient Function<Class<?>, Optional<?>> metadata;

    /** Makes a failure. The function reads its metadata as a type. */
    public ActorCallException(
            String code,
            String message,
            boolean outcomeUnknown,
            Function<Class<?>, Optional<?>> metadata,
            @Nullable Throwable cause) {
        super(code, message, cause);
        this.outcomeUnknown = outcomeUnknown;
        this.metadata = metadata;
    }

    /** Returns true if no answer came from the actor, and the call may have taken effect. */
    public boolean outcomeUnknown() {
        return outcomeUnknown;
    }

    /** Returns the error's metadata, read as the type. */
    @SuppressWarnings("unchecked") // The function gives what it is asked for.
    public <T> Optional<T> metadata(Class<T> type) {
        return (Optional<T>) metadata.apply(type);
    }
}
