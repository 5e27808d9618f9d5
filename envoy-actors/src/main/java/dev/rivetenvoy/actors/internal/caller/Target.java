package dev.rivetenvoy.actors.internal.caller;

import dev.rivetenvoy.client.spi.EngineHttp;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One actor that is being called: its sockets, and the slots that give its calls their ids. Thread-safe. */
final class Target {
    private static final int SLOT_BYTES = 15;

    final TargetSockets sockets;

    /** Guarded by the {@link Targets}. */
    long lastUsedNanos;

    /** The id of an address that needs resolving. */
    volatile @Nullable String resolvedId;

    /** The id of the actor that a socket or a call in process last reached. */
    volatile @Nullable String lastSeenId;

    /** Set until an HTTP call has been answered. */
    volatile boolean needsHttp;

    private final EngineHttp http;

    /** The last one freed is the first reused, so that the actor stores as few as it can. Guarded by this. */
    private final Deque<String> freeSlots = new ArrayDeque<>(2);

    Target(EngineHttp http, Targets targets) {
        this.http = http;
        this.sockets = new TargetSockets(http, targets, id -> lastSeenId = id);
    }

    synchronized String takeSlot() {
        if (!freeSlots.isEmpty()) {
            return freeSlots.pop();
        }
        byte[] random = new byte[SLOT_BYTES];
        http.resources().random().nextBytes(random);
        return Base64.getUrlEncoder().encodeToString(random);
    }

    synchronized void freeSlot(String slot) {
        freeSlots.push(slot);
    }

    void reroute() {
        needsHttp = true;
        sockets.retire();
    }
}
