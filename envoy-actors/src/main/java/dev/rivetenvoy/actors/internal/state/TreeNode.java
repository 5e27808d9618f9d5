package dev.rivetenvoy.actors.internal.state;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.internal.contract.StateCodec;
import dev.rivetenvoy.actors.migration.StoredNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A place in the untyped tree of a stored value. */
final class TreeNode implements StoredNode {
    private final StateCodec codec;
    private final String key;
    private final String path;
    private final Supplier<@Nullable Object> getter;
    private final Consumer<@Nullable Object> setter;

    private TreeNode(
            StateCodec codec,
            String key,
            String path,
            Supplier<@Nullable Object> getter,
            Consumer<@Nullable Object> setter) {
        this.codec = codec;
        this.key = key;
        this.path = path;
        this.getter = getter;
        this.setter = setter;
    }

    /** @param path names the node in errors */
    static TreeNode root(StateCodec codec, String key, String path, @Nullable Object tree) {
        List<@Nullable Object> holder = Arrays.asList(new Object[] {tree});
        return new TreeNode(codec, key, path, () -> holder.get(0), value -> holder.set(0, value));
    }

    /** Returns the bytes that a Java value or a node is stored as. */
    static byte[] bytesOf(StateCodec codec, @Nullable Object value) {
        return codec.writeTree(value instanceof TreeNode node ? node.getter.get() : codec.toTree(value));
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    public boolean isPresent() {
        return getter.get() != null;
    }

    @Override
    public StoredNode field(String name) {
        return new TreeNode(codec, name, path + "." + name, () -> fields().get(name), value -> {
            Map<String, @Nullable Object> fields = fields();
            fields.put(name, value);
            setter.accept(fields);
        });
    }

    @Override
    @SuppressWarnings("unchecked") // A tree's lists take any item.
    public List<StoredNode> items() {
        if (!(getter.get() instanceof List<?> found)) {
            return fields().keySet().stream().map(this::field).toList();
        }
        List<@Nullable Object> list = (List<@Nullable Object>) found;
        List<StoredNode> items = new ArrayList<>(list.size());
        for (int i = 0; i < list.size(); i++) {
            int at = i;
            items.add(new TreeNode(
                    codec,
                    Integer.toString(at),
                    path + "[" + at + "]",
                    () -> list.get(at),
                    item -> list.set(at, item)));
        }
        return items;
    }

    @Override
    public StoredNode rename(String from, String to) {
        Map<String, @Nullable Object> fields = fields();
        if (fields.containsKey(from)) {
            if (fields.get(to) != null) {
                throw new IllegalStateException(
                        path + " has both " + from + " and " + to + "; remove the one that is not wanted");
            }
            fields.put(to, fields.remove(from));
        }
        return this;
    }

    @Override
    public StoredNode remove(String name) {
        return root(codec, name, path + "." + name, fields().remove(name));
    }

    @Override
    public void set(@Nullable Object value) {
        byte[] copy = bytesOf(codec, value);
        setter.accept(codec.readTree(copy, 0, copy.length));
    }

    @Override
    @SuppressWarnings("unchecked") // Class.cast refuses a boxed value for a primitive type.
    public <T> T as(Class<T> type) {
        if (!isPresent()) {
            throw new IllegalStateException(path + " is null or missing; check isPresent() first");
        }
        return (T) requireNonNull(codec.fromTree(getter.get(), type, path));
    }

    @Override
    public <A, B> void convert(Class<A> from, Class<B> to, Function<? super A, ? extends B> conversion) {
        if (isPresent()) {
            setter.accept(codec.toTree(conversion.apply(as(from)), to));
        }
    }

    /** For a node that is not present, the map is new and belongs to no tree. */
    @SuppressWarnings("unchecked") // A tree's maps have text keys.
    private Map<String, @Nullable Object> fields() {
        Object value = getter.get();
        if (value != null && !(value instanceof Map<?, ?>)) {
            throw new IllegalStateException(path + " is neither a record nor a map, so it has no fields");
        }
        return value == null ? new LinkedHashMap<>() : (Map<String, @Nullable Object>) value;
    }
}
