package dev.rivetenvoy.client.internal.kv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.client.internal.engine.EngineLimits;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A range of the actor's keys, named by a prefix. The prefixes are a stored format: {@code 04} for the default space,
 * {@code 80 NAME FF} for a named one (UTF-8 has no {@code FF}), and {@code 81} for the library's own records.
 */
public final class KeySpace {
    public static final KeySpace DEFAULT = new KeySpace(new byte[] {0x04});
    public static final KeySpace RECORDS = new KeySpace(new byte[] {(byte) 0x81});

    private static final int MAX_NAME_BYTES = 255;

    private final byte[] prefix;

    private KeySpace(byte[] prefix) {
        this.prefix = prefix;
    }

    static KeySpace named(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        if (bytes.length == 0 || bytes.length > MAX_NAME_BYTES) {
            throw new IllegalArgumentException(
                    "A KV space's name must have 1 to " + MAX_NAME_BYTES + " bytes, not " + bytes.length);
        }
        return new KeySpace(ByteBuffer.allocate(bytes.length + 2)
                .put((byte) 0x80)
                .put(bytes)
                .put((byte) 0xFF)
                .array());
    }

    /** Returns the key as it is stored, or throws if it is too long. */
    byte[] stored(byte[] key) {
        return stored(key, EngineLimits.MAX_KV_KEY_BYTES);
    }

    byte[] userKey(byte[] stored) {
        return Arrays.copyOfRange(stored, prefix.length, stored.length);
    }

    /** The bound just after the longest key ends in a zero byte, so bounds may be two longer than keys. */
    byte[] start(KvRange range) {
        return stored(range.start(), EngineLimits.MAX_KV_KEY_BYTES + 2);
    }

    byte[] end(KvRange range) {
        return range.end()
                .map(end -> stored(end, EngineLimits.MAX_KV_KEY_BYTES + 2))
                .orElseGet(() -> KvRange.prefix(prefix).end().orElseThrow());
    }

    private byte[] stored(byte[] key, int limit) {
        byte[] stored = Arrays.copyOf(prefix, prefix.length + key.length);
        System.arraycopy(key, 0, stored, prefix.length, key.length);
        if (stored.length > limit / 2) {
            int size = stored.length;
            for (byte b : stored) {
                size += b == 0 ? 1 : 0;
            }
            if (size > limit) {
                throw tooLarge(
                        "A KV key",
                        size - prefix.length,
                        EngineLimits.MAX_KV_KEY_BYTES - prefix.length,
                        "bytes (a zero byte counts twice)");
            }
        }
        return stored;
    }

    static StorageException tooLarge(String what, long size, long limit, String unit) {
        return new StorageException(
                Outcome.NEVER_SENT,
                ErrorCodes.STORAGE_TOO_LARGE,
                what + " is too large: it has " + size + " " + unit + ", and the limit is " + limit
                        + "; nothing was sent");
    }
}
