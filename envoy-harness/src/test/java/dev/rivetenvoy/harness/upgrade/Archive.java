package dev.rivetenvoy.harness.upgrade;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** An actor that uses every kind of state. The fixtures hold its data, so its stored types must not change. */
public interface Archive {
    record Owner(
            String name,
            long number,
            BigDecimal balance,
            UUID id,
            DayOfWeek restDay,
            LocalDate born,
            Duration patience,
            Optional<Instant> seen,
            Set<String> tags,
            Map<String, List<Integer>> scores) {}

    record Entry(int number, String text) {}

    /** All of the state but {@link #runs}. */
    record Contents(
            Optional<Owner> owner,
            String essay,
            List<Entry> entries,
            List<Long> refilledList,
            List<Long> emptiedList,
            Map<String, Entry> index,
            Map<String, String> refilledMap,
            Map<String, String> emptiedMap,
            List<Long> bulk) {}

    /** Makes the changes of one {@link Edit} in one turn. */
    void apply(Edit edit);

    Contents contents();

    /** Returns what each run of {@code onCreate} and {@link #note} recorded, in order. */
    List<String> runs();

    /** Returns each schedule's id, action, due time and expression. */
    List<String> schedules();

    boolean cancel(String scheduleId);

    String noteAt(Instant time, String label);

    void note(String label, Optional<Entry> entry);
}
