package dev.rivetenvoy.sqlite.internal.pages;

import static dev.rivetenvoy.client.spi.PageStore.PAGE_BYTES;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.LocalSql;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.spi.TurnSql;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A database as of its last local commit: the engine's pages, beneath the commits that the engine has not confirmed. One
 * thread at a time reads and commits, while any thread may ship.
 */
public final class CommittedPages {
    /** A mebibyte. */
    private static final int MAX_READ_AHEAD = 256;

    private final LocalSql.Actor actor;
    private final PageStore store;
    private final PageCache cache;
    private final PageCache.Shelf shelf;
    private final ReadAhead readAhead;

    // Guarded by this.
    /** Oldest first. The first {@link #taken} of them belong to shipments, and never change again. */
    private final List<ChangedPages> unconfirmed = new ArrayList<>();

    private int taken;
    private long engineSize;
    private boolean closed;

    private volatile long size;
    private volatile long unconfirmedBytes;

    /** Asks the engine for its head, and takes up the cached pages if they belong to that. */
    public CommittedPages(LocalSql.Actor actor, PageStore store, PageCache cache) {
        this.actor = actor;
        this.store = store;
        this.cache = cache;
        PageStore.Fetched first = fetched(store.open());
        engineSize = first.version().pages();
        size = engineSize;
        shelf = cache.take(actor.actorId(), actor.incarnation(), first.version().head());
        cache.putAll(shelf, first.version().head(), first.pages());
        // Pages that were read ahead must stay in the cache until they are needed.
        readAhead = new ReadAhead(Math.min(MAX_READ_AHEAD, cache.capacityInPages() / 4));
    }

    public long size() {
        return size;
    }

    public long unconfirmedBytes() {
        return unconfirmedBytes;
    }

    /** Returns the commits that no earlier shipment took. */
    public synchronized TurnSql.Shipment take() {
        List<ChangedPages> commits = List.copyOf(unconfirmed.subList(taken, unconfirmed.size()));
        taken = unconfirmed.size();
        boolean lost = closed;
        return () -> {
            CompletableFuture<Void> sent =
                    lost ? CompletableFuture.failedFuture(closedError()) : CompletableFuture.completedFuture(null);
            for (ChangedPages commit : commits) {
                sent = sent.thenCompose(earlier -> send(commit));
            }
            return sent;
        };
    }

    /** Drops what the engine has not confirmed. The rest stays in the cache if {@code keepCached}. */
    public synchronized void close(boolean keepCached) {
        if (!closed) {
            closed = true;
            unconfirmed.forEach(ChangedPages::close);
            unconfirmed.clear();
            taken = 0;
            unconfirmedBytes = 0;
            cache.giveBack(shelf, keepCached);
        }
    }

    /** Returns the page if no request is needed for it. */
    synchronized byte @Nullable [] atHand(long number) {
        requireOpen();
        readAhead.saw(number);
        for (int i = unconfirmed.size() - 1; i >= 0; i--) {
            if (unconfirmed.get(i).has(number)) {
                return unconfirmed.get(i).get(number);
            }
        }
        // SQLite does not write a page that it added and freed again in one transaction.
        return number > engineSize ? new byte[PAGE_BYTES] : cache.get(shelf, number);
    }

    /** Fetches the page that was just found not to be {@link #atHand}. No commit on its way has changed that page. */
    byte[] fetch(long number) {
        List<Long> wanted;
        synchronized (this) {
            wanted = readAhead.wanted(engineSize, each -> cache.has(shelf, each));
        }
        PageStore.Fetched fetched = fetched(store.read(wanted));
        cache.putAll(shelf, fetched.version().head(), fetched.pages());
        byte[] page = fetched.pages().get(number);
        if (page == null && number <= fetched.version().pages()) {
            throw new StorageException(
                    Outcome.REFUSED,
                    ErrorCodes.STORAGE_WRONG_REPLY,
                    "The engine did not give page " + number + " of " + actor);
        }
        return page != null ? page : new byte[PAGE_BYTES];
    }

    synchronized void add(ChangedPages commit) {
        requireOpen();
        if (unconfirmed.size() == taken
                || !unconfirmed.get(unconfirmed.size() - 1).absorb(commit)) {
            unconfirmed.add(commit);
        }
        size = commit.size;
        count();
    }

    private CompletableFuture<Void> send(ChangedPages commit) {
        List<Long> numbers;
        synchronized (this) {
            requireOpen();
            if (unconfirmed.indexOf(commit) != 0) {
                throw new IllegalStateException("A shipment was sent before an earlier one had succeeded");
            }
            numbers = commit.numbers();
        }
        return store.commit(numbers, number -> pageOf(commit, number), commit.size)
                .whenComplete((version, failure) -> settle(commit, numbers, version))
                .thenApply(version -> null);
    }

    private synchronized byte[] pageOf(ChangedPages commit, long number) {
        requireOpen();
        return commit.get(number);
    }

    /** After a failure the later commits rest on one that the engine may lack, so nothing more is served. */
    private synchronized void settle(ChangedPages commit, List<Long> numbers, PageStore.@Nullable Version version) {
        if (version == null) {
            close(true);
        } else if (!closed) {
            cache.advance(shelf, version.head(), numbers, commit.onHeap());
            engineSize = version.pages();
            unconfirmed.remove(0).close();
            taken--;
            count();
        }
    }

    private void count() {
        long pages = 0;
        for (ChangedPages commit : unconfirmed) {
            pages += commit.count();
        }
        unconfirmedBytes = pages * PAGE_BYTES;
    }

    private PageStore.Fetched fetched(CompletableFuture<PageStore.Fetched> read) {
        try {
            return actor.await(read);
        } catch (StorageException failure) {
            throw failure.outcome() != Outcome.UNKNOWN
                    ? failure
                    : new StorageException(
                            Outcome.REFUSED,
                            failure.code(),
                            "A page of " + actor + " could not be read; the call had no effect",
                            failure);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw closedError();
        }
    }

    private StorageException closedError() {
        return new StorageException(
                Outcome.NEVER_SENT,
                ErrorCodes.STORAGE_ACTOR_STOPPED,
                "SQL for " + actor + ": this start of the actor has finished, or an earlier commit of it failed");
    }
}
