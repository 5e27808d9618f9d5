package dev.rivetenvoy.actors.internal.cron;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares {@link Cron} with a daemon that wakes each minute and looks at the clock. */
class CronModelTest {
    private static final Duration AROUND_A_CHANGE = Duration.ofDays(2);

    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin, 2027",
        "America/St_Johns, 2006", // Changes at one minute past midnight.
        "America/Santiago, 2024", // Has no midnight on one day.
        "America/Havana, 2024", // Has two midnights on one day.
        "Australia/Lord_Howe, 2024", // Changes by half an hour.
        "Pacific/Chatham, 2024", // Changes at 02:45.
        "Antarctica/Troll, 2024", // Changes by two hours.
        "Africa/Casablanca, 2024",
        "Pacific/Apia, 2011" // Skips a whole day.
    })
    void agreesAroundEachChangeOfTheClocks(ZoneId zone, int year) {
        Random random = new Random(zone.getId().hashCode());
        Instant change = Instant.parse(year + "-01-01T00:00:00Z");
        for (int changes = 0; changes < 3; changes++) {
            change = zone.getRules().nextTransition(change).getInstant();
            LocalDateTime beforeChange = LocalDateTime.ofInstant(change.minusSeconds(60), zone);
            for (int jobs = 0; jobs < 25; jobs++) {
                compare(Job.random(random, beforeChange), zone, change, random);
            }
        }
    }

    private static void compare(Job job, ZoneId zone, Instant change, Random random) {
        Instant start = change.minus(AROUND_A_CHANGE);
        Instant end = change.plus(AROUND_A_CHANGE);
        NavigableSet<Instant> runs = job.runsBetween(start, end, zone);
        Set<Instant> asked = new TreeSet<>(runs);
        asked.add(start);
        random.longs(20, -10_000_000, 10_000_000).mapToObj(change::plusMillis).forEach(asked::add);
        for (Instant after : asked) {
            Instant next = Cron.next(job.expression(), zone, after);
            assertThat(next.isAfter(end) ? null : next)
                    .as("%s in %s after %s", job.expression(), zone, after)
                    .isEqualTo(runs.higher(after));
        }
    }

    private record Field(String text, Set<Integer> values) {
        /** A wildcard, a wildcard with a step, or a list that tends to hold a value near the given one. */
        static Field random(Random random, int lowest, int count, int near) {
            Set<Integer> values = new TreeSet<>();
            if (random.nextInt(3) == 0) {
                int step = random.nextBoolean() ? 1 : 1 + random.nextInt(count);
                IntStream.iterate(0, i -> i < count, i -> i + step).forEach(i -> values.add(lowest + i));
                return new Field(step == 1 ? "*" : "*/" + step, values);
            }
            values.add(lowest + (near - lowest + random.nextInt(2)) % count);
            random.ints(random.nextInt(3), lowest, lowest + count).forEach(values::add);
            return new Field(values.stream().map(String::valueOf).collect(joining(",")), values);
        }
    }

    private record Job(Field minute, Field hour, Field day, Field weekday) {
        static Job random(Random random, LocalDateTime near) {
            return new Job(
                    Field.random(random, 0, 60, near.getMinute()),
                    Field.random(random, 0, 24, near.getHour()),
                    Field.random(random, 1, 31, near.getDayOfMonth()),
                    Field.random(random, 0, 7, near.getDayOfWeek().getValue()));
        }

        String expression() {
            return String.join(" ", minute.text, hour.text, day.text, "*", weekday.text);
        }

        /** The daemon catches up on each minute that it has not seen yet, but only for jobs at fixed times. */
        NavigableSet<Instant> runsBetween(Instant start, Instant end, ZoneId zone) {
            boolean wildcard = minute.text.startsWith("*") || hour.text.startsWith("*");
            NavigableSet<Instant> runs = new TreeSet<>();
            LocalDateTime seen = LocalDateTime.ofInstant(start, zone);
            for (Instant now = start.plusSeconds(60); !now.isAfter(end); now = now.plusSeconds(60)) {
                LocalDateTime clock = LocalDateTime.ofInstant(now, zone);
                boolean caughtUp = false;
                while (seen.isBefore(clock)) {
                    seen = seen.plusMinutes(1);
                    caughtUp |= matches(seen);
                }
                if (wildcard ? matches(clock) : caughtUp) {
                    runs.add(now);
                }
            }
            return runs;
        }

        private boolean matches(LocalDateTime time) {
            boolean onDay = day.values.contains(time.getDayOfMonth());
            boolean onWeekday = weekday.values.contains(time.getDayOfWeek().getValue() % 7);
            return minute.values.contains(time.getMinute())
                    && hour.values.contains(time.getHour())
                    && ((day.text.equals("*") || weekday.text.equals("*"))
                            ? (onDay && onWeekday)
                            : (onDay || onWeekday));
        }
    }
}
