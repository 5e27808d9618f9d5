package dev.rivetenvoy.client.http;

import java.io.OutputStream;

/** Writes a streamed body. It runs beside the actor, with no turn, and is interrupted if the client leaves. */
@FunctionalInterface
public interface BodyWriter {
    /**
     * Writes the body, which ends when this returns.
     *
     * @param out blocks while the client is not reading, and sends at each {@code flush}
     * @throws Exception to break the response, so that the client sees it was cut short
     */
    void write(OutputStream out) throws Exception;
}
