package dev.rivetenvoy.actors.spi;

import org.jspecify.annotations.Nullable;

/** Reads and writes trees, which are plain maps, lists and scalars. Bad input is an {@code EnvoyException}. Thread-safe. */
public interface TreeFormats {
    /** Returns the tree of a value that an action could return. The application's mapper settings do not apply. */
    @Nullable
    Object toTree(@Nullable Object value);

    /** Reads plain JSON. */
    @Nullable
    Object readJson(byte[] json);

    /** Writes plain JSON, with every digit of a large integer. */
    byte[] writeJson(@Nullable Object tree);

    /** Reads the official client's CBOR. */
    @Nullable
    Object readCbor(byte[] cbor);

    /** Writes the official client's CBOR. */
    byte[] writeCbor(@Nullable Object tree);
}
