package dev.rivetenvoy.actors;

import java.util.Map;
import java.util.stream.Stream;

/**
 * A durable map from text to immutable values, none of them null, in the order of the keys' UTF-8 bytes. A key has at most
 * 768 bytes. Entries are read as they are needed. Use it in a turn.
 *
 * @param <V> the type of its values
 */
public interface StateMap<V> extends Map<String, V> {
    /** Returns the entries whose keys begin with the prefix, read a page at a time as the stream is consumed. */
    Stream<Map.Entry<String, V>> withPrefix(String prefix);
}
