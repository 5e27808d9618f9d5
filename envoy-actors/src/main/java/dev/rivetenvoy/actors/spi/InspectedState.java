package dev.rivetenvoy.actors.spi;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An actor's state as trees. A value that fits its declared type is shown as a client would get it, and any other as it is
 * stored. A write must fit the declared type, if there is one. Bad input is an {@code EnvoyException}.
 */
public interface InspectedState {
    /** What a state is. */
    enum Kind {
        /** One value. Its only item has the empty key. */
        VALUE,
        /** A list. Its items' keys are their indexes. */
        LIST,
        /** A map. */
        MAP
    }

    /**
     * One state.
     *
     * @param name its name
     * @param kind what it is
     * @param size how many items it has
     * @param isDeclared false if it is only stored
     */
    record Summary(String name, Kind kind, int size, boolean isDeclared) {}

    /**
     * One item.
     *
     * @param key its place
     * @param value a tree
     */
    record Entry(String key, @Nullable Object value) {}

    /**
     * Some items.
     *
     * @param items in the order of their keys
     * @param next the key of the item that follows, if there is one
     */
    record Page(List<Entry> items, @Nullable String next) {}

    /** Returns the declared states in their order, and then those that are only stored. */
    List<Summary> list();

    /** Returns up to {@code limit} items from a key on, and fewer once they hold 1 MiB. The empty key is the beginning. */
    Page read(String name, String from, int limit);

    /** Returns one item. */
    Optional<Entry> find(String name, String key);

    /** Sets one item. A list's size, as the key, appends. */
    void put(String name, String key, @Nullable Object value);

    /** Removes one item of a list or a map. */
    void remove(String name, String key);

    /** Empties a list or a map. If the state is a value or is empty, it is removed, unless it is declared. */
    void clear(String name);

    /** Returns whether two trees are the same as JSON. */
    boolean isSame(@Nullable Object one, @Nullable Object other);
}
