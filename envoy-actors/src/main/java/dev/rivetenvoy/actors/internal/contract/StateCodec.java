package dev.rivetenvoy.actors.internal.contract;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.rivetenvoy.actors.internal.value.Binder;
import dev.rivetenvoy.actors.internal.value.StoredValues;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands out the stored forms of types, each checked once, and stored values as untyped trees. Thread-safe. */
public final class StateCodec {
    private final Binder binder;
    private final StoredValues values;
    private final Map<Type, StoredForm> stateForms = new ConcurrentHashMap<>();
    private final Map<JavaType, StoredForm> argumentForms = new ConcurrentHashMap<>();

    StateCodec(Binder binder, @Nullable Consumer<JsonMapper.Builder> application) {
        this.binder = binder;
        this.values = new StoredValues(application);
    }

    /**
     * Returns the form of a state's values.
     *
     * @throws IllegalArgumentException with the fix, if the values are mutable or would not come back equal
     */
    public StoredForm stateForm(Type type, String what) {
        return stateForms.computeIfAbsent(type, unknown -> {
            JavaType resolved = values.mapper().constructType(type);
            TypeRules.Findings findings = TypeRules.checkStorable(values.mapper(), resolved, what);
            return new StoredForm(values.typed(resolved, true), binder, resolved, findings);
        });
    }

    /** Returns the form of a stored call's argument, which is copied and so may be mutable. */
    public StoredForm argumentForm(JavaType type) {
        return argumentForms.computeIfAbsent(type, unknown -> {
            TypeRules.Findings findings = TypeRules.checkTravels(values.mapper(), type, "A stored value");
            return new StoredForm(values.typed(type, false), binder, type, findings);
        });
    }

    /** Returns a stored value as a mutable tree of maps, lists and scalars. Writing it again loses nothing. */
    public @Nullable Object readTree(byte[] bytes, int offset, int length) {
        return values.readTree(bytes, offset, length);
    }

    public byte[] writeTree(@Nullable Object tree) {
        return values.writeTree(tree);
    }

    /** Returns the tree that a value would be stored as, going by its class. */
    public @Nullable Object toTree(@Nullable Object value) {
        return toTree(value, Object.class);
    }

    /** Returns the tree that a value would be stored as in a state of the given type. */
    public @Nullable Object toTree(@Nullable Object value, Type type) {
        byte[] bytes = argumentForm(values.mapper().constructType(type)).write(value);
        return readTree(bytes, 0, bytes.length);
    }

    /** Reads a tree as a type, and throws IllegalStateException if it does not fit or has fields that the type lacks. */
    public @Nullable Object fromTree(@Nullable Object tree, Type type, String what) {
        byte[] bytes = writeTree(tree);
        JavaType resolved = values.mapper().constructType(type);
        StoredForm.Decoded decoded = argumentForm(resolved).decode(bytes, 0, bytes.length, what);
        if (!decoded.leftovers().isEmpty()) {
            throw new IllegalStateException(
                    what + " has stored fields that " + resolved.getRawClass().getSimpleName() + " would drop: "
                            + String.join(", ", decoded.leftovers()));
        }
        return decoded.value();
    }
}
