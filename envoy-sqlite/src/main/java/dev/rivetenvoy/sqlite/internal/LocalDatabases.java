package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.spi.LocalSql;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.spi.SqlBackend;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One client's local databases, and the bound on how many are open. */
public final class LocalDatabases implements LocalSql {
    /** Each costs three file descriptors and up to a mebibyte of cache, and reopens in about a millisecond. */
    private static final int MAX_OPEN = 256;

    final EnvoyConfig config;
    final PrivateFolder folder;
    final FileCache cache;

    private final Set<LocalDatabase> open = ConcurrentHashMap.newKeySet();

    public LocalDatabases(EnvoyConfig config) {
        this.config = config;
        this.folder = new PrivateFolder(config.sqlFolder());
        this.cache = new FileCache(config.sqlCacheBytes(), System::nanoTime);
    }

    @Override
    public SqlBackend open(Actor actor, PageStore pages, Optional<SqlBackend> remote) {
        LocalDatabase local = new LocalDatabase(this, actor, pages);
        actor.onFinished(local::retire);
        return remote.<SqlBackend>map(engine -> new AdaptiveSql(local, engine)).orElse(local);
    }

    @Override
    public void destroyed(String actorId) {
        cache.remove(actorId);
    }

    @Override
    public void close() {
        open.forEach(database -> database.retire(true));
        folder.close();
    }

    /** Makes room by closing the least recently used, unless all are in use. */
    void opened(LocalDatabase database) {
        if (open.size() >= MAX_OPEN) {
            List<Map.Entry<LocalDatabase, Long>> byAge = open.stream()
                    .map(each -> Map.entry(each, each.lastUsedNanos()))
                    .sorted(Map.Entry.comparingByValue())
                    .toList();
            for (int i = 0; i < byAge.size() && open.size() >= MAX_OPEN; i++) {
                byAge.get(i).getKey().closeIfIdle();
            }
        }
        open.add(database);
    }

    void closed(LocalDatabase database) {
        open.remove(database);
    }
}
