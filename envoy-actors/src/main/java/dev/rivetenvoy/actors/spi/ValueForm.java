package dev.rivetenvoy.actors.spi;

import org.jspecify.annotations.Nullable;

/** How the values of one type are stored. Thread-safe. */
public interface ValueForm {
    /** Returns the bytes to store, which are never empty. It throws IllegalArgumentException if the value would not come back. */
    byte[] encode(Object value);

    /**
     * Reads a stored value, or throws IllegalStateException if it does not fit the type.
     *
     * @param what names the value in the error
     * @param isReplaced whether it is going to be written over, so that stored fields which the type lacks must fail it too
     */
    @Nullable
    Object decode(byte[] stored, String what, boolean isReplaced);
}
