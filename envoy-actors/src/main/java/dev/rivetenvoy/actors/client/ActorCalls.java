package dev.rivetenvoy.actors.client;

import dev.rivetenvoy.actors.QueueKey;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A way to call one actor's actions. Thread-safe.
 *
 * @param <T> the actor's interface
 */
public interface ActorCalls<T> {
    /** Returns a proxy whose methods call the actions, and wait for their results. */
    T proxy();

    /**
     * Starts one call and does not wait: {@code async(room -> room.post("hi"))}. The lambda only records the call, so it
     * must return that call's result untouched.
     */
    <R> CompletableFuture<R> async(Function<T, R> call);

    /** Like {@link #async}, for a call whose result is not wanted. */
    CompletableFuture<Void> runAsync(Consumer<T> call);

    /** Sends a message to one of the actor's queues, and returns once it is stored. It is repeated as safely as a call. */
    <M> void send(QueueKey<M, ?> queue, M message);

    /**
     * Like {@link #send}, but waits until the message has been handled, through the actor's sleep or crash too.
     *
     * @param timeout at most an hour
     * @return the reply, which is null if there is none
     * @throws ActorCallException with the consumer's user error, {@code queue.message_failed} if the message has become a
     *     dead letter, or {@code queue.wait_timed_out} if it is still queued
     */
    <M, R> R sendAndWait(QueueKey<M, R> queue, M message, Duration timeout);
}
