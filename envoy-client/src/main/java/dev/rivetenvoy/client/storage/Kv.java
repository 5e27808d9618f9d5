package dev.rivetenvoy.client.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One space of an actor's key-value store. Calls block, keep the turn, and work from any thread. A write is durable when
 * it returns. Every failure is a {@link StorageException}, which says whether the call took effect. Text is UTF-8.
 */
public interface Kv {
    /** The longest key in the default space. A zero byte counts twice, and a named space takes its name's length plus one off. */
    int MAX_KEY_BYTES = 2043;

    /** The longest value. */
    int MAX_VALUE_BYTES = 131_072;

    /** The most entries in one put. */
    int MAX_PUT_ENTRIES = 128;

    /** The most bytes in one put: keys with their space's prefix, values, and two more for each entry. */
    int MAX_PUT_BYTES = 999_424;

    /** Returns the key's value. */
    Optional<byte[]> get(byte[] key);

    /** Returns the key's value. */
    default Optional<byte[]> get(String key) {
        return get(key.getBytes(UTF_8));
    }

    /** Returns the key's value as text. */
    default Optional<String> getString(String key) {
        return get(key).map(value -> new String(value, UTF_8));
    }

    /** Returns a value for each of any number of keys, in their order. */
    List<Optional<byte[]>> getAll(List<byte[]> keys);

    /** Stores a value. */
    default void put(byte[] key, byte[] value) {
        putAll(List.of(KvEntry.of(key, value)));
    }

    /** Stores a value. */
    default void put(String key, byte[] value) {
        putAll(List.of(KvEntry.of(key, value)));
    }

    /** Stores text. */
    default void put(String key, String value) {
        putAll(List.of(KvEntry.of(key, value)));
    }

    /** Stores all the entries or none. A batch over the limits is refused, never split. */
    void putAll(List<KvEntry> entries);

    /** Removes a key, if it is there. */
    default void delete(byte[] key) {
        deleteAll(List.of(key));
    }

    /** Removes a key, if it is there. */
    default void delete(String key) {
        delete(key.getBytes(UTF_8));
    }

    /** Removes any number of keys. Up to 128 go atomically. */
    void deleteAll(List<byte[]> keys);

    /** Removes every key in the range. */
    void deleteRange(KvRange range);

    /** Removes every key of this space, and no other. */
    default void clear() {
        deleteRange(KvRange.all());
    }

    /** Returns the first {@code limit} entries of the range. A long page takes several reads, so it is no snapshot. */
    KvPage page(KvRange range, int limit);

    /** Returns every entry of the range. For more than memory should hold, use {@link #scan}. */
    default List<KvEntry> list(KvRange range) {
        return page(range, Integer.MAX_VALUE).entries();
    }

    /** Returns the entries of the range, read a page at a time as the stream is consumed. */
    default Stream<KvEntry> scan(KvRange range) {
        int size = 512;
        // Stream.iterate computes an element only when it is asked for one.
        return Stream.<Optional<KvPage>>iterate(
                        Optional.of(page(range, size)),
                        Optional::isPresent,
                        last -> last.flatMap(KvPage::rest).map(rest -> page(rest, size)))
                .flatMap(page -> page.orElseThrow().entries().stream());
    }

    /**
     * Returns a space whose keys are apart from every other's. Spaces do not nest: a name means the same space from any
     * handle. Names that begin with {@code rivetenvoy.} belong to this library's modules.
     *
     * @throws IllegalArgumentException unless the name has 1 to 255 bytes
     */
    Kv space(String name);

    /** Returns the same space, with calls that do not block. */
    AsyncKv async();
}
