package dev.rivetenvoy.actors;

import java.time.Duration;

/**
 * How often durable work is tried before it becomes a {@link DeadLetter}, and how long it waits between tries.
 *
 * @param attempts how many tries may fail, the first included
 * @param firstWait the wait after the first failure, which doubles after each further one
 * @param maxWait the longest wait
 * @param jitter whether up to half of each wait is taken off at random, so that work which failed together spreads out
 */
public record RetryPolicy(int attempts, Duration firstWait, Duration maxWait, boolean jitter) {
    /** Twenty tries, with waits from half a second to ten minutes. They span about an hour and a quarter. */
    public static final RetryPolicy DEFAULT = new RetryPolicy(20, Duration.ofMillis(500), Duration.ofMinutes(10), true);

    /** Checks that there is at least one attempt, and that the waits are from 1 ms to 365 days and in order. */
    public RetryPolicy {
        if (attempts < 1) {
            throw new IllegalArgumentException("A retry policy needs at least 1 attempt, not " + attempts);
        }
        if (firstWait.compareTo(Duration.ofMillis(1)) < 0
                || firstWait.compareTo(maxWait) > 0
                || maxWait.compareTo(Duration.ofDays(365)) > 0) {
            throw new IllegalArgumentException(
                    "A retry policy's waits must rise from at least 1 ms to at most 365 days," + " not from "
                            + firstWait + " to " + maxWait);
        }
    }

    /** Returns the default policy with another number of attempts. One attempt means no retry. */
    public static RetryPolicy ofAttempts(int attempts) {
        return new RetryPolicy(attempts, DEFAULT.firstWait, DEFAULT.maxWait, DEFAULT.jitter);
    }

    /** Returns a copy with other waits. */
    public RetryPolicy withBackoff(Duration first, Duration max) {
        return new RetryPolicy(attempts, first, max, jitter);
    }

    /** Returns a copy whose waits are exact. */
    public RetryPolicy withoutJitter() {
        return new RetryPolicy(attempts, firstWait, maxWait, false);
    }
}
