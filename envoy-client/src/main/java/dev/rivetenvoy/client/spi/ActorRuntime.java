package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.Work;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.storage.Kv;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the library's other modules need of one start of an actor, beyond its {@link ActorContext}. Thread-safe. */
public interface ActorRuntime {
    /**
     * Returns the runtime behind a context that the host made.
     *
     * @throws IllegalArgumentException if the context is a wrapper or a mock
     */
    static ActorRuntime of(ActorContext context) {
        if (context instanceof ActorRuntime runtime) {
            return runtime;
        }
        throw new IllegalArgumentException(
                "Expected the ActorContext that the host gave to the actor's factory, but got a "
                        + context.getClass().getName());
    }

    /** Returns the actor whose turn this thread holds, if it holds one. */
    static Optional<ActorRuntime> current() {
        ActorRuntime actor = CurrentActor.get();
        return actor != null && actor.context().holdsTurn() ? Optional.of(actor) : Optional.empty();
    }

    /** Returns the actor whose code this thread is running, with the turn or without. */
    static Optional<ActorRuntime> running() {
        return Optional.ofNullable(CurrentActor.get());
    }

    /** Returns the thread that holds the turn now. */
    Optional<Thread> turnHolder();

    /** Returns {@link TurnListener#deadlineNanos}. */
    OptionalLong deadlineNanos();

    /** Returns the context that the actor's own code sees. */
    ActorContext context();

    /** Reads the host's monotonic clock. Use it in place of {@link System#nanoTime}, because tests replace it. */
    long nanoTime();

    /** Returns whether the engine lets an admin read the actor's KV. It is known once the host has had any request. */
    Optional<Boolean> engineLetsAdminsReadKv();

    /** Returns true once the host has begun to shut down. */
    boolean isDraining();

    /** Returns the host's one object of this type, which the factory makes at first use. It is closed with the host. */
    <T extends AutoCloseable> T shared(Class<T> type, Supplier<T> factory);

    /**
     * Counts as admitted work until the handle is closed: the actor is not idle, and an orderly stop waits for it, up to
     * its deadline, before it closes sockets.
     */
    Handle admitWork();

    /**
     * Queues the task for a turn when an orderly stop begins, or now if one has. The stop waits for open requests, so this
     * is the time to answer those that could otherwise wait for long.
     */
    void postWhenStopping(Task task);

    /**
     * Runs a task beside the actor, with no turn. An orderly stop waits for it as it does for an open request, but it keeps
     * nothing awake. Closing the handle interrupts it.
     *
     * @throws dev.rivetenvoy.client.EnvoyException {@code host.overloaded} if the host has no thread to spare
     */
    Handle startThread(Task task);

    /** Returns {@link KeySpace#ALL}, so that one put can span spaces. A page of it ends early once it holds 1 MiB. */
    Kv allKv();

    /** Looks for what the official SDK stored, which blocks. On engine 3 a first start is known to have nothing. */
    Optional<SdkData> findSdkData();

    /** Ends this start at once, as a crash does but with no warning: no hook runs, and nothing more is stored or sent. */
    void restart(String reason);

    /** Returns the actors that run on the same host, this one included. */
    LocalActors localActors();

    /**
     * Stops an open socket from keeping this actor awake, though each of its messages still restarts the idle time. When
     * the actor stops, the socket is closed with 1012 and {@code actor.stopped}, and later messages are dropped.
     */
    void allowSleepWhileOpen(WebSocket socket);

    /**
     * Returns the database for a layer that makes each turn one transaction. It does no I/O, and every call returns the
     * same object.
     *
     * @throws IllegalStateException if {@link ActorContext#sql} was called first
     */
    TurnSql turnSql(TurnSql.Turns turns);

    /** Sets the one listener of this actor's turns. */
    void setTurnListener(TurnListener listener);

    /**
     * Gives up the turn for {@code work} by way of {@link TurnListener#outsideTurn}, so that the layer which hosts the
     * actor can add its own steps. Otherwise it behaves as {@link ActorContext#outsideTurn} does.
     */
    <T extends @Nullable Object, E extends Exception> T giveUpTurn(Work<T, E> work) throws E;
}
