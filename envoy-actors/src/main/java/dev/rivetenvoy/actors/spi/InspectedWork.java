package dev.rivetenvoy.actors.spi;

import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.Schedule;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An actor's durable work. Arguments and bodies are trees. Each stream is read as it is consumed, in the turn. */
public interface InspectedWork {
    /**
     * A schedule.
     *
     * @param schedule what the actor's own code sees of it
     * @param arguments its call's
     * @param zone that of its cron expression, or empty
     */
    record Scheduled(Schedule schedule, List<?> arguments, String zone) {}

    /**
     * A queue.
     *
     * @param name its name
     * @param size how many messages are waiting
     * @param capacity 0 if the queue is not declared
     * @param isPaused whether it is paused
     * @param failedAttempts how many tries of its oldest message have failed
     */
    record QueueSummary(String name, int size, int capacity, boolean isPaused, int failedAttempts) {}

    /**
     * A message in a queue.
     *
     * @param number rises by one with each message of that queue
     * @param acceptedAt when it came
     * @param body what was sent
     */
    record Queued(long number, Instant acceptedAt, @Nullable Object body) {}

    /**
     * The messages that wait for one receiver, or one delayed message.
     *
     * @param receiver the name of the receiver's type
     * @param key the receiver's key
     * @param waiting how many there are
     * @param action that of the oldest
     * @param arguments those of the oldest
     * @param dueAt when they are next sent
     * @param failedAttempts how many deliveries in a row have failed
     */
    record Outgoing(
            String receiver,
            List<String> key,
            int waiting,
            String action,
            List<?> arguments,
            Instant dueAt,
            int failedAttempts) {}

    /** Returns the schedules, soonest first. */
    Stream<Scheduled> schedules();

    /** Removes a schedule, and returns false if there is none. */
    boolean cancelSchedule(String id);

    /** Returns the queues that are declared or stored, by name. */
    List<QueueSummary> queues();

    /** Returns a queue's messages, oldest first, without the first {@code skipped}. */
    Stream<Queued> messages(String queue, int skipped);

    /** Adds a message as a client would. */
    Queued enqueue(String queue, @Nullable Object body) throws Exception;

    /** Removes a declared queue's messages. Senders that wait for them get an error. */
    void clearQueue(String queue);

    /** Returns the dead letters. */
    Stream<DeadLetter> deadLetters();

    /** Makes a dead letter due again, and returns false if there is none. */
    boolean retryDeadLetter(String id);

    /** Deletes a dead letter, and returns false if there is none. */
    boolean deleteDeadLetter(String id);

    /** Returns what the actor has sent and no receiver has confirmed, soonest first. */
    Stream<Outgoing> outbox();
}
