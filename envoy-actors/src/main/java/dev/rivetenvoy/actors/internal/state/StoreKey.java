package dev.rivetenvoy.actors.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.client.storage.KvRange;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key of the store. The first byte says what it holds. */
final class StoreKey implements Comparable<StoreKey> {
    /** The format's version. */
    static final StoreKey FORMAT = of(0x01).with((byte) 1);

    /** Present from the moment a large save is committed until it has been applied. */
    static final StoreKey REDO_COUNT = of(0x01).with((byte) 2);

    /** The last id that a schedule was given. */
    static final StoreKey LAST_SCHEDULE = of(0x01).with((byte) 3);

    /** Present once {@code onCreate} has returned. */
    static final StoreKey CREATED = of(0x01).with((byte) 4);

    /** A value, or the header of a list or map. These and the keys before them are read at each start. */
    static final StoreKey FIELDS = of(0x02);

    static final StoreKey ITEMS = of(0x03);
    static final StoreKey SCHEDULES_BY_TIME = of(0x04);
    static final StoreKey SCHEDULES_BY_ID = of(0x05);

    /** The rest of a value that is too long for one KV value. */
    static final StoreKey PIECES = of(0x06);

    static final StoreKey REDO = of(0x07);

    /** Ends text inside a key. UTF-8 has no such byte. */
    static final byte END = (byte) 0xFF;

    final byte[] bytes;

    StoreKey(byte[] bytes) {
        this.bytes = bytes;
    }

    StoreKey with(byte... more) {
        byte[] joined = Arrays.copyOf(bytes, bytes.length + more.length);
        System.arraycopy(more, 0, joined, bytes.length, more.length);
        return new StoreKey(joined);
    }

    StoreKey withText(String text) {
        return with(text.getBytes(UTF_8));
    }

    /** Appends a number so that negative ones sort first. */
    StoreKey withNumber(long number) {
        return with(
                ByteBuffer.allocate(Long.BYTES).putLong(number ^ Long.MIN_VALUE).array());
    }

    StoreKey piece(int number) {
        return PIECES.with(bytes).with(END).withNumber(number);
    }

    /** Returns a key above all that begin with this one and go on with text or a number. */
    StoreKey beyond() {
        return new StoreKey(KvRange.prefix(bytes).end().orElseThrow());
    }

    String textAfter(StoreKey prefix) {
        return new String(bytes, prefix.bytes.length, bytes.length - prefix.bytes.length, UTF_8);
    }

    boolean isReadAtStart() {
        return bytes[0] < ITEMS.bytes[0];
    }

    /** Throws unless the text survives UTF-8 and is short enough. */
    static String checked(String what, String text, int maxBytes) {
        byte[] encoded = text.getBytes(UTF_8);
        if (encoded.length > maxBytes || !new String(encoded, UTF_8).equals(text)) {
            throw new IllegalArgumentException(
                    what + " must be valid Unicode of at most " + maxBytes + " bytes, but has " + encoded.length);
        }
        return text;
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
        return Arrays.hashCode(bytes);
    }

    private static StoreKey of(int kind) {
        return new StoreKey(new byte[] {(byte) kind});
    }
}
