package dev.rivetenvoy.client.status;

import java.time.Instant;
import java.util.Optional;

/**
 * A snapshot of the connection to the engine.
 *
 * @param phase what the connection is doing
 * @param attempts attempts since the last session was accepted, the current one included
 * @param sessions how many sessions the engine has accepted
 * @param lastFailure why the last attempt or session ended
 * @param nextRetry when the next attempt begins, while waiting for one
 */
public record ConnectionState(
        Phase phase, int attempts, long sessions, Optional<String> lastFailure, Optional<Instant> nextRetry) {
    /** The steps of an attempt to connect, and the states around it. */
    public enum Phase {
        /** Asking the application for a token. */
        TOKEN,
        /** Resolving the engine's name. */
        DNS,
        /** Opening the TCP connection, through the proxy if there is one. */
        TCP,
        /** In the TLS handshake. */
        TLS,
        /** Waiting for the WebSocket upgrade. */
        UPGRADE,
        /** Waiting for the engine to accept this host. */
        INIT,
        /** Creating the pool. */
        POOL,
        /** In a session. */
        OPEN,
        /** Waiting to try again. */
        WAITING,
        /** Closed for good. */
        CLOSED
    }
}
