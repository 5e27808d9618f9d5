package dev.rivetenvoy.client.internal.tunnel;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.http.WebSocket;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An actor's open WebSockets, oldest first. Thread-safe. */
final class OpenSockets {
    private @Nullable Set<WebSocket> sockets;
    private @Nullable Queue<SocketInput> undelivered;

    /** Kept until the set changes, so that a broadcast copies nothing. */
    private volatile @Nullable List<WebSocket> snapshot = List.of();

    synchronized void add(WebSocket socket) {
        if (sockets == null) {
            sockets = new LinkedHashSet<>();
        }
        // Checked under the lock, so that a close on another thread cannot leave the socket listed.
        if (socket.isOpen() && sockets.add(socket)) {
            snapshot = null;
        }
    }

    synchronized void remove(WebSocket socket) {
        if (sockets != null && sockets.remove(socket)) {
            snapshot = null;
        }
    }

    /** Remembers a closed socket whose messages are still queued, so that an abort can give their bytes back. */
    synchronized void awaitDelivery(SocketInput input) {
        if (input.hasMessages()) {
            if (undelivered == null) {
                undelivered = new ArrayDeque<>();
            }
            while (!undelivered.isEmpty() && !undelivered.element().hasMessages()) {
                undelivered.remove();
            }
            undelivered.add(input);
        }
    }

    synchronized void discardUndelivered() {
        if (undelivered != null) {
            undelivered.forEach(SocketInput::discard);
            undelivered = null;
        }
    }

    List<WebSocket> snapshot() {
        List<WebSocket> known = snapshot;
        return known != null ? known : copy();
    }

    private synchronized List<WebSocket> copy() {
        List<WebSocket> copy = List.copyOf(requireNonNull(sockets));
        snapshot = copy;
        return copy;
    }
}
