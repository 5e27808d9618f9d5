package dev.rivetenvoy.harness.simulation;

import dev.rivetenvoy.workflows.RunInfo;
import java.util.List;

/** An actor whose runs follow random plans, and mark each thing that they do in its state. */
public interface Planner {
    /** Something that a run did. The note is the message that it took, or the number that it drew. */
    record Mark(String path, Kind kind, String note) {
        public enum Kind {
            DONE,
            UNDOABLE,
            UNDONE,
            TOOK
        }
    }

    /** How one run stands. Its result is empty unless it has completed. */
    record Report(RunInfo info, List<Mark> result) {}

    /** All that the actor holds. */
    record Holdings(List<Report> runs, List<Mark> marks, List<String> untaken) {}

    void start(String id, long seed);

    void post(String message);

    void signal(String id);

    /** Returns whether the run was there to be cancelled. */
    boolean cancel(String id);

    void sleep();

    /** Empties the queue. */
    Holdings audit();
}
