package dev.rivetenvoy.harness.probe;

import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.workflows.StepOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One stage of a job's plan. Which fields it has depends on its kind. */
record Stage(
        String kind,
        String name,
        Optional<Integer> count,
        Optional<Long> ms,
        Optional<List<List<Stage>>> branches,
        Optional<Integer> attempts,
        Optional<Long> backoffMs,
        Optional<Long> timeoutMs,
        Optional<Boolean> undo) {
    StepOptions options() {
        return StepOptions.DEFAULT
                .withRetry(RetryPolicy.ofAttempts(attempts.orElse(1))
                        .withBackoff(Duration.ofMillis(backoffMs.orElse(100L)), Duration.ofDays(1)))
                .withTimeout(Duration.ofMillis(timeoutMs.orElse(60_000L)));
    }
}
