package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.spi.LocalSql;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.Ticker;
import dev.rivetenvoy.sqlite.internal.jdbc.BlankDatabase;
import dev.rivetenvoy.sqlite.internal.pages.CommittedPages;
import dev.rivetenvoy.sqlite.internal.pages.PageCache;
import dev.rivetenvoy.sqlite.internal.pages.Scratch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** One client's local databases, and the bounds on what they take together. */
public final class LocalDatabases implements LocalSql {
    /**
     * What the databases may take.
     *
     * @param connections how many stay open. Each has up to a mebibyte of native cache, and reopens in well under a
     *     millisecond
     * @param databasePages the size of one database
     * @param unconfirmedHeapPages how many pages may wait for the engine on the heap, before more go to files
     */
    record Limits(int connections, long databasePages, int unconfirmedHeapPages) {
        static Limits standard() {
            long heapBytes = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);
            return new Limits(256, (10L << 30) / PageStore.PAGE_BYTES, (int) (heapBytes / PageStore.PAGE_BYTES));
        }
    }

    final PageCache cache;
    final Ticker ticker;
    final PlatformThreads platformThreads = new PlatformThreads();
    final BlankDatabase blankDatabase = new BlankDatabase();

    private final Limits limits;
    private final Scratch scratch;
    private final Duration timeout;
    private final Set<LocalDatabase> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong uses = new AtomicLong();

    public LocalDatabases(EnvoyConfig config) {
        this(config, Limits.standard());
    }

    LocalDatabases(EnvoyConfig config, Limits limits) {
        this.limits = limits;
        this.cache = new PageCache(
                Math.min(config.sqlCacheBytes(), Runtime.getRuntime().maxMemory() / 2));
        this.ticker = Ticker.of(config);
        this.scratch = new Scratch(config.sqlFolder(), limits.unconfirmedHeapPages);
        this.timeout = config.storageTimeout();
    }

    @Override
    public SqlBackend open(Actor actor, PageStore pages) {
        LocalDatabase local = new LocalDatabase(this, actor, pages, new StatementWatch(actor, ticker, timeout));
        actor.onFinished(local::retire);
        return local;
    }

    @Override
    public void destroyed(String actorId) {
        cache.forget(actorId);
    }

    @Override
    public void close() {
        open.forEach(database -> database.retire(true));
        platformThreads.close();
        blankDatabase.close();
    }

    long nextUse() {
        return uses.incrementAndGet();
    }

    int openConnections() {
        return open.size();
    }

    /** Makes room by closing the least recently used, unless all are in use. */
    LocalConnection connect(LocalDatabase database, CommittedPages pages, Session session, StatementWatch watch) {
        if (open.size() >= limits.connections) {
            List<Map.Entry<LocalDatabase, Long>> byAge = open.stream()
                    .map(each -> Map.entry(each, each.lastUse()))
                    .sorted(Map.Entry.comparingByValue())
                    .toList();
            for (int i = 0; i < byAge.size() && open.size() >= limits.connections; i++) {
                byAge.get(i).getKey().closeIfIdle();
            }
        }
        LocalConnection connection = new LocalConnection(pages, session, watch, scratch, ticker, limits.databasePages);
        open.add(database);
        return connection;
    }

    void closed(LocalDatabase database) {
        open.remove(database);
    }
}
