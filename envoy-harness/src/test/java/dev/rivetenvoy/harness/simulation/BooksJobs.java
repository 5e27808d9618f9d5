package dev.rivetenvoy.harness.simulation;

/** What only a {@link Books} actor's own schedules call. */
public interface BooksJobs {
    void scheduled(Entry entry, long failUntilMs);
}
