package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.time.Duration;
import java.time.Instant;

/**
 * One entry of the index of durable work.
 *
 * @param kind names the {@link WorkKind} that reads the payload
 * @param failures how many attempts have failed
 */
record WorkItem(String id, long dueMs, String kind, int failures, byte[] payload) {
    /** The kind of a workflow's run. A run keeps its own due time, so the index needs no key by id for it. */
    static final String RUN_KIND = "run";

    /** The end of the year 9998. */
    static final long LATEST_MS = 253_370_764_799_999L;

    /** Returns a time as a due time, rounded up so that nothing runs early. */
    static long dueMs(Instant time) {
        if (time.isAfter(Instant.ofEpochMilli(LATEST_MS))) {
            throw tooLate("at " + time);
        }
        return time.isBefore(Instant.EPOCH) ? 0 : time.plusNanos(999_999).toEpochMilli();
    }

    /** Returns the due time after a delay, which may be too long to add to an instant. */
    static long dueMs(Instant now, Duration delay) {
        Duration longest = Duration.ofMillis(LATEST_MS);
        if (delay.compareTo(longest) > 0) {
            throw tooLate("after " + delay);
        }
        return delay.compareTo(longest.negated()) < 0 ? 0 : dueMs(now.plus(delay));
    }

    private static IllegalArgumentException tooLate(String when) {
        return new IllegalArgumentException("Work must be due before the year 9999, not " + when);
    }

    static WorkItem decode(byte[] stored) {
        BareReader in = new BareReader(stored);
        // Stored format 1 has only schedules, and begins with the length of an id, which is never 0.
        if (stored[0] != 0) {
            return new WorkItem(in.str(), in.i64(), Schedules.KIND, 0, in.fixed(in.remaining()));
        }
        in.u8();
        return new WorkItem(in.str(), in.i64(), in.str(), (int) in.varint(), in.data());
    }

    boolean isFoundById() {
        return !kind.equals(RUN_KIND);
    }

    byte[] encode() {
        return new BareWriter()
                .u8(0)
                .str(id)
                .i64(dueMs)
                .str(kind)
                .varint(failures)
                .data(payload)
                .toByteArray();
    }

    WorkItem postponed(long newDueMs, int newFailures) {
        return new WorkItem(id, newDueMs, kind, newFailures, payload);
    }
}
