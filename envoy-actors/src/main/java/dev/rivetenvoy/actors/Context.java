package dev.rivetenvoy.actors;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.Step;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.Work;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.storage.Kv;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One start of a typed actor. State, schedules, messages and connections are used in a turn, as actions and hooks have one;
 * other threads take one with {@link #inTurn}. A turn is one transaction: all that it does to state, KV, SQL, schedules and
 * messages is stored together when it ends or is given up, or not at all if it throws. Nothing that it sent leaves the host
 * before then.
 */
public interface Context {
    /** Returns the engine's id for the actor. */
    String id();

    /** Returns the parts of the key that the actor was created with. */
    List<String> key();

    /**
     * Returns the input that the actor was created with.
     *
     * @throws EnvoyException if it does not fit the type
     */
    <T> Optional<T> input(Class<T> type);

    /** Returns the time that schedules go by. */
    Instant now();

    /**
     * Declares a durable value. Declare state in the constructor, so that what no longer fits its type fails the start.
     *
     * @throws IllegalArgumentException if the type is mutable, or the name is taken
     */
    <T> State<T> state(String name, Class<T> type, T initial);

    /** Like {@link #state(String, Class, Object)}, for a generic type. */
    <T> State<T> state(String name, TypeReference<T> type, T initial);

    /** Declares a durable list. See {@link #state(String, Class, Object)}. */
    <T> StateList<T> stateList(String name, Class<T> type);

    /** Like {@link #stateList(String, Class)}, for items of a generic type. */
    <T> StateList<T> stateList(String name, TypeReference<T> type);

    /** Declares a durable map. See {@link #state(String, Class, Object)}. */
    <V> StateMap<V> stateMap(String name, Class<V> type);

    /** Like {@link #stateMap(String, Class)}, for values of a generic type. */
    <V> StateMap<V> stateMap(String name, TypeReference<V> type);

    /**
     * Declares a durable queue, which clients can send to. Declare it in the constructor.
     *
     * @throws IllegalArgumentException if the type cannot be stored, or the name is taken
     */
    <M> Queue<M> queue(String name, Class<M> type);

    /** Like {@link #queue(String, Class)}, for messages of a generic type. */
    <M> Queue<M> queue(String name, TypeReference<M> type);

    /** Like {@link #queue(String, Class)}, with the key that typed senders use. A consumer must have its reply type. */
    <M> Queue<M> queue(QueueKey<M, ?> key);

    /** Returns a proxy whose calls go, as events, to the connections that subscribe to them. It works from any thread. */
    <E> E broadcast(Class<E> events);

    /** Returns the connection whose call is running. There is none in a schedule or a task. */
    Optional<Connection> caller();

    /** Returns the actor whose call or message is running, if the hosts of both have the same peer secret. */
    Optional<CallingActor> callingActor();

    /** Returns the open WebSocket connections, oldest first. */
    List<Connection> connections();

    /** Returns a scheduler for the methods of the actor's interface, or of its {@linkplain TypedActor#internal internal} one. */
    <T> Scheduler<T> schedule(Class<T> actions);

    /** Returns every schedule, soonest first. */
    List<Schedule> schedules();

    /** Removes a schedule. Returns false if there is none with this id. */
    boolean cancelSchedule(String id);

    /** Returns the work that ran out of attempts. */
    DeadLetters deadLetters();

    /**
     * Sends a one-way call to the actor with this key, which is created or woken if need be. The message is saved with the
     * turn, and then delivered exactly once, after all that this actor sent to that one before.
     *
     * @param message must make exactly one call on its argument, which records the method and its arguments
     * @throws EnvoyException {@code actor.outbox_full} if 100,000 messages or 256 MiB wait already; the turn then fails
     */
    default <T> void send(Class<T> actor, String key, Consumer<T> message) {
        send(actor, List.of(key), Duration.ZERO, message);
    }

    /** Like {@link #send(Class, String, Consumer)}, for a key of several parts. */
    default <T> void send(Class<T> actor, List<String> key, Consumer<T> message) {
        send(actor, key, Duration.ZERO, message);
    }

    /** Like {@link #send(Class, String, Consumer)}, after a delay. The message takes its place in the order then. */
    default <T> void send(Class<T> actor, String key, Duration delay, Consumer<T> message) {
        send(actor, List.of(key), delay, message);
    }

    /** Like {@link #send(Class, String, Duration, Consumer)}, for a key of several parts. */
    <T> void send(Class<T> actor, List<String> key, Duration delay, Consumer<T> message);

    /** Keeps what the turn has done so far, even if it later throws. It keeps the turn, and returns once that is durable. */
    void commit();

    /** Returns a caller for other actors. Each call gives up the turn, as {@link #outsideTurn} does. */
    ActorClient actors();

    /** Returns the actor's key-value store. A call is part of the thread's turn, or else a turn of its own. */
    Kv kv();

    /** Returns the actor's database. A call is part of the thread's turn, or else a turn of its own. */
    Sql sql();

    /** Asks to sleep, once this turn has been saved. */
    void sleep();

    /**
     * Asks to be destroyed with all its data, once this turn has been saved and the messages that it has sent have been
     * delivered. No further call runs. Schedules and delayed messages that are not yet due go with the data.
     */
    void destroy();

    /** Returns true once the actor has been told to stop. A long task should end then. */
    boolean isStopping();

    /** Keeps the actor from sleeping for idleness until the handle is closed. */
    Handle keepAwake();

    /**
     * Runs a task beside the actor, with no turn, once this turn has been saved. It keeps the actor awake. It is
     * interrupted when the handle is closed or the actor stops; a drain first gives it time to end.
     */
    Handle background(Task task);

    /** Runs a task in a turn of its own, at a fixed rate, until the actor stops. The timer is not durable, and keeps nothing awake. */
    Handle every(Duration period, Task task);

    /** Gives up the turn, waits until what it changed is saved, runs {@code work}, and takes the turn again. */
    <T extends @Nullable Object, E extends Exception> T outsideTurn(Work<T, E> work) throws E;

    /** Like {@link #outsideTurn}, for work with no result. */
    default <E extends Exception> void runOutsideTurn(Step<E> step) throws E {
        outsideTurn(() -> {
            step.run();
            return step;
        });
    }

    /** Runs {@code work} in a turn, and returns once what it changed is saved. A caller that holds the turn just runs it. */
    <T extends @Nullable Object, E extends Exception> T inTurn(Work<T, E> work) throws E;

    /** Like {@link #inTurn}, for work with no result. */
    default <E extends Exception> void runInTurn(Step<E> step) throws E {
        inTurn(() -> {
            step.run();
            return step;
        });
    }
}
