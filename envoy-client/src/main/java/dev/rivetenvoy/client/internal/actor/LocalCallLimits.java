package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.internal.turn.Dispatcher;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.NotAdmittedException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The host-wide conditions for a call that does not go through the engine. Thread-safe. */
public final class LocalCallLimits {
    private final int maxPerActor;
    private final int maxPerHost;
    private final Dispatcher dispatcher;
    private final Counters counters;
    private final BooleanSupplier lease;
    private final AtomicInteger open = new AtomicInteger();

    public LocalCallLimits(EnvoyConfig config, Dispatcher dispatcher, Counters counters, BooleanSupplier lease) {
        this.maxPerActor = config.maxRequestsPerActor();
        this.maxPerHost = config.maxRequests();
        this.dispatcher = dispatcher;
        this.counters = counters;
        this.lease = lease;
    }

    boolean holdsLease() {
        return lease.getAsBoolean();
    }

    /** Takes a place for one more call to an actor with this many open. Returns null, or else the refusal. */
    @Nullable
    NotAdmittedException tryAcquire(int openOnActor) {
        if (openOnActor >= maxPerActor) {
            counters.count(Counters.Kind.REFUSED_ACTOR_OVERLOADED);
            return new NotAdmittedException(
                    ErrorCodes.ENVOY_ACTOR_OVERLOADED, "The actor has " + maxPerActor + " calls open");
        }
        if (open.incrementAndGet() > maxPerHost || dispatcher.isSaturated()) {
            release();
            counters.count(Counters.Kind.REFUSED_HOST_OVERLOADED);
            return new NotAdmittedException(ErrorCodes.ENVOY_HOST_OVERLOADED, "The host has no room for the call");
        }
        return null;
    }

    void release() {
        open.decrementAndGet();
    }
}
