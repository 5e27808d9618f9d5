package dev.rivetenvoy.actors.internal.store;

import dev.rivetenvoy.client.storage.KvRange;

/** The keys from {@code start} up to, but without, {@code end}. */
public record KeyRange(StoreKey start, StoreKey end) {
    public static KeyRange under(StoreKey prefix) {
        return new KeyRange(prefix, prefix.beyond());
    }

    public boolean contains(StoreKey key) {
        return start.compareTo(key) <= 0 && key.compareTo(end) < 0;
    }

    public boolean isEmpty() {
        return start.compareTo(end) >= 0;
    }

    /** Returns the part that a reader going in this direction has left once it has passed the key. */
    KeyRange after(StoreKey key, boolean reversed) {
        return reversed ? new KeyRange(start, key) : new KeyRange(key.with((byte) 0), end);
    }

    /** Returns the part that a reader going in this direction covers before it comes to {@code rest}. */
    KeyRange before(KeyRange rest, boolean reversed) {
        return reversed ? new KeyRange(rest.end, end) : new KeyRange(start, rest.start);
    }

    KvRange toKv() {
        return KvRange.between(start.bytes, end.bytes);
    }
}
