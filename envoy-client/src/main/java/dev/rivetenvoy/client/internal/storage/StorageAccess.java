package dev.rivetenvoy.client.internal.storage;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.LocalSql;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One generation's way to the engine's storage, and to its own threads. Works from any thread but the loop. */
public interface StorageAccess extends LocalSql.Actor {
    /** No pin: the call may go out on any session. */
    long ANY_SESSION = 0;

    /**
     * An answer of the kind that was asked for, which may be a failure that the engine reported.
     *
     * @param session the number, above zero, of the session that carried it
     */
    record SqliteReply(SqliteResponse response, long session) {}

    String namespace();

    long generation();

    long nowMillis();

    /**
     * Sends a request behind this generation's earlier ones. Overload is retried here, and so is a get-pages whose answer
     * was lost. The future completes on the loop, so chain only quick library code on it. It fails with a {@link
     * StorageException}: {@code storage.too_large} (over 15 MiB), {@code storage.overloaded}, {@code
     * storage.actor_stopped} and {@code storage.session_lost} (the pin) when it did not run, and {@code storage.timeout},
     * {@code storage.connection_lost}, {@code storage.wrong_reply} or {@code storage.actor_stopped} with the outcome that
     * applies.
     *
     * @param session the only session that may carry it, checked when it is written, or {@link #ANY_SESSION}
     */
    CompletableFuture<SqliteReply> sqlite(SqliteRequest request, long session);

    /** Returns a future that follows the given one, but whose stages never run on the loop. */
    <T extends @Nullable Object> CompletableFuture<T> offLoop(CompletableFuture<T> future);

    boolean holdsTurn();

    /** Runs a quick task on the loop after the storage timeout, unless the handle is closed first. */
    Handle afterStorageTimeout(Runnable task);

    /** Until the handle is closed, whatever would make this thread give up or wait for the turn throws. */
    Handle pinTurn();

    /** Aborts the generation. Its data stays. */
    void crash(Throwable cause);

    /**
     * Runs the listener, off the loop and with no turn, once the generation has finished, or soon if it has. Its argument
     * says whether the actor was destroyed. After an abort, actor code may still be running.
     */
    @Override
    void onFinished(Consumer<Boolean> listener);
}
