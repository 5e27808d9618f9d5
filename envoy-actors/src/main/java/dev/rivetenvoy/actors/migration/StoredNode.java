package dev.rivetenvoy.actors.migration;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stored value, or a part of one, with no Java type. A node whose value is null or missing has no fields and no items, so
 * a migration needs no checks for fields that older values lack.
 */
public interface StoredNode {
    /** Returns the name of this field, the key of this map entry, or the index of this item. */
    String key();

    /** Returns false if the value is null or missing. */
    boolean isPresent();

    /** Returns a field of a record, or an entry of a map. Changes to it change this node. */
    StoredNode field(String name);

    /** Returns the items of a list or set, or the values of a map. Changes to them change this node. */
    List<StoredNode> items();

    /** Renames a field if it is there, and returns this node. It fails if the new name holds a value. */
    StoredNode rename(String from, String to);

    /** Removes a field, and returns what it held. */
    StoredNode remove(String name);

    /** Replaces the value with a Java value or a copy of another node. */
    void set(@Nullable Object value);

    /**
     * Reads the value as a type.
     *
     * @throws IllegalStateException if it is not present, does not fit, or has fields that the type would drop
     */
    <T> T as(Class<T> type);

    /** Replaces the value, if it is present, with what the function makes of it. */
    <A, B> void convert(Class<A> from, Class<B> to, Function<? super A, ? extends B> conversion);
}
