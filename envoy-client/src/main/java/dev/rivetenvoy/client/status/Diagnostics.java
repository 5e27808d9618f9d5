package dev.rivetenvoy.client.status;

/**
 * A snapshot of a client.
 *
 * @param status its status
 * @param connection the connection to the engine
 * @param actors actors that run here
 * @param requests HTTP requests admitted and not yet answered to the last byte
 * @param sockets open WebSockets
 * @param storageCalls storage calls that are queued or unanswered
 * @param retainedEvents events that the engine has not yet confirmed
 * @param rememberedGenerations starts of actors, running or finished, whose commands would be recognised if replayed
 * @param queuedMailboxes actors and tasks that are waiting for a thread
 * @param threads threads that are running actor code or are blocked in it
 * @param inboundBytes bytes from clients that no handler has read
 * @param outboundBytes bytes for clients that are waiting for the link
 */
public record Diagnostics(
        Status status,
        ConnectionState connection,
        int actors,
        int requests,
        int sockets,
        int storageCalls,
        int retainedEvents,
        int rememberedGenerations,
        int queuedMailboxes,
        int threads,
        long inboundBytes,
        long outboundBytes) {}
