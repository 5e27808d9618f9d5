package dev.rivetenvoy.actors.internal.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One actor's keys in memory: the changes that KV does not have yet, over copies of what it has. Turns read and change it,
 * saves settle it, and any actor of the host may evict its copies, so it is thread-safe.
 */
final class CellCache {
    /** A larger value among those read at the start counts against the host's budget, and can be evicted. */
    private static final int MAX_RESIDENT_BYTES = 1024;

    private record DeletedRange(KeyRange range, long transaction) {}

    /**
     * The unsaved changes at the near end of a range.
     *
     * @param rest the part of the range that this says nothing about, if there is one
     */
    record Overlay(
            NavigableMap<StoreKey, Cell> cells,
            List<KeyRange> deleted,
            @Nullable KeyRange rest) {
        boolean hides(StoreKey key) {
            return cells.containsKey(key) || deleted.stream().anyMatch(range -> range.contains(key));
        }
    }

    private final CacheBudget budget;
    private final NavigableMap<StoreKey, Cell> unsaved = new TreeMap<>();
    private final List<DeletedRange> unsavedRanges = new ArrayList<>(0);

    /** Has every key of {@link Layout#READ_AT_START} that exists, with {@link Cell#UNREAD} for a large value. */
    private final Map<StoreKey, Cell> resident = new HashMap<>(4);

    private @Nullable Map<StoreKey, Cell> evictable;
    private long evictableWeight;
    private long lastSavedTransaction;
    private boolean closed;

    CellCache(CacheBudget budget) {
        this.budget = budget;
    }

    /** Returns null if only storage can tell. */
    synchronized @Nullable Cell get(StoreKey key) {
        Cell cell = unsaved.isEmpty() ? null : unsaved.get(key);
        if (cell == null) {
            cell = resident.get(key);
        }
        if (cell == null && (Layout.READ_AT_START.contains(key) || isInDeletedRange(key))) {
            return Cell.ABSENT;
        }
        if (cell != null && !cell.equals(Cell.UNREAD)) {
            return cell;
        }
        return evictable == null ? null : evictable.get(key);
    }

    /** Keeps a copy of what KV has. */
    synchronized void remember(StoreKey key, Cell cell) {
        if (Layout.READ_AT_START.contains(key)) {
            boolean stays = cell.isWhole() && cell.size() <= MAX_RESIDENT_BYTES;
            resident.put(key, stays ? cell : Cell.UNREAD);
            if (stays) {
                return;
            }
        }
        if (closed) {
            return;
        }
        if (evictable == null) {
            evictable = new HashMap<>(4);
            budget.join(this);
        }
        Cell old = evictable.put(key, cell);
        charge(cell.weight() - (old == null ? 0 : old.weight()));
    }

    synchronized void change(StoreKey key, Cell cell) {
        unsaved.put(key, cell);
    }

    /** Puts back what the key had before a change. KV may have been given that meanwhile. */
    synchronized void restore(StoreKey key, Cell old) {
        if (old.transaction > lastSavedTransaction) {
            unsaved.put(key, old);
        } else {
            unsaved.remove(key);
            if (old.transaction > 0) {
                remember(key, old);
            }
        }
    }

    /** Hides what KV has in the range, and returns the unsaved cells in it, which the caller must delete one by one. */
    synchronized Map<StoreKey, Cell> deleteRange(KeyRange range, long transaction) {
        unsavedRanges.add(new DeletedRange(range, transaction));
        if (evictable != null) {
            evictable.entrySet().removeIf(entry -> {
                boolean hidden = range.contains(entry.getKey());
                charge(hidden ? -entry.getValue().weight() : 0);
                return hidden;
            });
        }
        return new TreeMap<>(unsaved.subMap(range.start(), range.end()));
    }

    synchronized void restoreRanges(long transaction) {
        unsavedRanges.removeIf(deleted -> deleted.transaction == transaction);
    }

    /** Take this before reading the range from KV: a save that lands during the read may or may not show in its result. */
    synchronized Overlay overlay(KeyRange range, boolean reversed, int limit) {
        NavigableMap<StoreKey, Cell> inRange = unsaved.subMap(range.start(), true, range.end(), false);
        NavigableMap<StoreKey, Cell> cells = reversed ? new TreeMap<>(Comparator.reverseOrder()) : new TreeMap<>();
        KeyRange rest = null;
        for (Map.Entry<StoreKey, Cell> entry : (reversed ? inRange.descendingMap() : inRange).entrySet()) {
            if (cells.size() == limit) {
                rest = range.after(cells.lastKey(), reversed);
                break;
            }
            cells.put(entry.getKey(), entry.getValue());
        }
        return new Overlay(
                cells, unsavedRanges.stream().map(DeletedRange::range).toList(), rest);
    }

    /** Notes that KV now has these writes. */
    void saved(WriteSet writes) {
        synchronized (this) {
            lastSavedTransaction = Math.max(lastSavedTransaction, writes.lastTransaction);
            unsavedRanges.removeIf(deleted -> deleted.transaction <= lastSavedTransaction);
            writes.keys().forEach(this::settle);
            // A later deletion of its range takes a key out of the writes.
            for (KeyRange range : writes.deletedRanges) {
                List.copyOf(unsaved.subMap(range.start(), range.end()).keySet()).forEach(this::settle);
            }
        }
        budget.makeRoom();
    }

    synchronized void evict() {
        if (evictable != null) {
            evictable = null;
            charge(-evictableWeight);
            budget.leave(this);
        }
    }

    synchronized void close() {
        closed = true;
        evict();
    }

    private void settle(StoreKey key) {
        Cell cell = unsaved.get(key);
        if (cell != null && cell.transaction <= lastSavedTransaction) {
            unsaved.remove(key);
            remember(key, cell);
        }
    }

    private void charge(long weight) {
        evictableWeight += weight;
        budget.charge(weight);
    }

    private boolean isInDeletedRange(StoreKey key) {
        for (DeletedRange deleted : unsavedRanges) {
            if (deleted.range.contains(key)) {
                return true;
            }
        }
        return false;
    }
}
