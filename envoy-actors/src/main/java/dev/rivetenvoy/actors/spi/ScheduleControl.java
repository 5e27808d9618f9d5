package dev.rivetenvoy.actors.spi;

import java.time.Instant;
import java.util.Optional;

/** Implemented by the callbacks of a typed actor. */
public interface ScheduleControl {
    /**
     * In a turn: runs the soonest schedule now, and waits until that is saved.
     *
     * @return false if there is none
     */
    boolean runNextSchedule();

    /** In a turn: returns when the soonest schedule is due, if there is one. */
    Optional<Instant> nextScheduleTime();
}
