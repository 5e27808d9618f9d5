package dev.rivetenvoy.client.http;

import java.util.Optional;

/** A client's WebSocket. Every method works from any thread. */
public interface WebSocket extends RequestHead {
    /**
     * Checks that a code may be sent in a close.
     *
     * @throws IllegalArgumentException unless it is 1000 to 1003, 1007 to 1014 or 3000 to 4999
     */
    static void checkCloseCode(int code) {
        if (!((code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) || (code >= 3000 && code <= 4999))) {
            throw new IllegalArgumentException(
                    "A WebSocket's close code must be 1000 to 1003, 1007 to 1014 or 3000 to 4999, not " + code);
        }
    }

    /** Returns an id that stays the same through hibernation. */
    String id();

    /**
     * Queues a message behind those sent before. It waits only while this socket's queue for the engine is full, and
     * past a deadline closes the socket with 1013. On a closed socket it does nothing, so that one leaver cannot break a
     * broadcast: {@code onClose} reports the end.
     *
     * @throws IllegalArgumentException if the message is larger than the engine takes
     */
    void send(WebSocketMessage message);

    /** Sends text. See {@link #send(WebSocketMessage)}. */
    default void send(String text) {
        send(WebSocketMessage.ofText(text));
    }

    /** Sends a copy of the bytes. See {@link #send(WebSocketMessage)}. */
    default void send(byte[] bytes) {
        send(WebSocketMessage.ofBytes(bytes.clone()));
    }

    /**
     * Closes the socket, behind its queued messages. The reason is cut to 123 bytes.
     *
     * @throws IllegalArgumentException unless the code is 1000 to 1003, 1007 to 1014 or 3000 to 4999
     */
    void close(int code, String reason);

    /** Returns false once either side has closed the socket. */
    boolean isOpen();

    /**
     * Asks that the socket stay open while the actor sleeps or moves. Call it in {@code onWebSocket}, before any send.
     * Returns false if the engine cannot do that, as engine 3 cannot: the socket is then an ordinary one.
     *
     * @throws IllegalStateException if the socket was already accepted
     */
    boolean hibernate();

    /** Returns whether the socket outlives sleep. */
    boolean hibernates();

    /** Attaches a value. On a socket that hibernates it is saved as JSON before this returns, and must fit in 64 KiB. */
    void attach(Object value);

    /** Returns the attached value. */
    <T> Optional<T> attachment(Class<T> type);
}
