package dev.rivetenvoy.actors.internal.state;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Five-field cron expressions. */
final class Cron {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly",
            "0 * * * *",
            "@daily",
            "0 0 * * *",
            "@midnight",
            "0 0 * * *",
            "@weekly",
            "0 0 * * 0",
            "@monthly",
            "0 0 1 * *",
            "@yearly",
            "0 0 1 1 *",
            "@annually",
            "0 0 1 1 *");

    private Cron() {}

    /** Returns the first match after a time. */
    static Instant next(String expression, ZoneId zone, Instant after) {
        Optional<ZonedDateTime> match;
        try {
            String fields = NICKNAMES.getOrDefault(expression.strip().toLowerCase(Locale.ROOT), expression.strip());
            match = ExecutionTime.forCron(PARSER.parse(fields))
                    .nextExecution(after.truncatedTo(ChronoUnit.SECONDS).atZone(zone));
        } catch (IllegalArgumentException wrong) {
            throw new IllegalArgumentException(
                    "The cron expression '" + expression + "' must be minute, hour, day, month and weekday: "
                            + wrong.getMessage(),
                    wrong);
        }
        return match.orElseThrow(
                        () -> new IllegalArgumentException("The cron expression '" + expression + "' never matches"))
                .toInstant();
    }
}
