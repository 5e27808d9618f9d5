package dev.rivetenvoy.actors.internal.host;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.Schedule;
import dev.rivetenvoy.actors.Scheduler;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.StateMap;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.internal.caller.Caller;
import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.state.Fields;
import dev.rivetenvoy.actors.internal.state.Output;
import dev.rivetenvoy.actors.internal.state.Schedules;
import dev.rivetenvoy.actors.internal.state.Store;
import dev.rivetenvoy.actors.internal.value.CborReader;
import dev.rivetenvoy.actors.internal.wire.ActorKeys;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.Work;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.spi.TurnListener;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.storage.Kv;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@link Context}, and the parts of one start of a typed actor. */
final class TypedContext implements Context, TurnListener {
    final Definition definition;
    final ActorContext actor;
    final Store store;
    final Invocations invocations;
    final Clients clients;
    final Schedules schedules;

    private final Fields fields;
    private @Nullable Set<ActorConnection<?>> outgoing;

    TypedContext(Definition definition, ActorContext actor) {
        this.definition = definition;
        this.actor = actor;
        store = new Store(actor);
        fields = new Fields(store, definition.codec);
        schedules = new Schedules(actor, store, definition.codec);
        invocations = new Invocations(actor, store, definition.actionTimeout);
        clients = new Clients(definition, actor, store);
    }

    @Override
    public void onTurnEnd() {
        store.commit();
    }

    @Override
    public void beforeStorageEffect() {
        store.saves().await();
    }

    @Override
    public String id() {
        return actor.id();
    }

    @Override
    public List<String> key() {
        return ActorKeys.split(actor.key().orElse(""));
    }

    @Override
    public <T> Optional<T> input(Class<T> type) {
        return actor.input()
                .filter(bytes -> bytes.length > 0)
                .flatMap(bytes -> definition.contracts.read(
                        CborReader.read(ByteBuffer.wrap(bytes), true), type, "The actor's input"));
    }

    @Override
    public Instant now() {
        return actor.now();
    }

    @Override
    public <T> State<T> state(String name, Class<T> type, T initial) {
        return fields.value(name, type, initial);
    }

    @Override
    public <T> State<T> state(String name, TypeReference<T> type, T initial) {
        return fields.value(name, type.getType(), initial);
    }

    @Override
    public <T> StateList<T> stateList(String name, Class<T> type) {
        return fields.list(name, type);
    }

    @Override
    public <T> StateList<T> stateList(String name, TypeReference<T> type) {
        return fields.list(name, type.getType());
    }

    @Override
    public <V> StateMap<V> stateMap(String name, Class<V> type) {
        return fields.map(name, type);
    }

    @Override
    public <V> StateMap<V> stateMap(String name, TypeReference<V> type) {
        return fields.map(name, type.getType());
    }

    @Override
    public <E> E broadcast(Class<E> events) {
        return clients.broadcaster(events);
    }

    @Override
    public Optional<Connection> caller() {
        return invocations.caller();
    }

    @Override
    public List<Connection> connections() {
        return actor.inTurn(clients::connections);
    }

    @Override
    public <T> Scheduler<T> schedule(Class<T> actions) {
        Contract contract = definition.scheduling(actions);
        return new Scheduler<>() {
            @Override
            public String after(Duration delay, Consumer<T> call) {
                return at(now().plus(delay), call);
            }

            @Override
            public String at(Instant time, Consumer<T> call) {
                return schedules.add(time, contract.record(actions, call));
            }

            @Override
            public void cron(String id, String expression, ZoneId zone, Consumer<T> call) {
                schedules.cron(id, expression, zone, contract.record(actions, call));
            }
        };
    }

    @Override
    public List<Schedule> schedules() {
        return schedules.list();
    }

    @Override
    public boolean cancelSchedule(String id) {
        return schedules.cancel(id);
    }

    @Override
    public ActorClient actors() {
        return Caller.forActor(ActorRuntime.of(actor), definition.contracts, this::closeAtEnd);
    }

    @Override
    public <T extends @Nullable Object, E extends Exception> T outsideTurn(ActorContext same, Work<T, E> work)
            throws E {
        return outsideTurn(work);
    }

    @Override
    public Kv kv() {
        return actor.kv();
    }

    @Override
    public Sql sql() {
        return actor.sql();
    }

    @Override
    public void sleep() {
        store.hold(actor::sleep, 0);
    }

    @Override
    public void destroy() {
        store.hold(actor::destroy, 0);
    }

    @Override
    public boolean isStopping() {
        return actor.isStopping();
    }

    @Override
    public Handle keepAwake() {
        return actor.keepAwake();
    }

    @Override
    public void background(Task task) {
        CompletableFuture<Boolean> saved = new CompletableFuture<>();
        store.hold(
                new Output() {
                    @Override
                    public void release() {
                        saved.complete(true);
                    }

                    @Override
                    public void drop() {
                        saved.complete(false);
                    }
                },
                0);
        // Begun at once, so that a refusal reaches the caller.
        actor.background(() -> {
            if (saved.get()) {
                task.run();
            }
        });
    }

    @Override
    public Handle every(Duration period, Task task) {
        return actor.every(period, () -> invocations.hook("A timer's task", null, task));
    }

    @Override
    public <T extends @Nullable Object, E extends Exception> T outsideTurn(Work<T, E> work) throws E {
        try {
            return actor.outsideTurn(() -> {
                try {
                    store.saves().await();
                    return work.call();
                } finally {
                    invocations.awaitsTurn(true);
                }
            });
        } finally {
            invocations.awaitsTurn(false);
        }
    }

    @Override
    public <T extends @Nullable Object, E extends Exception> T inTurn(Work<T, E> work) throws E {
        if (actor.holdsTurn()) {
            return work.call();
        }
        T result = actor.inTurn(() -> {
            boolean returned = false;
            try {
                T value = work.call();
                returned = true;
                return value;
            } finally {
                if (!returned) {
                    store.rollback();
                }
            }
        });
        store.saves().await();
        return result;
    }

    @Override
    public String toString() {
        return actor.toString();
    }

    /** A connection reconnects for as long as it is open, and would keep the other actor awake. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private synchronized void closeAtEnd(ActorConnection<?> connection) {
        Set<ActorConnection<?>> open = outgoing != null ? outgoing : ConcurrentHashMap.newKeySet();
        open.add(connection);
        connection.closed().whenComplete((done, failure) -> open.remove(connection));
        if (outgoing == null || isStopping()) {
            actor.onFinished(() -> open.forEach(ActorConnection::close));
        }
        outgoing = open;
    }
}
