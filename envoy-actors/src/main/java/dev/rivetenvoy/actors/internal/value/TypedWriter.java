package dev.rivetenvoy.actors.internal.value;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes values of one declared type. At the top of a document Jackson goes by either the declared type or the value's
 * class, and so loses a subtype's fields or its type arguments. Inside an {@code Optional} it goes by both.
 */
record TypedWriter(ObjectWriter writer, boolean wraps) {
    static TypedWriter of(ObjectWriter untyped, JavaType type) {
        if (type.isJavaLangObject()) {
            return new TypedWriter(untyped, false);
        }
        boolean wraps = !type.isFinal() && !type.isContainerType();
        return new TypedWriter(
                untyped.forType(wraps ? untyped.getTypeFactory().constructParametricType(Optional.class, type) : type),
                wraps);
    }

    /** Returns what to give the writer for a value. */
    @Nullable
    Object root(@Nullable Object value) {
        return wraps ? Optional.ofNullable(value) : value;
    }
}
