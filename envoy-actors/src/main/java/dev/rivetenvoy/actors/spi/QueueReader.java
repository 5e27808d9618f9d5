package dev.rivetenvoy.actors.spi;

import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.UserError;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a workflow takes messages from a queue that has no consumer. Used in a turn, whose transaction each call joins.
 *
 * @param <M> the type of the messages
 */
public interface QueueReader<M> {
    /**
     * A message that has been removed from its queue.
     *
     * @param body what was sent
     * @param stored the body as it was stored, for {@link #decode}
     * @param acceptedAt when the queue accepted it, to the millisecond
     * @param replyTo leads to the sender, in later starts too; keep it private
     * @param <M> the body's type
     */
    @SuppressWarnings("ArrayRecordComponent") // Nothing writes to the array.
    record Taken<M>(M body, byte[] stored, Instant acceptedAt, String replyTo) {}

    /** Returns the reader of a queue that {@code Context.queue} gave. */
    @SuppressWarnings("unchecked") // A queue is the reader of its own messages.
    static <M> QueueReader<M> of(Queue<M> queue) {
        if (queue instanceof QueueReader<?> reader) {
            return (QueueReader<M>) reader;
        }
        throw new IllegalArgumentException("Expected a queue from Context.queue, but got a "
                + queue.getClass().getName());
    }

    /** Returns the queue's name. */
    String name();

    /**
     * Returns when the oldest message was accepted, unless the queue is empty or paused.
     *
     * @throws IllegalStateException if the queue has a consumer
     */
    Optional<Instant> oldestAcceptedAt();

    /**
     * Removes the oldest message, if it was accepted no later than the deadline and the queue is not paused. Its sender goes
     * on waiting until {@link #complete}, {@link #reply} or {@link #refuse}.
     *
     * @param deadline {@link Instant#MAX} for none
     * @throws IllegalStateException if the queue has a consumer, or the message no longer fits its type; it then stays
     */
    Optional<Taken<M>> take(Instant deadline);

    /** Reads {@link Taken#stored} again, or throws IllegalStateException if it no longer fits the type. */
    M decode(byte[] stored);

    /** Tells the sender, once the turn is durable, that its message is completed. It does nothing if nobody waits. */
    void complete(String replyTo);

    /** Like {@link #complete}, with a reply, which is any value that could be an action's result. */
    void reply(String replyTo, @Nullable Object reply);

    /** Like {@link #complete}, but the sender gets the error. */
    void refuse(String replyTo, UserError error);
}
