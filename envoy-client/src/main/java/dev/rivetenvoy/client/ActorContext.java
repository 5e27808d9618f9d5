package dev.rivetenvoy.client;

import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.StorageException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One start of an actor: its identity and services. Every method works from any thread unless it says otherwise. Once
 * this start has finished, storage calls fail and requests to sleep or be destroyed do nothing.
 */
public interface ActorContext {
    /** Returns the engine's id for the actor. An actor that is destroyed and created again may get the same one. */
    String id();

    /** Returns the name of the actor's type. */
    String name();

    /** Returns the key that the actor was created with. */
    Optional<String> key();

    /** Returns a number that rises with each start. */
    long generation();

    /** Returns when the actor was created. Engine 2 gives the time of this start instead. */
    Instant createdAt();

    /** Returns the input that the actor was created with. */
    Optional<byte[]> input();

    /** Returns the wall-clock time that alarms go by. */
    Instant now();

    /** Returns the default space of the actor's key-value store. */
    Kv kv();

    /** Returns the actor's SQLite database. */
    Sql sql();

    /** Returns the settings of the client that hosts the actor. */
    EnvoyConfig config();

    /**
     * Sets the actor's one alarm, replacing any other. It is durable when this returns. A time in the past rings at
     * once.
     *
     * @throws StorageException if it could not be saved
     */
    void setAlarm(Instant time);

    /**
     * Sets the alarm, or clears it if {@code time} is null, without waiting. It is saved before any KV write that is
     * called later.
     */
    CompletableFuture<Void> setAlarmAsync(@Nullable Instant time);

    /** Removes the alarm, durably. */
    void clearAlarm();

    /** Returns when the alarm is due. Inside {@link ActorCallbacks#onAlarm} it is empty, until set again. */
    Optional<Instant> alarm();

    /** Asks to sleep, and returns at once. The actor goes on serving until the engine tells it to stop. */
    void sleep();

    /** Asks to be destroyed with all its data, and returns at once. */
    void destroy();

    /** Ends this start at once, without {@code onStop}. The data stays, and the next request starts the actor again. */
    void crash(Throwable cause);

    /** Returns true once the actor has been told to stop, or has finished. A long stream should end then. */
    boolean isStopping();

    /** Keeps the actor from sleeping for idleness until the handle is closed. Other stops still happen. */
    Handle keepAwake();

    /** Runs a task in a turn after a delay. The timer is not durable, keeps nothing awake, and ends when the actor stops. */
    Handle after(Duration delay, Task task);

    /**
     * Like {@link #after}, but at a fixed rate: once in each {@code period}, however long the task takes. Ticks that were
     * missed while the actor was busy or paused are not made up for.
     */
    Handle every(Duration period, Task task);

    /**
     * Queues a task for a turn of its own, and returns at once. Its exception is logged.
     *
     * @throws EnvoyException {@code actor.overloaded} if 65,536 tasks are waiting, {@code actor.stopped} if this start
     *     has finished
     */
    void post(Task task);

    /**
     * Runs a task beside the actor, with no turn. It keeps the actor awake, and its exception is logged. Closing the handle
     * interrupts it, and so does a stop. In a drain it first gets the time that open requests get, and {@link
     * #isStopping} tells it to finish.
     *
     * @throws EnvoyException {@code host.overloaded} if the host has no thread to spare, {@code actor.stopped} if the
     *     actor is stopping
     */
    Handle background(Task task);

    /**
     * Gives up the turn, runs {@code work} on this thread, and takes the turn again. Other callbacks run meanwhile, so
     * the actor's fields may have changed. A caller that holds no turn just runs the work.
     *
     * @throws IllegalStateException inside an SQL transaction
     * @throws EnvoyException {@code actor.stopped} if this start finished meanwhile
     */
    <T extends @Nullable Object, E extends Exception> T outsideTurn(Work<T, E> work) throws E;

    /** Like {@link #outsideTurn(Work)}, for work with no result. */
    default <E extends Exception> void runOutsideTurn(Step<E> step) throws E {
        outsideTurn(() -> {
            step.run();
            return step;
        });
    }

    /**
     * Waits for a turn, and runs {@code work} in it on this thread. A caller that holds the turn just runs the work.
     *
     * @throws IllegalStateException inside an SQL transaction that began outside a turn
     * @throws EnvoyException {@code actor.stopped} if this start finishes first
     */
    <T extends @Nullable Object, E extends Exception> T inTurn(Work<T, E> work) throws E;

    /** Like {@link #inTurn(Work)}, for work with no result. */
    default <E extends Exception> void runInTurn(Step<E> step) throws E {
        inTurn(() -> {
            step.run();
            return step;
        });
    }

    /** Returns whether this thread holds the actor's turn. */
    boolean holdsTurn();

    /**
     * Runs {@code task} after a delay with no turn, so that it runs even while a turn is stuck. Like {@link #after}, it
     * is not durable. It lasts until this start has finished.
     */
    Handle afterOutsideTurn(Duration delay, Task task);

    /**
     * Waits for a future, such as an asynchronous KV call's, keeping the turn. Unlike {@code join}, it lets other actors
     * have a thread at once, and throws an unchecked failure as it is. It has no deadline of its own.
     *
     * @throws StorageException {@code storage.interrupted} if this thread is interrupted
     */
    <T extends @Nullable Object> T await(CompletableFuture<T> future);

    /** Runs the listener, with no turn, once this start has finished in any way, or soon if it has. Storage no longer works then. */
    void onFinished(Runnable listener);

    /** Returns the actor's open WebSockets, oldest first. The list is an immutable snapshot. */
    List<WebSocket> webSockets();
}
