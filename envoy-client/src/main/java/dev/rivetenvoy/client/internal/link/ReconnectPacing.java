package dev.rivetenvoy.client.internal.link;

import dev.rivetenvoy.client.spi.Backoff;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;

/** How long to wait before the next attempt. Failures and refusals count apart, and neither resets the other. */
final class ReconnectPacing {
    private static final Backoff WITH_ACTORS = Backoff.ofMillis(100, 2000);
    private static final Backoff WITHOUT_ACTORS = Backoff.ofMillis(100, 10_000);
    private static final Backoff WHILE_ENGINE_BOOTS = Backoff.ofMillis(100, 1000);

    /** A refusal after the host was once accepted needs an operator, so asking often would not help. */
    private static final Backoff UNTIL_OPERATOR_ACTS = Backoff.ofMillis(30_000, 30_000);

    private static final int MAX_PROMPT_RETRIES = 5;

    /** The engine refuses a new socket that comes sooner than this, because it is still closing the old one. */
    private static final long PROMPT_MS = 8;

    /** An engine that is booting can refuse a host for this long, and then accept it. */
    private static final long BOOT_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final RandomGenerator random;
    private int failures;
    private int promptRetries;
    private int refusals;
    private long firstRefusalNanos;

    ReconnectPacing(RandomGenerator random) {
        this.random = random;
    }

    /**
     * The engine holds an actor's requests while its host's socket is gone. So a session that had actors is replaced at
     * once, as long as sessions do not keep failing.
     */
    long afterSessionMs(boolean liveActors) {
        return liveActors && promptRetries++ < MAX_PROMPT_RETRIES ? PROMPT_MS : afterFailureMs(liveActors);
    }

    long afterFailureMs(boolean liveActors) {
        return (liveActors ? WITH_ACTORS : WITHOUT_ACTORS)
                .delay(failures++, random)
                .toMillis();
    }

    /** Returns -1 once the refusal is final. */
    long afterRefusalMs(boolean everAccepted, long nowNanos) {
        if (everAccepted) {
            return UNTIL_OPERATOR_ACTS.delay(0, random).toMillis();
        }
        if (refusals == 0) {
            firstRefusalNanos = nowNanos;
        }
        return nowNanos - firstRefusalNanos >= BOOT_NANOS
                ? -1
                : WHILE_ENGINE_BOOTS.delay(refusals++, random).toMillis();
    }

    void sessionLasted() {
        failures = 0;
        promptRetries = 0;
    }
}
