package dev.rivetenvoy.actors.internal.store;

import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The net KV writes of one or more turns: ranges to delete first, and then keys to put or delete. Not thread-safe. */
public final class WriteSet {
    /** No encoded write is longer. */
    static final int MAX_ENCODED_WRITE = Kv.MAX_VALUE_BYTES + 8192;

    private static final int PUT = 0;
    private static final int DELETE = 1;
    private static final int DELETE_RANGE = 2;
    private static final int ABANDON_RANGE = 3;

    final List<KeyRange> deletedRanges = new ArrayList<>(0);

    /** Null for a key to delete. */
    final Map<StoreKey, byte @Nullable []> values = new LinkedHashMap<>(4);

    /** Ranges that nothing refers to once these writes are in storage. Deleting them only frees space. */
    private final Map<StoreKey, KeyRange> abandonedByStart = new LinkedHashMap<>(0);

    long lastTransaction;
    long bytes;

    public WriteSet(long transaction) {
        lastTransaction = transaction;
    }

    public boolean isEmpty() {
        return values.isEmpty() && deletedRanges.isEmpty() && abandonedByStart.isEmpty();
    }

    public void deleteRange(KeyRange range) {
        values.keySet().removeIf(range::contains);
        deletedRanges.add(range);
    }

    /** Abandons a range of the library's own keys, and the further pieces of their values. */
    public void abandon(KeyRange range) {
        abandonExactly(range);
        abandonExactly(Layout.piecesOf(range));
    }

    /** Each clear of a collection abandons a longer range with the same start, and deleting the longest is enough. */
    void abandonExactly(KeyRange range) {
        abandonedByStart.merge(range.start(), range, (old, added) -> added.contains(old.end()) ? added : old);
    }

    Collection<KeyRange> abandoned() {
        return abandonedByStart.values();
    }

    void put(StoreKey key, byte @Nullable [] value) {
        byte[] replaced = values.put(key, value);
        bytes += (value == null ? 0 : value.length) + (replaced == null ? key.bytes.length : -replaced.length);
    }

    /** Adds writes that came later. */
    void addAll(WriteSet later) {
        later.deletedRanges.forEach(this::deleteRange);
        later.values.forEach(this::put);
        later.abandoned().forEach(this::abandonExactly);
        lastTransaction = Math.max(lastTransaction, later.lastTransaction);
    }

    Set<StoreKey> keys() {
        return values.keySet();
    }

    /** Encodes the writes in order, calling {@code afterEach} wherever the output may be cut. */
    void encode(BareWriter out, Runnable afterEach) {
        deletedRanges.forEach(range -> encode(out, DELETE_RANGE, range, afterEach));
        values.forEach((key, value) -> {
            out.tag(value == null ? DELETE : PUT).data(key.bytes);
            if (value != null) {
                out.data(value);
            }
            afterEach.run();
        });
        abandoned().forEach(range -> encode(out, ABANDON_RANGE, range, afterEach));
    }

    /** Adds the next write that {@link #encode} gave. */
    void decodeNext(BareReader in) {
        int tag = in.tag("a stored write", 4);
        StoreKey key = new StoreKey(in.data());
        switch (tag) {
            case PUT -> put(key, in.data());
            case DELETE -> put(key, null);
            case DELETE_RANGE -> deleteRange(new KeyRange(key, new StoreKey(in.data())));
            default -> abandonExactly(new KeyRange(key, new StoreKey(in.data())));
        }
    }

    private static void encode(BareWriter out, int tag, KeyRange range, Runnable afterEach) {
        out.tag(tag).data(range.start().bytes).data(range.end().bytes);
        afterEach.run();
    }
}
