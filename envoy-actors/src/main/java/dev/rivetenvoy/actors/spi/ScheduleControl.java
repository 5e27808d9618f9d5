package dev.rivetenvoy.actors.spi;

/** Implemented by the callbacks of a typed actor. */
public interface ScheduleControl {
    /**
     * In a turn: runs the soonest schedule now, and waits until that is saved.
     *
     * @return false if there is none
     */
    boolean runNextSchedule();
}
