package dev.rivetenvoy.actors;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Durable work that ran out of attempts. It is kept until it is {@linkplain DeadLetters retried or deleted}.
 *
 * @param id what retries or deletes it
 * @param kind what sort of work it was
 * @param action the name of the method, or of the queue
 * @param arguments the call's arguments as plain lists, maps, text and numbers
 * @param attempts how many tries failed
 * @param failedAt when the last one did
 * @param error the last failure's class and message
 */
public record DeadLetter(
        String id,
        Kind kind,
        String action,
        List<@Nullable Object> arguments,
        int attempts,
        Instant failedAt,
        String error) {
    /** A sort of durable work. */
    public enum Kind {
        /** One run of a schedule. A repeating schedule goes on, and keeps only its latest dead letter. */
        SCHEDULE,
        /** A message from another actor, whose action kept failing here. */
        RECEIVED_MESSAGE,
        /** A message of this actor's, which its receiver kept refusing or never confirmed. */
        SENT_MESSAGE,

        /** A message of a {@link Queue}, whose consumer kept failing. A retry puts it at the queue's end. */
        QUEUE_MESSAGE,

        /** A workflow's run that is paused. The action is the workflow, the argument is the run's id, and a retry resumes it. */
        WORKFLOW
    }
}
