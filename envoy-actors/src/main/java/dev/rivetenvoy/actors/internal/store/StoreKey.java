package dev.rivetenvoy.actors.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.client.storage.KvRange;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key as the engine stores it, with the prefix of its KV space. Immutable. */
public final class StoreKey implements Comparable<StoreKey> {
    /** Ends text inside a key. UTF-8 has no such byte. */
    private static final byte END_OF_TEXT = (byte) 0xFF;

    final byte[] bytes;
    private int hash;

    /** The array is not copied. */
    public StoreKey(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns whether the text survives UTF-8 and is short enough to be part of a key. */
    public static boolean canHold(String text, int maxBytes) {
        if (text.length() > maxBytes) {
            return false;
        }
        byte[] encoded = text.getBytes(UTF_8);
        return encoded.length <= maxBytes && new String(encoded, UTF_8).equals(text);
    }

    /** Returns the text, or throws if a key {@linkplain #canHold cannot hold} it. */
    public static String checked(String what, String text, int maxBytes) {
        if (!canHold(text, maxBytes)) {
            throw new IllegalArgumentException(what + " must be valid Unicode of at most " + maxBytes
                    + " bytes, but has " + text.getBytes(UTF_8).length);
        }
        return text;
    }

    /** Returns the bytes, which must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    public StoreKey with(byte... more) {
        byte[] joined = Arrays.copyOf(bytes, bytes.length + more.length);
        System.arraycopy(more, 0, joined, bytes.length, more.length);
        return new StoreKey(joined);
    }

    public StoreKey withText(String text) {
        return with(text.getBytes(UTF_8));
    }

    /** Ends the text that came last, so that more can follow it. */
    public StoreKey endText() {
        return with(END_OF_TEXT);
    }

    /** Appends a number so that negative ones sort first. */
    public StoreKey withNumber(long number) {
        byte[] joined = Arrays.copyOf(bytes, bytes.length + Long.BYTES);
        ByteBuffer.wrap(joined).putLong(bytes.length, number ^ Long.MIN_VALUE);
        return new StoreKey(joined);
    }

    /** Returns the lowest key above all that begin with this one. */
    public StoreKey beyond() {
        return new StoreKey(KvRange.prefix(bytes).end().orElseThrow());
    }

    /** Returns the text that the key ends with, after a prefix of this many bytes. */
    public String textAfter(int offset) {
        return new String(bytes, offset, bytes.length - offset, UTF_8);
    }

    boolean startsWith(StoreKey prefix) {
        int length = prefix.bytes.length;
        return bytes.length >= length && Arrays.equals(bytes, 0, length, prefix.bytes, 0, length);
    }

    @Override
    public int compareTo(StoreKey other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoreKey key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            // Arrays.hashCode multiplies by 31, under which consecutive numbers collide eight at a time.
            int mixed = 0;
            for (byte b : bytes) {
                mixed = mixed * 0x01000193 + b;
            }
            hash = mixed;
        }
        return hash;
    }
}
