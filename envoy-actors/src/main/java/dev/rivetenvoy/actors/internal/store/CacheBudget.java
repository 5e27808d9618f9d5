package dev.rivetenvoy.actors.internal.store;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Bounds what all the typed actors of a host cache of their storage, to an eighth of the heap. Thread-safe. */
final class CacheBudget implements AutoCloseable {
    private static final long MAX_BYTES = 512L << 20;

    private final long limit;
    private final AtomicLong used = new AtomicLong();

    /** In the order in which they began to hold something. Guarded by this. */
    private final Set<CellCache> caches = new LinkedHashSet<>();

    CacheBudget() {
        this(Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / 8));
    }

    CacheBudget(long limit) {
        this.limit = limit;
    }

    synchronized void join(CellCache cache) {
        caches.add(cache);
    }

    synchronized void leave(CellCache cache) {
        caches.remove(cache);
    }

    void charge(long bytes) {
        used.addAndGet(bytes);
    }

    /** Empties the oldest caches until the rest fit. The caller must hold no cache's lock. */
    void makeRoom() {
        for (CellCache oldest; used.get() > limit && (oldest = oldest()) != null; ) {
            oldest.evict();
        }
    }

    @Override
    public void close() {}

    private synchronized @Nullable CellCache oldest() {
        return caches.isEmpty() ? null : caches.iterator().next();
    }
}
