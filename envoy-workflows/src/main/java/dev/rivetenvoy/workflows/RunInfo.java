package dev.rivetenvoy.workflows;

import java.time.Instant;
import java.util.Optional;

/**
 * A summary of one run.
 *
 * @param workflow the workflow's name
 * @param id the run's id
 * @param status how it stands
 * @param startedAt when it was started
 * @param endedAt when it ended
 * @param error why it is paused or has failed; it may quote an exception, so it is for operators and not for clients
 */
public record RunInfo(
        String workflow,
        String id,
        RunStatus status,
        Instant startedAt,
        Optional<Instant> endedAt,
        Optional<String> error) {}
