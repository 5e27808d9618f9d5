package dev.rivetenvoy.actors.internal.contract;

import com.fasterxml.jackson.databind.JavaType;
import dev.rivetenvoy.actors.internal.value.Binder;
import dev.rivetenvoy.actors.internal.value.CborReader;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.value.Probe;
import dev.rivetenvoy.actors.internal.value.StoredValues;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the values of one type are stored. Thread-safe. */
public final class StoredForm {
    /** A stored value, and the paths of the stored fields that its type lacks. Writing over it would erase those. */
    public record Decoded(@Nullable Object value, List<String> leftovers) {}

    private final StoredValues.Typed stored;
    private final Binder binder;
    private final JavaType type;
    private final TypeRules.Findings findings;
    private final boolean keepsIdentity;

    /** An {@code Object} has no type to say what a text or an array stood for, so it is stored as it travels, with tags. */
    private final boolean untyped;

    StoredForm(StoredValues.Typed stored, Binder binder, JavaType type, TypeRules.Findings findings) {
        this.stored = stored;
        this.binder = binder;
        this.type = type;
        this.findings = findings;
        this.keepsIdentity = Probe.isScalar(type.getRawClass()) && !type.hasRawClass(Date.class);
        this.untyped = Binder.isUntyped(type);
    }

    /** Returns the bytes to store, or throws IllegalArgumentException if the value would not come back equal. */
    public byte[] encode(@Nullable Object value) {
        if (untyped) {
            return StoredValues.marked(CborWriter.write(binder.toTree(value, type)));
        }
        byte[] bytes = findings.hasObjects() ? StoredValues.marked(write(value)) : write(value);
        if (findings.allowsSubclasses()) {
            List<String> lost = decode(bytes, 0, bytes.length, "A new value").leftovers();
            if (!lost.isEmpty()) {
                throw new IllegalArgumentException("A " + type.getRawClass().getSimpleName()
                        + " cannot be stored: it holds an object of a subclass, and would come back without " + lost
                        + "; declare a sealed interface of records");
            }
        }
        return bytes;
    }

    /**
     * Reads a stored value.
     *
     * @param what names the value in the error, which quotes none of its content
     * @throws IllegalStateException naming the place, if the value does not fit the type
     */
    public Decoded decode(byte[] bytes, int offset, int length, String what) {
        int mark = StoredValues.markLength(bytes, offset, length);
        if (untyped && mark > 0) {
            try {
                Object tree = CborReader.read(ByteBuffer.wrap(bytes, offset + mark, length - mark), true);
                return new Decoded(binder.fromTree(tree, type, true, what), List.of());
            } catch (InvalidValueException unfit) {
                throw new IllegalStateException(what + " does not fit its type: " + unfit.getMessage(), unfit);
            }
        }
        List<String> leftovers = new ArrayList<>();
        Object value = stored.read(bytes, offset, length, what, leftovers);
        return new Decoded(value, List.copyOf(leftovers));
    }

    /** Like {@link #decode}, for a value that is read once and then removed. A leftover would be lost, so it fails. */
    public @Nullable Object decodeWhole(byte[] bytes, String what) {
        Decoded decoded = decode(bytes, 0, bytes.length, what);
        if (!decoded.leftovers().isEmpty()) {
            throw new IllegalStateException(what + " has stored fields that its type lacks: " + decoded.leftovers()
                    + "; declare each with @JsonAlias or @JsonIgnoreProperties");
        }
        return decoded.value();
    }

    /** Returns a number that changes whenever the type's shape does. */
    public int shape() {
        return findings.shape();
    }

    /** Returns whether a value is its own snapshot, so that it need not be read back after it is encoded. */
    public boolean keepsIdentity() {
        return keepsIdentity;
    }

    byte[] write(@Nullable Object value) {
        return stored.write(value);
    }
}
