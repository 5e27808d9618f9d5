package dev.rivetenvoy.client;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns values into JSON and back, for request and response bodies and socket attachments. Must be thread-safe. */
public interface JsonCodec {
    /** Returns the value as UTF-8 JSON. */
    byte[] write(@Nullable Object value) throws IOException;

    /** Reads UTF-8 JSON as the given type. */
    <T> @Nullable T read(byte[] json, Class<T> type) throws IOException;
}
