package dev.rivetenvoy.actors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/**
 * The name and types of a {@link Queue}, for the actor and its senders to share. Make it a constant of the actor's interface,
 * where the TypeScript declarations find it.
 *
 * <pre>{@code
 * QueueKey<Note, Receipt> NOTES = QueueKey.of("notes", Note.class, Receipt.class);
 * }</pre>
 *
 * @param name 1 to 128 bytes of UTF-8
 * @param messageType what senders send
 * @param replyType what a sender that waits gets, or {@code Void}
 * @param <M> the message's type
 * @param <R> the reply's type
 */
public record QueueKey<M, R>(String name, Class<M> messageType, Class<R> replyType) {
    private static final int MAX_NAME_BYTES = 128;

    /** Checks the name. */
    public QueueKey {
        requireNonNull(messageType, "messageType");
        requireNonNull(replyType, "replyType");
        if (name.isEmpty() || name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
            throw new IllegalArgumentException("A queue's name must have 1 to " + MAX_NAME_BYTES + " bytes of UTF-8");
        }
    }

    /** Returns the key of a queue whose consumer does not reply. */
    public static <M> QueueKey<M, Void> of(String name, Class<M> messageType) {
        return new QueueKey<>(name, messageType, Void.class);
    }

    /** Returns the key of a queue whose consumer replies. */
    public static <M, R> QueueKey<M, R> of(String name, Class<M> messageType, Class<R> replyType) {
        return new QueueKey<>(name, messageType, replyType);
    }
}
