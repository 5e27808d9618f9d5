package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.internal.cron.Cron;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/**
 * The payload of a schedule.
 *
 * @param arguments each in its stored form
 * @param cron empty unless it repeats by an expression
 * @param periodMs 0 unless it repeats at a fixed rate
 * @param startMs the time from which its periods are counted
 */
record ScheduledCall(String action, List<byte[]> arguments, String cron, String zone, long periodMs, long startMs) {
    static ScheduledCall once(String action, List<byte[]> arguments) {
        return new ScheduledCall(action, arguments, "", "", 0, 0);
    }

    static ScheduledCall decode(byte[] payload) {
        BareReader in = new BareReader(payload);
        String action = in.str();
        List<byte[]> arguments = in.list(BareReader::data);
        String cron = in.str();
        String zone = in.str();
        return in.remaining() == 0
                ? new ScheduledCall(action, arguments, cron, zone, 0, 0)
                : new ScheduledCall(action, arguments, cron, zone, in.i64(), in.i64());
    }

    byte[] encode() {
        BareWriter out = new BareWriter()
                .str(action)
                .list(arguments, BareWriter::data)
                .str(cron)
                .str(zone);
        return (periodMs == 0 ? out : out.i64(periodMs).i64(startMs)).toByteArray();
    }

    boolean repeats() {
        return periodMs > 0 || !cron.isEmpty();
    }

    boolean repeatsLike(ScheduledCall other) {
        return periodMs == other.periodMs && cron.equals(other.cron) && zone.equals(other.zone);
    }

    ScheduledCall startingAt(long timeMs) {
        return new ScheduledCall(action, arguments, cron, zone, periodMs, timeMs);
    }

    /** Returns the first run after a time, of a call that repeats. */
    long nextAfter(long timeMs) {
        return periodMs > 0
                ? startMs + (Math.floorDiv(timeMs - startMs, periodMs) + 1) * periodMs
                : Cron.next(cron, ZoneId.of(zone), Instant.ofEpochMilli(timeMs)).toEpochMilli();
    }
}
