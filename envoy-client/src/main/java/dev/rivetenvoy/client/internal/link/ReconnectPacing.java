package dev.rivetenvoy.client.internal.link;

import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;

/** How long to wait before the next attempt. Failures and refusals count apart, and neither resets the other. */
final class ReconnectPacing {
    private static final long FIRST_MS = 100;
    private static final long MAX_WITH_ACTORS_MS = 2000;
    private static final long MAX_MS = 10_000;
    private static final long SETUP_MS = 10_000;
    private static final long MAX_BOOT_MS = 1000;
    private static final int MAX_PROMPT_RETRIES = 5;

    /** Any sooner, and the engine refuses the new socket because it is still closing the old. */
    private static final long PROMPT_MS = 8;

    /** An engine that is booting refuses for a moment what it will accept. */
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
        return jittered(failures++, liveActors ? MAX_WITH_ACTORS_MS : MAX_MS);
    }

    /** Returns -1 once the refusal is final. */
    long afterRefusalMs(boolean everAccepted, long nowNanos) {
        if (everAccepted) {
            return SETUP_MS + random.nextLong(2 * SETUP_MS);
        }
        if (refusals == 0) {
            firstRefusalNanos = nowNanos;
        }
        return nowNanos - firstRefusalNanos >= BOOT_NANOS ? -1 : jittered(refusals++, MAX_BOOT_MS);
    }

    void sessionLasted() {
        failures = 0;
        promptRetries = 0;
    }

    private long jittered(int doublings, long maxMs) {
        long full = Math.min(maxMs, FIRST_MS << Math.min(doublings, 10));
        return full / 2 + random.nextLong(full / 2 + 1);
    }
}
