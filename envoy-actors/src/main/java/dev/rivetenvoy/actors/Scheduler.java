package dev.rivetenvoy.actors;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Consumer;

/**
 * Schedules calls of the actor's own methods. A schedule is saved with the turn's state, and wakes a sleeping actor.
 * Schedules begin in order of time. One that fails is tried again under the type's {@link RetryPolicy}. Use it in a turn.
 *
 * <p>Each {@code call} must make exactly one call on its argument, which records the method and its arguments.
 *
 * @param <T> the interface that holds the methods
 */
public interface Scheduler<T> {
    /** Schedules a call after a delay, and returns its id. */
    String after(Duration delay, Consumer<T> call);

    /** Schedules a call at a time, and returns its id. A time in the past is due at once. */
    String at(Instant time, Consumer<T> call);

    /**
     * Schedules a call at every match of a five-field cron expression, replacing any schedule with this id. Setting the
     * same expression and zone again keeps the next run, so {@code onWake} may do it. Runs that were missed become one.
     *
     * @throws IllegalArgumentException if the expression is wrong, or never matches
     */
    void cron(String id, String expression, ZoneId zone, Consumer<T> call);

    /**
     * Schedules a call at a fixed rate, first one period from now, replacing any schedule with this id. Setting the same
     * period again keeps the next run, so {@code onWake} may do it. Runs that were missed become one.
     *
     * @throws IllegalArgumentException unless the period is from 100 ms to 100 years
     */
    void every(String id, Duration period, Consumer<T> call);
}
