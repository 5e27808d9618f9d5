package dev.rivetenvoy.sqlite.internal.jdbc;

import dev.rivetenvoy.client.spi.value.SqlTimes;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** JDBC's own time types. As JDBC prescribes, they are stored as the clock reads in a calendar's zone, or in the JVM's. */
final class JdbcTimes {
    private JdbcTimes() {}

    static ZoneId zoneOf(@Nullable Calendar calendar) {
        return calendar == null
                ? ZoneId.systemDefault()
                : calendar.getTimeZone().toZoneId();
    }

    @SuppressWarnings("JavaUtilDate") // JDBC's types extend it.
    static String format(Date value, ZoneId zone) {
        Instant instant = value instanceof Timestamp exact ? exact.toInstant() : Instant.ofEpochMilli(value.getTime());
        ZonedDateTime time = instant.atZone(zone);
        if (value instanceof java.sql.Date date) {
            // Its own conversion knows the Julian calendar that it counts old dates in.
            return SqlTimes.format(zone.equals(ZoneId.systemDefault()) ? date.toLocalDate() : time.toLocalDate());
        } else if (value instanceof Time) {
            return SqlTimes.format(time.toLocalTime());
        }
        // When clocks go back an hour is repeated. Only its offset tells the second from the first.
        boolean repeated = !time.equals(time.withEarlierOffsetAtOverlap());
        return SqlTimes.format(time.toLocalDateTime())
                + (repeated ? time.getOffset().getId() : "");
    }

    /** Reads text, or a number of milliseconds since 1970, as a time in the zone. */
    static ZonedDateTime read(Object value, ZoneId zone) {
        if (value instanceof Long millis) {
            return Instant.ofEpochMilli(millis).atZone(zone);
        }
        String text = (String) value;
        return isTimeOfDay(text)
                ? LocalTime.parse(text).atDate(LocalDate.EPOCH).atZone(zone)
                : SqlTimes.parse(text, zone).withZoneSameInstant(zone);
    }

    /** Text that names no offset is taken as it is, even for an hour that the JVM's zone skips. */
    static LocalDateTime readLocal(Object value) {
        return value instanceof String text
                        && text.contains(":")
                        && !isTimeOfDay(text)
                        && SqlTimes.parse(text) instanceof LocalDateTime local
                ? local
                : read(value, ZoneId.systemDefault()).toLocalDateTime();
    }

    static java.sql.Date toDate(ZonedDateTime time) {
        return time.getZone().equals(ZoneId.systemDefault())
                ? java.sql.Date.valueOf(time.toLocalDate())
                : new java.sql.Date(time.toLocalDate()
                        .atStartOfDay(time.getZone())
                        .toInstant()
                        .toEpochMilli());
    }

    static Time toTime(ZonedDateTime time) {
        return new Time(time.with(LocalDate.EPOCH).toInstant().toEpochMilli());
    }

    private static boolean isTimeOfDay(String text) {
        return text.indexOf(':') == 2;
    }
}
