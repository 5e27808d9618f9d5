package dev.rivetenvoy.actors.internal.value;

import java.time.Instant;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** A JavaScript {@code Map}. Any other map in a tree is a plain object. */
public final class JsMap extends LinkedHashMap<@Nullable Object, @Nullable Object> {
    private static final long serialVersionUID = 1L;

    /** Returns whether each key has a text of its own, so that the map can become an object and lose no entry. */
    boolean fitsAnObject() {
        return size()
                == keySet().stream()
                        .filter(key -> key instanceof String
                                || key instanceof Number
                                || key instanceof Boolean
                                || key instanceof Instant)
                        .map(String::valueOf)
                        .distinct()
                        .count();
    }
}
