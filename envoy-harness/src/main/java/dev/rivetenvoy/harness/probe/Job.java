package dev.rivetenvoy.harness.probe;

import java.util.List;

/** A workflow that follows the plan which it was created with. */
public interface Job {
    /** How the job stands. */
    record Status(String state, List<String> results, long steps, String instance) {}

    /** What the sender of a command gets. */
    record Reply(long seq, String result) {}

    Status status();

    /** Waits until the job has ended. */
    Status outcome();

    void sleep();
}
