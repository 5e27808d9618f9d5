package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.internal.storage.StorageAccess;

/** One client's SQL: it opens each generation's database where the actor's type and the class path say. */
public final class SqlSupport implements AutoCloseable {
    /** Throws if the type asks for what the class path cannot give. */
    public void check(ActorType type) {}

    /** Called once for a generation, when it first asks for its database. Does no I/O. */
    @SuppressWarnings("DoNotCallSuggester")
    public dev.rivetenvoy.client.sql.Sql open(StorageAccess access, ActorType.SqlMode mode) {
        throw new UnsupportedOperationException();
    }

    /** Called off the loop when an actor is destroyed whose last generation never asked for its database. */
    public void destroyed(String actorId) {}

    /** Called off the loop, after the last generation has finished. */
    @Override
    public void close() {}
}
