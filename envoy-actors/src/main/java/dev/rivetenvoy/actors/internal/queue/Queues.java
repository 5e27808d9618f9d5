package dev.rivetenvoy.actors.internal.queue;

import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.actors.internal.invoke.Invoker;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.spi.ActorRuntime;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The queues that one start has declared. Used in a turn. */
public final class Queues {
    private static final int MAX_NAME_BYTES = 128;

    /**
     * What each queue uses.
     *
     * @param onChange is told whenever it may have changed whether, or when, a queue's consumer should run
     */
    record Services(
            ActorContext actor,
            Turn turn,
            Invoker invoker,
            Contracts contracts,
            Replies replies,
            Consumer<DeclaredQueue<?>> onChange,
            Consumer<String> onArrival) {}

    private final Services services;
    private final Map<String, DeclaredQueue<?>> byName = new TreeMap<>();
    private Consumer<String> onArrival = name -> {};

    public Queues(
            ActorRuntime runtime,
            Turn turn,
            Invoker invoker,
            Contracts contracts,
            OutcomeWriter outcomes,
            Consumer<DeclaredQueue<?>> onChange) {
        services = new Services(
                runtime.context(),
                turn,
                invoker,
                contracts,
                new Replies(runtime, turn, outcomes),
                onChange,
                this::arrived);
    }

    /** Declares a queue. The reply's type is what the queue's key promises to senders, if it has one. */
    public <M> Queue<M> declare(String name, Type type, @Nullable Class<?> replyType) {
        if (StoreKey.checked("A queue's name", name, MAX_NAME_BYTES).isEmpty()) {
            throw new IllegalArgumentException("A queue's name must not be empty");
        }
        if (byName.containsKey(name)) {
            throw new IllegalArgumentException("Queue " + name
                    + " is declared twice; declare it once, in the constructor, and keep it in a field");
        }
        DeclaredQueue<M> queue = new DeclaredQueue<>(services, name, type, replyType);
        byName.put(name, queue);
        return queue;
    }

    public Optional<DeclaredQueue<?>> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /**
     * Sets the one listener, which gets a queue's name inside each transaction that adds a message to it or ends its pause,
     * after the change. It must not give up the turn. If it throws, the send fails.
     */
    public void onArrival(Consumer<String> listener) {
        onArrival = listener;
    }

    Set<String> names() {
        return byName.keySet();
    }

    public Replies replies() {
        return services.replies;
    }

    private void arrived(String name) {
        onArrival.accept(name);
    }
}
