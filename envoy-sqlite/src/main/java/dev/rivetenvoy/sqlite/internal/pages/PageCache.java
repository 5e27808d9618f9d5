package dev.rivetenvoy.sqlite.internal.pages;

import dev.rivetenvoy.client.spi.PageStore;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Pages that the engine has too, for all of a host's databases. The least recently used go first. Thread-safe. */
public final class PageCache {
    /** A page, and the objects that keep track of it. */
    private static final int BYTES_PER_PAGE = PageStore.PAGE_BYTES + 160;

    /** One database's cached pages, which all belong to the version {@code head}. */
    static final class Shelf {
        private final String actorId;
        private final Instant incarnation;
        private final Set<Long> numbers = new HashSet<>();
        private long head;
        private boolean inUse = true;

        private Shelf(String actorId, Instant incarnation, long head) {
            this.actorId = actorId;
            this.incarnation = incarnation;
            this.head = head;
        }
    }

    private record Key(Shelf shelf, long number) {}

    private final long capacity;
    private final Map<Key, byte[]> pages = new LinkedHashMap<>(16, 0.75f, true);

    /** The shelves of actors that are not running. None is empty. */
    private final Map<String, Shelf> resting = new HashMap<>();

    public PageCache(long maxBytes) {
        capacity = maxBytes / BYTES_PER_PAGE;
    }

    /** Drops what is kept of an actor that is not running. */
    public synchronized void forget(String actorId) {
        Shelf shelf = resting.remove(actorId);
        if (shelf != null) {
            empty(shelf);
        }
    }

    public synchronized long bytes() {
        return (long) pages.size() * BYTES_PER_PAGE;
    }

    long capacityInPages() {
        return capacity;
    }

    /** Returns the pages from the actor's last run if the engine's head shows that they are current, or else none. */
    synchronized Shelf take(String actorId, Instant incarnation, long head) {
        Shelf shelf = resting.get(actorId);
        if (shelf == null || shelf.head != head || !shelf.incarnation.equals(incarnation)) {
            forget(actorId);
            return new Shelf(actorId, incarnation, head);
        }
        resting.remove(actorId);
        shelf.inUse = true;
        return shelf;
    }

    synchronized void giveBack(Shelf shelf, boolean keep) {
        shelf.inUse = false;
        if (keep && !shelf.numbers.isEmpty()) {
            forget(shelf.actorId);
            resting.put(shelf.actorId, shelf);
        } else {
            empty(shelf);
        }
    }

    synchronized byte @Nullable [] get(Shelf shelf, long number) {
        return pages.get(new Key(shelf, number));
    }

    synchronized boolean has(Shelf shelf, long number) {
        return shelf.numbers.contains(number);
    }

    /** Keeps pages of the version {@code head}, unless a commit has overtaken that. */
    synchronized void putAll(Shelf shelf, long head, Map<Long, byte[]> read) {
        if (!shelf.inUse || shelf.head != head) {
            return;
        }
        read.forEach((number, page) -> {
            pages.put(new Key(shelf, number), page);
            shelf.numbers.add(number);
        });
        for (Iterator<Key> oldest = pages.keySet().iterator(); pages.size() > capacity; ) {
            Key key = oldest.next();
            oldest.remove();
            key.shelf.numbers.remove(key.number);
            if (key.shelf.numbers.isEmpty()) {
                resting.remove(key.shelf.actorId, key.shelf);
            }
        }
    }

    /** Moves to the version that a commit made. Of the pages that it changed, only those in {@code known} are kept. */
    synchronized void advance(Shelf shelf, long head, Collection<Long> changed, Map<Long, byte[]> known) {
        for (long number : changed) {
            if (!known.containsKey(number) && shelf.numbers.remove(number)) {
                pages.remove(new Key(shelf, number));
            }
        }
        shelf.head = head;
        putAll(shelf, head, known);
    }

    private void empty(Shelf shelf) {
        shelf.numbers.forEach(number -> pages.remove(new Key(shelf, number)));
        shelf.numbers.clear();
    }
}
