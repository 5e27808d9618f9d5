package dev.rivetenvoy.actors.internal.value;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a value that was read from storage can be changed in place. Its type does not settle that: a constructor may
 * copy the unmodifiable list that it is given into an {@code ArrayList}.
 */
public final class Immutability {
    /** Ends the walk of objects that refer to each other. */
    private static final int MAX_DEPTH = 256;

    private static final ClassValue<Boolean> IS_UNMODIFIABLE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type.getName()
                    .matches("java\\.util\\.(ImmutableCollections\\$|Collections\\$(Unmodifiable|Empty|Singleton)).*");
        }
    };

    private static final ClassValue<List<Field>> FIELDS_TO_WALK = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> at = type; at != null && !at.getName().startsWith("java."); at = at.getSuperclass()) {
                for (Field field : at.getDeclaredFields()) {
                    if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                            && !Probe.isScalar(field.getType())
                            && field.trySetAccessible()) {
                        fields.add(field);
                    }
                }
            }
            return List.copyOf(fields);
        }
    };

    private Immutability() {}

    /** Returns whether every collection in the value is known to be unmodifiable. */
    public static boolean holdsFor(@Nullable Object value) {
        return holdsFor(value, 0);
    }

    private static boolean holdsFor(@Nullable Object value, int depth) {
        if (value == null || value instanceof String || value instanceof Number || value instanceof Enum<?>) {
            return true;
        } else if (depth > MAX_DEPTH) {
            return false;
        } else if (value instanceof Collection<?> items) {
            return IS_UNMODIFIABLE.get(value.getClass()) && holdsForAll(items, depth);
        } else if (value instanceof Map<?, ?> map) {
            return IS_UNMODIFIABLE.get(value.getClass()) && holdsForAll(map.values(), depth);
        } else if (value instanceof Optional<?> optional) {
            return holdsFor(optional.orElse(null), depth + 1);
        }
        try {
            for (Field field : FIELDS_TO_WALK.get(value.getClass())) {
                if (!holdsFor(field.get(value), depth + 1)) {
                    return false;
                }
            }
            return true;
        } catch (IllegalAccessException unreadable) {
            return false;
        }
    }

    private static boolean holdsForAll(Collection<?> items, int depth) {
        for (Object item : items) {
            if (!holdsFor(item, depth + 1)) {
                return false;
            }
        }
        return true;
    }
}
