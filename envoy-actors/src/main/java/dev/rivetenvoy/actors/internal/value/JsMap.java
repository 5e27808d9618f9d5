package dev.rivetenvoy.actors.internal.value;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** A JavaScript {@code Map}. Any other map in a tree is a plain object. */
public final class JsMap extends LinkedHashMap<@Nullable Object, @Nullable Object> {
    private static final long serialVersionUID = 1L;
}
