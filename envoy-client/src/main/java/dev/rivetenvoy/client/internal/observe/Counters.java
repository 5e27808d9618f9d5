package dev.rivetenvoy.client.internal.observe;

import java.util.concurrent.atomic.AtomicLongArray;

/** Counts what a host drops, fences and refuses. Thread-safe. */
public final class Counters {
    /** The first word names the meter, and the rest is its reason. */
    public enum Kind {
        REFUSED_ACTOR_OVERLOADED,
        REFUSED_HOST_OVERLOADED,
        REFUSED_NOT_HERE,
        REFUSED_STORAGE_QUEUE_FULL,
        DROPPED_REPLAYED_COMMAND,
        DROPPED_STRAY_REPLY,
        DROPPED_STRAY_TUNNEL_MESSAGE,
        DROPPED_CANCELLED_REQUEST,
        DROPPED_BROKEN_TUNNEL,
        DROPPED_SLOW_SOCKET,
        DROPPED_CUT_OFF_REQUEST,
        FENCED_LOST_LEASE,
        FENCED_ABORTED_ACTOR,
        FENCED_STALE_STORAGE_CALL
    }

    private final AtomicLongArray counts = new AtomicLongArray(Kind.values().length);

    public void count(Kind kind) {
        counts.incrementAndGet(kind.ordinal());
    }

    public long get(Kind kind) {
        return counts.get(kind.ordinal());
    }
}
