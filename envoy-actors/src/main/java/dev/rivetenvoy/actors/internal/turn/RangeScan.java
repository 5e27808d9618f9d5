package dev.rivetenvoy.actors.internal.turn;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.KeyRange;
import dev.rivetenvoy.actors.internal.store.Store;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Walks a range of keys, reading more at each step so that a short walk stays cheap. */
final class RangeScan implements Iterator<Map.Entry<StoreKey, Cell>> {
    private static final int FIRST_LIMIT = 64;
    private static final int MAX_LIMIT = 512;

    private final TurnData data;
    private Iterator<Map.Entry<StoreKey, Cell>> part = Collections.emptyIterator();
    private long versionOfPart;
    private @Nullable KeyRange rest;
    private int limit = FIRST_LIMIT;
    private Map.@Nullable Entry<StoreKey, Cell> found;

    RangeScan(TurnData data, KeyRange range) {
        this.data = data;
        this.rest = range;
    }

    @Override
    public boolean hasNext() {
        found = found == null ? null : current(found);
        while (found == null) {
            if (part.hasNext()) {
                found = current(part.next());
            } else if (rest != null) {
                Store.RangePart read = data.read(rest, false, limit);
                part = read.cells().entrySet().iterator();
                versionOfPart = data.version();
                rest = read.rest();
                limit = MAX_LIMIT;
            } else {
                return false;
            }
        }
        return true;
    }

    @Override
    public Map.Entry<StoreKey, Cell> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Map.Entry<StoreKey, Cell> entry = requireNonNull(found);
        found = null;
        return entry;
    }

    private Map.@Nullable Entry<StoreKey, Cell> current(Map.Entry<StoreKey, Cell> entry) {
        data.requireTurn();
        if (data.version() == versionOfPart) {
            return entry;
        }
        Cell cell = data.head(entry.getKey());
        return cell.isPresent() ? Map.entry(entry.getKey(), cell) : null;
    }
}
