package dev.rivetenvoy.actors.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.actors.internal.wire.Encoding;
import dev.rivetenvoy.client.http.RequestHead;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A {@link Connection}: an HTTP call, a raw WebSocket, or a WebSocket that speaks the official client's protocol. */
final class Client implements Connection {
    private static final String PARAMS_PROTOCOL = "rivet_conn_params.";

    final @Nullable HeldSocket socket;

    /** Set if the socket speaks the protocol. */
    final @Nullable Encoding encoding;

    final Set<String> subscriptions = new HashSet<>(2);

    /** False until {@code onConnect} begins, and again once it has refused or the socket has closed. */
    boolean admitted;

    /** The thread in {@code onConnect}, which alone may see the connection until that has accepted it. */
    @Nullable
    Thread judge;

    private final Clients clients;
    private final RequestHead head;
    private @Nullable String id;
    private @Nullable Object state;

    Client(Clients clients, RequestHead head, @Nullable HeldSocket socket, @Nullable Encoding encoding) {
        this.clients = clients;
        this.head = head;
        this.socket = socket;
        this.encoding = encoding;
    }

    /** Returns what follows the prefix in one of the subprotocols that the client offered. */
    static Optional<String> offered(RequestHead head, String prefix) {
        return Arrays.stream(head.header("sec-websocket-protocol").orElse("").split(",", -1))
                .map(String::strip)
                .filter(protocol -> protocol.startsWith(prefix))
                .map(protocol -> protocol.substring(prefix.length()))
                .findFirst();
    }

    @Override
    public String id() {
        if (id == null) {
            id = socket != null ? socket.id() : UUID.randomUUID().toString();
        }
        return id;
    }

    @Override
    public <T> Optional<T> params(Class<T> type) {
        Optional<String> json = socket == null
                ? head.header("x-rivet-conn-params")
                : offered(head, PARAMS_PROTOCOL).map(Client::decode);
        return json.flatMap(text -> clients.definition.contracts.read(
                JsonTrees.read(text.getBytes(UTF_8), false), type, "The connection's params"));
    }

    @Override
    public RequestHead request() {
        return head;
    }

    @Override
    public void setState(Object value) {
        state = requireNonNull(value, "state");
    }

    @Override
    public <T> T state(Class<T> type) {
        if (state == null) {
            throw new IllegalStateException("The connection has no state; set it in onConnect");
        }
        return type.cast(state);
    }

    @Override
    public <E> E send(Class<E> events) {
        return clients.emitter(events, name -> encoding == null ? List.of() : List.of(this));
    }

    @Override
    public void disconnect(String reason) {
        if (socket != null) {
            socket.close(1000, reason);
        }
    }

    @Override
    public String toString() {
        return "Connection[" + id() + "]";
    }

    private static String decode(String encoded) {
        try {
            return URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw InvalidValueException.undecodable("the connection's params are not percent-encoded");
        }
    }
}
