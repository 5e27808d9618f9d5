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
import org.jspecify.annotations.Nullable;

/**
 * One start of a typed actor. State, schedules and connections are used in a turn, as actions and hooks have one; other
 * threads take one with {@link #inTurn}. What a turn changed is saved when it ends or is given up, and nothing that it sent
 * leaves the host before then.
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

    /** Returns a proxy whose calls go, as events, to the connections that subscribe to them. It works from any thread. */
    <E> E broadcast(Class<E> events);

    /** Returns the connection whose call is running. There is none in a schedule or a task. */
    Optional<Connection> caller();

    /** Returns the open WebSocket connections, oldest first. */
    List<Connection> connections();

    /** Returns a scheduler for the methods of the actor's interface, or of its {@linkplain TypedActor#internal internal} one. */
    <T> Scheduler<T> schedule(Class<T> actions);

    /** Returns every schedule, soonest first. */
    List<Schedule> schedules();

    /** Removes a schedule. Returns false if there is none with this id. */
    boolean cancelSchedule(String id);

    /** Returns a caller for other actors. Each call gives up the turn, as {@link #outsideTurn} does. */
    ActorClient actors();

    /** Returns the actor's key-value store. Its writes are durable at once, and are not rolled back with state. */
    Kv kv();

    /** Returns the actor's database. Its writes are durable at once, and are not rolled back with state. */
    Sql sql();

    /** Asks to sleep, once this turn has been saved. */
    void sleep();

    /** Asks to be destroyed with all its data, once this turn has been saved. */
    void destroy();

    /** Returns true once the actor has been told to stop. A long task should end then. */
    boolean isStopping();

    /** Keeps the actor from sleeping for idleness until the handle is closed. */
    Handle keepAwake();

    /**
     * Runs a task beside the actor, with no turn, once this turn has been saved. It keeps the actor awake, and is
     * interrupted when the actor stops.
     */
    void background(Task task);

    /** Runs a task in a turn of its own, again and again, until the actor stops. The timer is not durable, and keeps nothing awake. */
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
