package dev.rivetenvoy.actors.spi;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A space of keys whose changes are part of the running turn's transaction. Arrays are not copied. Used in a turn. */
public interface TurnKeys {
    /** Returns the key's value. */
    Optional<byte[]> get(byte[] key);

    /** Sets the key's value, of up to 31 MiB. */
    void put(byte[] key, byte[] value);

    /** Removes the key. */
    void delete(byte[] key);

    /** Puts a value, or deletes it if it is null, without reading the key. That must be absent, or hold less than 64 KiB. */
    void overwrite(byte[] key, byte @Nullable [] value);

    /** Returns the values of the keys with this prefix, in order. They are read a page at a time as the stream is consumed. */
    Stream<byte[]> scan(byte[] prefix);

    /** Like {@link #scan}, for the keys after one that has the prefix. */
    Stream<byte[]> scanAfter(byte[] prefix, byte[] key);

    /** Frees the keys with this prefix after the turn's save. They must never be used again. */
    void abandon(byte[] prefix);

    /** Returns the one short value that every start reads anyway. */
    Optional<byte[]> summary();

    /** Sets the {@link #summary}. */
    void putSummary(byte[] value);
}
