package dev.rivetenvoy.client.spi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries HTTP requests and WebSockets to one engine's API and gateway. It knows nothing of tokens, deadlines or
 * retries, so a test can replace it and keep all of those.
 *
 * <p>Every method is thread-safe and returns at once. Callbacks may come on any thread, but never from inside one of these
 * methods, and must not block. Those of one socket come one at a time, in order.
 */
public interface EngineTransport extends AutoCloseable {
    /** The largest response body or socket message that is accepted. */
    int MAX_ANSWER_BYTES = 64 << 20;

    /**
     * An HTTP request.
     *
     * @param method such as {@code POST}
     * @param target the percent-encoded path and query, without the endpoint's own path, such as {@code /actors?name=a}
     * @param headers by their names in lower case
     * @param body empty if there is none
     */
    @SuppressWarnings("ArrayRecordComponent") // A copy would cost more than the call.
    record Request(String method, String target, Map<String, String> headers, byte[] body) {
        @Override
        public String toString() {
            // The headers hold the token.
            return method + " " + target;
        }
    }

    /**
     * A whole HTTP response.
     *
     * @param status such as 200
     * @param headers by their names in lower case
     * @param body empty if there is none
     */
    @SuppressWarnings("ArrayRecordComponent") // A copy would cost more than the call.
    record Response(int status, Map<String, String> headers, byte[] body) {}

    /** Why no response came. */
    enum Failure {
        /** No connection could be made, so nothing was sent. */
        UNREACHABLE,
        /** The TLS handshake failed, so nothing was sent. */
        TLS,
        /** The connection ended after the request may have left. */
        LOST,
        /** The answer was malformed, or larger than {@link #MAX_ANSWER_BYTES}. */
        UNREADABLE
    }

    /** Hears how one request ended. Exactly one method is called, once, unless the request is aborted first. */
    interface ResponseListener {
        /** The response has come whole, whatever its status. */
        void responded(Response response);

        /** No response will come. */
        void failed(Failure failure, @Nullable Throwable cause);
    }

    /** A request in progress. */
    interface Exchange {
        /** Gives up on the response. Returns false if the request has not been sent, and now never will be. */
        boolean abort();
    }

    /** Hears from one WebSocket. */
    interface SocketListener {
        /** A whole message has come. Text comes as its UTF-8 bytes. */
        void received(byte[] message);

        /**
         * The socket has ended, other than by {@link Socket#close}. Called at most once, and last.
         *
         * @param reason the other side's, which begins with a {@code group.code} if it gave one; or else {@code
         *     client.unreachable}, {@code client.tls}, {@code client.connection_lost} or {@code client.invalid_answer}
         */
        void closed(String reason);
    }

    /** A WebSocket. The transport itself finds out when its link is dead, and reports that as a close. */
    interface Socket {
        /** Sends a binary message behind the earlier ones. Call it only after a message has been received. */
        void send(byte[] message);

        /** Closes the socket behind what was sent, or gives up opening it. */
        void close();
    }

    /** Sends a request once. */
    Exchange send(Request request, ResponseListener listener);

    /** Opens a WebSocket. The subprotocols are in the header {@code sec-websocket-protocol}. */
    Socket connect(String target, Map<String, String> headers, SocketListener listener);

    /** Ends every request and socket, and releases all threads and descriptors. Listeners may hear nothing of it. */
    @Override
    void close();
}
