package dev.rivetenvoy.actors.internal.state;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.StateList;
import java.util.AbstractList;
import java.util.Collections;
import java.util.Objects;
import java.util.function.Predicate;

/** A list whose items have consecutive numbers as their keys, so that either end can move. */
final class StoredList<T> extends AbstractList<T> implements StateList<T> {
    private static final int MAX_READ_AHEAD = 512;

    private final Field<T> field;
    private long lastRead = Long.MIN_VALUE;
    private int readAhead = 1;

    StoredList(Field<T> field) {
        this.field = field;
    }

    @Override
    public int size() {
        return field.header().size();
    }

    @Override
    public T get(int index) {
        Field.Header header = field.header();
        long number = header.first() + Objects.checkIndex(index, header.size());
        StoreKey key = key(number);
        if (field.store.peek(key) == null) {
            // A walk in either direction reads more at each step.
            readAhead = Math.abs(number - lastRead) == 1 ? Math.min(MAX_READ_AHEAD, readAhead * 8) : 1;
            if (readAhead > 1) {
                long start = number > lastRead ? number : number - readAhead + 1;
                field.store.page(key(start), key(start + readAhead), readAhead);
            }
        }
        lastRead = number;
        return field.decode(field.store.get(key));
    }

    @Override
    public T set(int index, T item) {
        T old = get(index);
        field.write(key(field.header().first() + index), item, false);
        return old;
    }

    @Override
    public void add(int index, T item) {
        Field.Header header = field.header();
        int size = header.size();
        Objects.checkIndex(index, size + 1);
        requireNonNull(item, "State cannot hold null; use an Optional");
        boolean atFront = index < size - index;
        long first = header.first() - (atFront ? 1 : 0);
        // The new end is written first, so that an item that cannot be stored changes nothing.
        field.write(key(atFront ? first : first + size), item, true);
        field.resize(first, Math.addExact(size, 1));
        Collections.rotate(atFront ? subList(0, index + 1) : subList(index, size + 1), atFront ? -1 : 1);
        modCount++;
    }

    @Override
    public T remove(int index) {
        T old = get(index);
        removeRange(index, index + 1);
        return old;
    }

    @Override
    public boolean removeIf(Predicate<? super T> unwanted) {
        int size = size();
        int kept = 0;
        for (int i = 0; i < size; i++) {
            T item = get(i);
            if (!unwanted.test(item) && kept++ < i) {
                set(kept - 1, item);
            }
        }
        removeRange(kept, size);
        return kept < size;
    }

    @Override
    protected void removeRange(int from, int to) {
        int size = size();
        int count = to - from;
        modCount++;
        if (count == size) {
            field.clear();
            return;
        }
        boolean atFront = from < size - to;
        for (int i = 0; count > 0 && i < (atFront ? from : size - to); i++) {
            set(atFront ? to - 1 - i : from + i, get(atFront ? from - 1 - i : to + i));
        }
        long first = field.header().first();
        for (int i = atFront ? 0 : size - count, end = i + count; i < end; i++) {
            // Read in a walk, because the store must know how many pieces each has.
            Objects.requireNonNull(get(i));
            field.store.put(key(first + i), null, null);
        }
        field.resize(atFront ? first + count : first, size - count);
    }

    private StoreKey key(long number) {
        return field.items().withNumber(number);
    }
}
