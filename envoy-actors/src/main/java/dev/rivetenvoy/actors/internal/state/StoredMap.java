package dev.rivetenvoy.actors.internal.state;

import dev.rivetenvoy.actors.StateMap;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A map with one key of the store for each entry. */
final class StoredMap<V> extends AbstractMap<String, V> implements StateMap<V> {
    /** A zero byte counts twice in a KV key. */
    private static final int MAX_KEY_BYTES = 768;

    private static final int PAGE = 512;

    private final Field<V> field;

    StoredMap(Field<V> field) {
        this.field = field;
    }

    @Override
    public int size() {
        return field.header().size();
    }

    @Override
    public boolean containsKey(Object key) {
        return get(key) != null;
    }

    @Override
    public @Nullable V get(Object key) {
        if (!(key instanceof String text) || isEmpty()) {
            return null;
        }
        Cell cell = field.store.get(key(text));
        return cell.bytes == null ? null : field.decode(cell);
    }

    @Override
    public @Nullable V put(String key, V value) {
        V old = get(key);
        field.write(key(key), value, old == null);
        if (old == null) {
            field.resize(0, Math.addExact(size(), 1));
        }
        return old;
    }

    /** Reads the old values together, where {@code put} would make a call for each. */
    @Override
    public void putAll(Map<? extends String, ? extends V> entries) {
        if (!isEmpty()) {
            field.store.load(entries.keySet().stream().map(this::key).toList());
        }
        boolean allNew = isEmpty();
        entries.forEach((key, value) -> {
            if (allNew) {
                field.write(key(key), value, true);
                field.resize(0, size() + 1);
            } else {
                put(key, value);
            }
        });
    }

    @Override
    public @Nullable V remove(Object key) {
        V old = get(key);
        if (old != null) {
            field.store.put(key((String) key), null, null);
            field.resize(0, size() - 1);
        }
        return old;
    }

    @Override
    public void clear() {
        field.clear();
    }

    @Override
    public Set<Map.Entry<String, V>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return StoredMap.this.size();
            }

            @Override
            public Iterator<Map.Entry<String, V>> iterator() {
                return entries("");
            }
        };
    }

    @Override
    public Stream<Map.Entry<String, V>> withPrefix(String prefix) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(entries(prefix), Spliterator.ORDERED), false);
    }

    private Iterator<Map.Entry<String, V>> entries(String prefix) {
        StoreKey items = field.items();
        Iterator<Map.Entry<StoreKey, Cell>> cells = isEmpty()
                ? Collections.emptyIterator()
                : field.store.scan(key(prefix), key(prefix).beyond(), PAGE);
        return new Iterator<>() {
            private @Nullable String last;

            @Override
            public boolean hasNext() {
                return cells.hasNext();
            }

            @Override
            public Map.Entry<String, V> next() {
                Map.Entry<StoreKey, Cell> cell = cells.next();
                last = cell.getKey().textAfter(items);
                return new WritingEntry(last, field.decode(cell.getValue()));
            }

            @Override
            public void remove() {
                if (last == null) {
                    throw new IllegalStateException("There is no entry to remove");
                }
                StoredMap.this.remove(last);
                last = null;
            }
        };
    }

    private StoreKey key(String key) {
        return field.items().withText(StoreKey.checked("A state map's key", key, MAX_KEY_BYTES));
    }

    @SuppressWarnings("serial") // Serializable only by inheritance.
    private final class WritingEntry extends AbstractMap.SimpleEntry<String, V> {
        WritingEntry(String key, V value) {
            super(key, value);
        }

        @Override
        public V setValue(V value) {
            put(getKey(), value);
            return super.setValue(value);
        }
    }
}
