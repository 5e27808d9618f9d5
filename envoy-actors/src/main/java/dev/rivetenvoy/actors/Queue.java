package dev.rivetenvoy.actors;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A durable, named queue of one actor. Declare it and its consumer in the constructor, and use it in a turn.
 *
 * <pre>{@code
 * Queue<Note> notes = context.queue("notes", Note.class).capacity(100);
 * notes.consume(Receipt.class, note -> new Receipt(count.update(n -> n + 1)));
 * }</pre>
 *
 * <p>The consumer gets the messages in the order in which they were accepted. Removing a message, changing the actor's data
 * and replying are one transaction. A {@link UserError} is an answer, and ends the message. After any other failure the
 * message is tried again before any later one, and in the end becomes a {@link DeadLetter}.
 *
 * @param <M> the type of its messages
 */
public interface Queue<M> {
    /**
     * A consumer that replies. It runs like an action: in a turn, through the interceptors and under the action timeout.
     *
     * @param <M> what it is given
     * @param <R> what it replies
     */
    @FunctionalInterface
    interface Handler<M, R extends @Nullable Object> {
        /**
         * Handles a message, or a batch.
         *
         * @param message what was sent
         * @return the reply for a sender that waits
         * @throws Exception to undo the turn
         */
        R handle(M message) throws Exception;
    }

    /**
     * Like a {@link Handler}, with no reply.
     *
     * @param <M> what it is given
     */
    @FunctionalInterface
    interface VoidHandler<M> {
        /**
         * Handles a message, or a batch.
         *
         * @param message what was sent
         * @throws Exception to undo the turn
         */
        void handle(M message) throws Exception;
    }

    /** Returns the name that senders use. */
    String name();

    /** Sets how many messages it holds, those being handled included. The default is 10,000, and the most is 10,000,000. */
    Queue<M> capacity(int messages);

    /** Sets how a message whose handling fails is tried again. The default is the {@linkplain TypedActor#retry type's}. */
    Queue<M> retry(RetryPolicy policy);

    /** Sets the queue's one consumer. */
    Queue<M> consume(VoidHandler<M> consumer);

    /** Sets the queue's one consumer, whose result goes to a sender that waits. */
    <R> Queue<M> consume(Class<R> replyType, Handler<M, R> consumer);

    /**
     * Sets the queue's one consumer, which gets the messages that are waiting, up to {@code maxMessages} (at most 10,000) and
     * about 4 MiB. If a batch fails, its messages are handled again one by one, so a bad one harms no other.
     */
    Queue<M> consumeBatches(int maxMessages, VoidHandler<List<M>> consumer);

    /** Like {@link #consumeBatches(int, VoidHandler)}, for a consumer that returns one reply for each message, in order. */
    <R> Queue<M> consumeBatches(int maxMessages, Class<R> replyType, Handler<List<M>, List<R>> consumer);

    /**
     * Adds a message, which is saved with the turn.
     *
     * @throws dev.rivetenvoy.client.EnvoyException {@code queue.full} or {@code queue.message_too_large}
     */
    void send(M message);

    /**
     * Removes the oldest message of a queue that has no consumer. A sender that waits is told that it is completed. It gives
     * nothing while the queue is paused.
     */
    Optional<M> poll();

    /** Returns how many messages it holds, those being handled included. */
    int size();

    /** Begins no further message until {@link #resume}. Messages are still accepted. This is saved with the turn. */
    void pause();

    /** Ends a pause. */
    void resume();

    /** Returns whether it is paused. */
    boolean isPaused();
}
