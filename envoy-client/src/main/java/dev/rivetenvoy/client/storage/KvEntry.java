package dev.rivetenvoy.client.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key and its value. The arrays are not copied: do not change them. */
public final class KvEntry {
    private final byte[] key;
    private final byte[] value;

    private KvEntry(byte[] key, byte[] value) {
        this.key = requireNonNull(key, "key");
        this.value = requireNonNull(value, "value");
    }

    /** Returns an entry of bytes. */
    public static KvEntry of(byte[] key, byte[] value) {
        return new KvEntry(key, value);
    }

    /** Returns an entry with a UTF-8 key. */
    public static KvEntry of(String key, byte[] value) {
        return new KvEntry(key.getBytes(UTF_8), value);
    }

    /** Returns an entry of UTF-8 text. */
    public static KvEntry of(String key, String value) {
        return of(key, value.getBytes(UTF_8));
    }

    /** Returns the key. */
    public byte[] key() {
        return key;
    }

    /** Returns the value. */
    public byte[] value() {
        return value;
    }

    /** Returns the key as UTF-8 text. */
    public String keyString() {
        return new String(key, UTF_8);
    }

    /** Returns the value as UTF-8 text. */
    public String valueString() {
        return new String(value, UTF_8);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KvEntry entry && Arrays.equals(key, entry.key) && Arrays.equals(value, entry.value);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(key) + Arrays.hashCode(value);
    }

    @Override
    public String toString() {
        return "KvEntry[" + key.length + "-byte key, " + value.length + "-byte value]";
    }
}
