package dev.rivetenvoy.actors.internal.host;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.internal.state.Store;
import dev.rivetenvoy.actors.internal.wire.Encoding;
import dev.rivetenvoy.actors.internal.wire.Frame;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An actor's connections, what they subscribe to, and the events that go to them. Used in a turn. */
final class Clients {
    private static final int MAX_SUBSCRIPTIONS = 1024;
    private static final int MAX_EVENT_NAME = 256;

    final Definition definition;

    private final ActorContext actor;
    private final Store store;

    /** Read from any thread, when a held close lets go. */
    private final Map<WebSocket, Client> bySocket = Collections.synchronizedMap(new LinkedHashMap<>(2));

    private final Map<String, Set<Client>> subscribers = new HashMap<>(2);

    Clients(Definition definition, ActorContext actor, Store store) {
        this.definition = definition;
        this.actor = actor;
        this.store = store;
    }

    Client add(WebSocket socket, @Nullable Encoding encoding) {
        Client client = new Client(this, socket, new HeldSocket(socket, store), encoding);
        client.admitted = true;
        bySocket.put(socket, client);
        return client;
    }

    /** A socket that woke from hibernation was admitted by an earlier start. */
    @Nullable
    Client find(WebSocket socket) {
        Client client = bySocket.get(socket);
        return client == null && socket.hibernates() && socket.isOpen() ? add(socket, null) : client;
    }

    /** Stops all events, and all handling of the client's messages. */
    void dismiss(Client client) {
        client.admitted = false;
        List.copyOf(client.subscriptions).forEach(name -> subscribe(client, name, false));
    }

    /** From any thread. */
    void forget(WebSocket socket) {
        bySocket.remove(socket);
    }

    List<Connection> connections() {
        actor.webSockets().forEach(this::find);
        return List.copyOf(bySocket.values()).stream()
                .filter(client ->
                        client.admitted && (client.judge == null || client.judge.equals(Thread.currentThread())))
                .map(Connection.class::cast)
                .toList();
    }

    void subscribe(Client client, String name, boolean on) {
        if (!on) {
            client.subscriptions.remove(name);
            subscribers.computeIfPresent(
                    name, (same, others) -> others.remove(client) && others.isEmpty() ? null : others);
        } else if (name.length() > MAX_EVENT_NAME || client.subscriptions.size() >= MAX_SUBSCRIPTIONS) {
            throw new Refused(
                    400,
                    "actor.invalid_request",
                    "A connection may subscribe to " + MAX_SUBSCRIPTIONS + " events, with names of up to "
                            + MAX_EVENT_NAME + " characters");
        } else if (client.subscriptions.add(name)) {
            subscribers.computeIfAbsent(name, first -> new LinkedHashSet<>()).add(client);
        }
    }

    <E> E broadcaster(Class<E> events) {
        return emitter(events, name -> subscribers.getOrDefault(name, Set.of()));
    }

    <E> E emitter(Class<E> events, Function<String, Collection<Client>> audience) {
        return definition.contracts.events(events).proxy(events, (method, arguments) -> {
            Frame event = new Frame.Emitted(method.name(), method.writeArguments(arguments));
            actor.runInTurn(() -> emit(event, audience.apply(method.name()).toArray(new Client[0])));
            return null;
        });
    }

    /** Encodes the event once for each encoding in use. */
    private void emit(Frame event, Client[] audience) {
        WebSocketMessage[] encoded = new WebSocketMessage[Encoding.values().length];
        int bytes = Integer.BYTES * audience.length;
        for (Client client : audience) {
            Encoding encoding = requireNonNull(client.encoding);
            if (encoded[encoding.ordinal()] == null) {
                encoded[encoding.ordinal()] = encoding.write(event);
                bytes += definition.outgoing(encoded[encoding.ordinal()].bytes()).length;
            }
        }
        if (audience.length > 0) {
            store.hold(
                    () -> {
                        for (Client client : audience) {
                            requireNonNull(client.socket)
                                    .raw
                                    .send(encoded[
                                            requireNonNull(client.encoding).ordinal()]);
                        }
                    },
                    bytes);
        }
    }
}
