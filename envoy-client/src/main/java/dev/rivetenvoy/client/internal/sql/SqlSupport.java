package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.LocalSql;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.TurnSql;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** One client's SQL: it opens each generation's database where the actor's type and the class path say. */
public final class SqlSupport implements AutoCloseable {
    /** Looked up once, because each look-up searches the whole class path. */
    private static final Optional<LocalSql.Provider> PROVIDER = ServiceLoader.load(
                    LocalSql.Provider.class, SqlSupport.class.getClassLoader())
            .findFirst();

    private final SqlParser parser = new SqlParser();
    private final @Nullable LocalSql local;

    public SqlSupport(EnvoyConfig config) {
        local = PROVIDER.map(provider -> provider.create(config)).orElse(null);
    }

    /** Throws if the type asks for what the class path cannot give. */
    public void check(ActorType type) {
        if (type.sqlMode() == ActorType.SqlMode.LOCAL && local == null) {
            throw new IllegalArgumentException(
                    "Actor " + type.name() + " asks for local SQL; add the dependency dev.rivetenvoy:envoy-sqlite");
        }
    }

    /** Called once for a generation, when it first asks for its database. Does no I/O. */
    public SqlHandle open(StorageAccess access, ActorType.SqlMode mode, TurnSql.@Nullable Turns turns) {
        SqlBackend backend = local == null || mode == ActorType.SqlMode.REMOTE
                ? new RemoteSql(access)
                : local.open(access, new EnginePages(access));
        return new SqlHandle(access, parser, backend, turns);
    }

    /** Returns whether the actor has a database at all, without opening one. It blocks. */
    public boolean exists(StorageAccess access) {
        return access.await(new EnginePages(access).readCurrent()).version().pages() > 0;
    }

    /** Called off the loop. */
    public void destroyed(String actorId) {
        if (local != null) {
            local.destroyed(actorId);
        }
    }

    /** Called off the loop, after the last generation has finished. */
    @Override
    public void close() {
        if (local != null) {
            local.close();
        }
    }
}
