package dev.rivetenvoy.workflows.internal.store;

import dev.rivetenvoy.actors.spi.ValueForm;
import dev.rivetenvoy.actors.spi.WorkflowHost;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of one type into bytes and back. No bytes stand for null. Thread-safe.
 *
 * @param stored null for {@code Void}
 */
public record Form<T>(@Nullable ValueForm stored) {
    public static final byte[] NOTHING = {};

    /** Throws IllegalArgumentException, with the fix, if the type's values would not come back equal. */
    public static <T> Form<T> of(WorkflowHost host, Type type) {
        return new Form<>(type.equals(Void.class) ? null : host.form(type));
    }

    public byte[] encode(@Nullable T value, String what) {
        byte[] bytes = value == null || stored == null ? NOTHING : stored.encode(value);
        if (bytes.length > Limits.VALUE_BYTES) {
            throw new IllegalArgumentException(what + " has " + bytes.length + " bytes, and the limit is "
                    + Limits.VALUE_BYTES + "; keep it elsewhere, and record where");
        }
        return bytes;
    }

    /** Throws IllegalStateException if the bytes no longer fit the type. */
    public T decode(byte[] bytes, String what) {
        return decode(bytes, what, false);
    }

    /** Like {@link #decode}, for a value that is going to be written over: it also refuses to lose stored fields. */
    public T decodeToReplace(byte[] bytes, String what) {
        return decode(bytes, what, true);
    }

    @SuppressWarnings({"unchecked", "NullAway"
    }) // The form reads this type, and null is what the actor's code returned.
    private T decode(byte[] bytes, String what, boolean isReplaced) {
        return bytes.length == 0 || stored == null ? null : (T) stored.decode(bytes, what, isReplaced);
    }
}
