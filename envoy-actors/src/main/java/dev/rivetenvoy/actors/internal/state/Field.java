package dev.rivetenvoy.actors.internal.state;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.internal.contract.StoredForm;
import dev.rivetenvoy.actors.internal.contract.StoredForm.Decoded;
import dev.rivetenvoy.actors.internal.list.Item;
import dev.rivetenvoy.actors.internal.store.Cell;
import java.util.List;
import java.util.Objects;

/** How one declared state turns its values into bytes and back. */
final class Field<T> {
    private final String label;
    private final StoredForm form;

    Field(String name, StoredForm form) {
        this.label = "State " + name;
        this.form = form;
    }

    /** A value that is ready to be stored, with the copy that reading it back gives. */
    record Encoded(byte[] bytes, Decoded decoded) {}

    Encoded encode(T value) {
        byte[] bytes = form.encode(requireNonNull(value, "State cannot hold null; use an Optional"));
        // Read back now: a value that cannot be would fail every later start, and its collections could still change.
        return new Encoded(
                bytes,
                form.keepsIdentity() ? new Decoded(value, List.of()) : form.decode(bytes, 0, bytes.length, label));
    }

    /** @param offset where the value begins in the cell */
    Decoded decode(Cell cell, int offset) {
        if (cell.decoded == null) {
            cell.decoded = form.decode(cell.bytes(), offset, cell.size() - offset, label);
        }
        return (Decoded) cell.decoded;
    }

    Decoded decode(Item item) {
        if (item.decoded == null) {
            item.decoded = form.decode(item.bytes, 0, item.bytes.length, label);
        }
        return (Decoded) item.decoded;
    }

    @SuppressWarnings("unchecked") // The form reads this type.
    T value(Decoded decoded) {
        return (T) requireNonNull(decoded.value());
    }

    /** Returns whether {@code next} has to be written over {@code old}, and throws if that would erase a leftover. */
    boolean mustWrite(Decoded old, Encoded next) {
        if (old.leftovers().isEmpty()) {
            return true;
        }
        if (Objects.equals(old.value(), next.decoded.value())) {
            return false;
        }
        throw new IllegalStateException(
                label + " has stored fields that its type lacks, and this write would erase them: "
                        + String.join(", ", old.leftovers())
                        + ". If a newer release stored them, deploy that release. Otherwise declare each as renamed with"
                        + " @JsonAlias or as dropped with @JsonIgnoreProperties, or add a migration");
    }

    int shape() {
        return form.shape();
    }
}
