package dev.rivetenvoy.client.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.UncheckedIOException;

/**
 * An HTTP request. A body that declares at most 64 KiB has arrived before the handler runs. Waiting for any other gives
 * up the turn. The body can be read until the response has ended, and one that was cut short throws.
 */
public interface Request extends RequestHead {
    /** Returns the method, such as {@code GET}. */
    String method();

    /** Returns the body as a stream, of any size. Its {@code transferTo} flushes whenever it has to wait for the client. */
    InputStream body();

    /**
     * Returns the whole body. It may be called again.
     *
     * @throws BadRequestException if the body is over the limit for buffered bodies
     * @throws UncheckedIOException if it was cut short
     */
    byte[] bytes();

    /** Returns the whole body as UTF-8 text. See {@link #bytes()}. */
    default String text() {
        return new String(bytes(), UTF_8);
    }

    /**
     * Returns the whole body, read as JSON.
     *
     * @throws BadRequestException if it is not JSON of that type
     */
    <T> T json(Class<T> type);

    /** Returns true if the request ended before its response did: the client left, or the actor was cut off. */
    boolean isCancelled();

    /** Runs the listener, with no turn, when the request is cancelled, or soon if it already is. */
    void onCancel(Runnable listener);
}
