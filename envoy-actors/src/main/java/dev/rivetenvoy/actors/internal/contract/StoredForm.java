package dev.rivetenvoy.actors.internal.contract;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.rivetenvoy.actors.internal.value.Mappers;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the values of one type are stored. Thread-safe. */
public final class StoredForm {
    /** A stored value, and the paths of the stored fields that its type lacks. Writing over it would erase those. */
    public record Decoded(@Nullable Object value, List<String> leftovers) {}

    private final ObjectReader reader;
    private final Function<@Nullable Object, ObjectWriter> writers;
    private final int shape;
    private final boolean keepsIdentity;

    StoredForm(
            ObjectReader reader, Function<@Nullable Object, ObjectWriter> writers, int shape, boolean keepsIdentity) {
        this.reader = reader;
        this.writers = writers;
        this.shape = shape;
        this.keepsIdentity = keepsIdentity;
    }

    public byte[] encode(@Nullable Object value) {
        try {
            return writers.apply(value).writeValueAsBytes(value);
        } catch (JsonProcessingException unfit) {
            throw new IllegalArgumentException("A " + reader.getValueType().toCanonical() + " cannot be stored", unfit);
        }
    }

    /** @param what names the value in the error, which quotes nothing of it */
    public Decoded decode(byte[] bytes, int offset, int length, String what) {
        try {
            return new Decoded(reader.readValue(bytes, offset, length), List.of());
        } catch (IOException unfit) {
            throw new IllegalStateException(what + Mappers.place(unfit) + " does not fit its type "
                    + reader.getValueType().toCanonical() + " ("
                    + unfit.getClass().getSimpleName() + "); what is stored has not been changed");
        }
    }

    /** Returns a number that changes whenever the type's shape does. */
    public int shape() {
        return shape;
    }

    /** Returns whether a value is its own snapshot, so that it need not be read back after it is encoded. */
    public boolean keepsIdentity() {
        return keepsIdentity;
    }
}
