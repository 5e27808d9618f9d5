package dev.rivetenvoy.workflows.internal.store;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Times as they are stored: in Unix milliseconds. */
public final class Times {
    public static final long NEVER = Long.MAX_VALUE;

    private static final Instant LATEST = Instant.parse("9998-01-01T00:00:00Z");

    private Times() {}

    /** Rounds up, so that no wait ends early. A time that nobody will live to see is never. */
    public static long deadline(Instant time) {
        if (time.isAfter(LATEST)) {
            return NEVER;
        }
        return time.isBefore(Instant.EPOCH) ? 0 : time.plusNanos(999_999).toEpochMilli();
    }

    public static long deadline(Instant now, Duration wait) {
        if (wait.toSeconds() > LATEST.getEpochSecond()) {
            return NEVER;
        }
        return deadline(wait.isNegative() ? now : now.plus(wait));
    }

    public static Optional<Instant> instant(long ms) {
        return ms == NEVER ? Optional.empty() : Optional.of(Instant.ofEpochMilli(ms));
    }
}
