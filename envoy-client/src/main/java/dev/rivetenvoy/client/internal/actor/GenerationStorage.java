package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.sql.SqlHandle;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.protocol.SqliteRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A generation's {@link StorageAccess}, and its database. */
final class GenerationStorage implements StorageAccess {
    private final Generation generation;

    // Guarded by this.
    private final List<Consumer<Boolean>> listeners = new ArrayList<>(0);
    private volatile @Nullable SqlHandle sql;
    private @Nullable Boolean destroyed;

    GenerationStorage(Generation generation) {
        this.generation = generation;
    }

    @Override
    public String namespace() {
        return generation.services.config().namespace();
    }

    @Override
    public String actorId() {
        return generation.id();
    }

    @Override
    public long generation() {
        return generation.entry.generation;
    }

    /** Engine 2 gives the time of each start, but never uses an id twice. */
    @Override
    public Instant incarnation() {
        return generation.host.tunnels.hasSeenUnnamed()
                ? Instant.EPOCH
                : Instant.ofEpochMilli(generation.entry.createTs);
    }

    @Override
    public long nowMillis() {
        return generation.services.loop().millis();
    }

    @Override
    public boolean isFenced() {
        return generation.mailbox().isClosed();
    }

    @Override
    public CompletableFuture<SqliteReply> sqlite(SqliteRequest request, long session) {
        return generation.lane.sqlite(request, session);
    }

    @Override
    public <T extends @Nullable Object> T await(CompletableFuture<T> future) {
        if (!generation.services.dispatcher().await(future)) {
            throw new StorageException(
                    StorageException.Outcome.UNKNOWN,
                    ErrorCodes.STORAGE_INTERRUPTED,
                    "A call of " + generation + " was interrupted; it may have been applied");
        }
        try {
            return future.join();
        } catch (CompletionException wrapped) {
            Throwable cause = Futures.cause(wrapped);
            if (cause instanceof StorageException failure) {
                // Made again, because the original has the loop's stack and not the caller's.
                throw new StorageException(
                        failure.outcome(), failure.code(), String.valueOf(failure.getMessage()), failure.getCause());
            }
            throw cause instanceof RuntimeException unchecked ? unchecked : wrapped;
        }
    }

    @Override
    public Handle afterStorageTimeout(Runnable task) {
        return generation.services.loop().after(generation.services.config().storageTimeout(), task);
    }

    @Override
    public void beforeEffect() {
        generation.context.turnListener().beforeStorageEffect();
    }

    @Override
    public Handle pinTurn() {
        return generation.mailbox().pinTurn();
    }

    @Override
    public void crash(Throwable cause) {
        generation.crash("The actor's storage failed", cause);
    }

    @Override
    public synchronized void onFinished(Consumer<Boolean> listener) {
        Boolean outcome = destroyed;
        if (outcome == null) {
            listeners.add(listener);
        } else {
            generation.services.dispatcher().submit(() -> listener.accept(outcome));
        }
    }

    @Override
    public String toString() {
        return generation.toString();
    }

    synchronized Sql sql() {
        if (sql == null) {
            sql = generation.host.sql.open(this, generation.type().sqlMode());
        }
        return sql;
    }

    void abandonTransaction() {
        SqlHandle opened = sql;
        if (opened != null && opened.abandonTransaction()) {
            generation.log().warn("An SQL transaction was left open, and has been rolled back", null);
        }
    }

    synchronized void finish(boolean wasDestroyed) {
        destroyed = wasDestroyed;
        listeners.forEach(this::onFinished);
        listeners.clear();
        if (wasDestroyed) {
            generation.services.dispatcher().submit(() -> generation.host.sql.destroyed(actorId()));
        }
    }
}
