package dev.rivetenvoy.actors.migration;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An actor's stored state, as a migration sees it. Each call is one step, and a step on a state that the actor has never
 * stored does nothing.
 *
 * <p>A migration that was interrupted is run again, and the steps and items that it had saved are skipped. So it must make the
 * same calls each time, and have no effect elsewhere. Inside {@link #update}, only {@link #set}, {@link #add} and {@link #put}
 * may be called, for other states; they are saved together with the item.
 */
public interface StoredState {
    /** Changes a value in place, or each item of a list or map. */
    StoredState update(String name, Consumer<StoredNode> change);

    /** Renames a value, list or map. It fails if a state of the new name is stored. */
    StoredState rename(String from, String to);

    /** Deletes a value, list or map. */
    StoredState remove(String name);

    /** Turns a value that is a {@code List} or {@code Set} into a {@code StateList} of the same name. */
    StoredState toList(String name);

    /** Turns a value that is a {@code Map} into a {@code StateMap} of the same name. */
    StoredState toMap(String name);

    /**
     * Stores a new value state. It fails if a state of that name is stored.
     *
     * @param value a Java value or a {@link StoredNode}. Null stores nothing, so the state starts from its initial value
     */
    StoredState set(String name, @Nullable Object value);

    /** Adds a Java value or a {@link StoredNode} to the end of a list, which is created if need be. */
    StoredState add(String list, Object item);

    /** Adds a Java value or a {@link StoredNode} to a map, which is created if need be. It fails if the key is there. */
    StoredState put(String map, String key, Object value);
}
