package dev.rivetenvoy.actors.internal.queue;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import dev.rivetenvoy.actors.Undefined;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.actors.internal.contract.StoredForm;
import dev.rivetenvoy.actors.internal.invoke.RefusedException;
import dev.rivetenvoy.actors.internal.value.Binder;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** How the messages of one queue are read from a sender, stored, and read back. */
final class MessageType<M> {
    private static final int MAX_BYTES = 15 << 20;

    private final String label;
    private final Binder binder;
    private final JavaType type;
    private final StoredForm form;

    MessageType(String queue, Type declared, Contracts contracts) {
        this.label = "A message of queue " + queue;
        this.binder = contracts.binder();
        this.type = contracts.travelling(declared, label);
        this.form = contracts.storage().argumentForm(type);
    }

    /** Throws {@link InvalidValueException} if the tree is no such message. */
    @SuppressWarnings("unchecked") // The binder reads this type.
    M fromSender(@Nullable Object tree) {
        Object value = tree == null || tree == Undefined.VALUE ? null : binder.fromTree(tree, type, true, label);
        if (value == null) {
            throw InvalidValueException.unfit(label + " must have a body");
        }
        return (M) value;
    }

    byte[] encode(M message) {
        byte[] stored = form.encode(requireNonNull(message, "A queue cannot hold null"));
        if (stored.length > MAX_BYTES) {
            throw new RefusedException(
                    400,
                    ErrorCodes.QUEUE_MESSAGE_TOO_LARGE,
                    label + " has " + stored.length + " bytes, and the limit is " + MAX_BYTES);
        }
        return stored;
    }

    /** Throws IllegalStateException if the message does not fit the type, or would lose a field. */
    @SuppressWarnings("unchecked") // The form reads this type.
    M decode(byte[] stored) {
        return (M) requireNonNull(form.decodeWhole(stored, label));
    }
}
