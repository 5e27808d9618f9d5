package dev.rivetenvoy.actors;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * A call that is waiting for its time.
 *
 * @param id what cancels it
 * @param action the method's name
 * @param due when it next runs
 * @param cron its expression, if it has one
 * @param interval its period, if it has one
 * @param failedAttempts how many tries of this run have failed
 */
public record Schedule(
        String id,
        String action,
        Instant due,
        Optional<String> cron,
        Optional<Duration> interval,
        int failedAttempts) {}
