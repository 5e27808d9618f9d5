package dev.rivetenvoy.harness.support;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.sql.Sql;

/** A host with one plain actor whose storage a test can use, on any engine. */
public interface StorageHost extends AutoCloseable {
    /** Starts hosts on one engine. */
    interface Factory {
        StorageHost start(ActorType.SqlMode mode);
    }

    /** Returns the context of the running generation, waking the actor if need be. */
    ActorContext context();

    default Sql sql() {
        return context().sql();
    }

    void sleep();

    /** Resets the host's connection, and does not wait for the next. */
    void cutLink();

    /** Ends the host with no drain, and starts another. */
    void replaceHost();

    @Override
    void close();
}
