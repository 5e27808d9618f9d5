package dev.rivetenvoy.actors.internal.host;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.internal.state.Output;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.wire.Encoding;
import dev.rivetenvoy.actors.internal.wire.Frame;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import java.util.Optional;

/** Serves WebSockets: {@code /connect} with the official client's protocol, and {@code /websocket} raw. */
final class SocketCalls {
    private record Answer(WebSocket socket, Encoding encoding, long id, WebSocketMessage message) implements Output {
        @Override
        public void release() {
            socket.send(message);
        }

        @Override
        public void drop() {
            socket.send(encoding.write(Verdict.UNKNOWN.failure().answering(id)));
        }
    }

    private SocketCalls() {}

    static void opened(TypedCallbacks actor, WebSocket socket) {
        boolean raw = socket.target().matches("(?s)/websocket([/?].*)?");
        Optional<Encoding> encoding =
                Encoding.named(Client.offered(socket, "rivet_encoding.").orElse("json"));
        if (!raw && !socket.path().equals("/connect")) {
            socket.close(1008, "actor.route_not_found");
            return;
        }
        if (!raw && encoding.isEmpty()) {
            socket.close(1003, "actor.unsupported_websocket_encoding");
            return;
        }
        Client client = actor.context().clients.add(socket, raw ? null : encoding.orElseThrow());
        HeldSocket held = requireNonNull(client.socket);
        client.judge = Thread.currentThread();
        try {
            actor.hook("onConnect", client, () -> actor.hooks().onConnect(client));
        } catch (Exception | Error refusal) {
            expel(actor, client, actor.judge(refusal, "onConnect"));
            return;
        }
        client.judge = null;
        if (raw) {
            rawHook(actor, client, "onWebSocket", () -> actor.hooks().onWebSocket(held));
        } else {
            held.send(
                    encoding.orElseThrow().write(new Frame.Init(actor.context().id(), client.id())));
        }
        // The close of a socket that a hook refused is never reported.
        if (client.admitted && !socket.isOpen()) {
            disconnected(actor, client, 1006, "");
            if (!socket.hibernates()) {
                actor.context().clients.forget(socket);
            }
        }
    }

    static void received(TypedCallbacks actor, WebSocket socket, WebSocketMessage message) {
        TypedContext context = actor.context();
        Client client = context.clients.find(socket);
        if (client == null || !client.admitted) {
            return;
        }
        Encoding encoding = client.encoding;
        if (encoding == null) {
            rawHook(actor, client, "onMessage", () -> actor.hooks().onMessage(requireNonNull(client.socket), message));
            // The message is acknowledged when this returns, and the engine would then not repeat it after a crash.
            if (socket.hibernates()) {
                context.store.commit();
                context.store.saves().await();
            }
            return;
        }
        try {
            if (message.bytes().length > context.definition.maxIncomingBytes) {
                throw context.definition.incomingTooLong();
            }
            Frame frame = encoding.readFrame(message.bytes());
            if (frame instanceof Frame.Subscription subscription) {
                context.clients.subscribe(client, subscription.eventName(), subscription.subscribe());
            } else {
                Frame.ActionRequest request = (Frame.ActionRequest) frame;
                WebSocketMessage answer = answer(actor, client, encoding, request);
                context.store.hold(new Answer(socket, encoding, request.id(), answer), answer.bytes().length);
            }
        } catch (Refused | InvalidValueException unusable) {
            drop(actor, client, actor.judge(unusable, "A message"));
        }
    }

    static void closed(TypedCallbacks actor, WebSocket socket, int code, String reason) {
        Clients clients = actor.context().clients;
        Client client = clients.find(socket);
        if (client == null && socket.hibernates()) {
            client = clients.add(socket, null);
        }
        clients.forget(socket);
        if (client != null && client.admitted) {
            disconnected(actor, client, code, reason);
        }
    }

    private static WebSocketMessage answer(
            TypedCallbacks actor, Client client, Encoding encoding, Frame.ActionRequest request) {
        try {
            return (WebSocketMessage) actor.call(request.name(), request.args(), client, output -> {
                WebSocketMessage message = encoding.write(new Frame.ActionResponse(request.id(), output));
                actor.context().definition.outgoing(message.bytes());
                return message;
            });
        } catch (Exception | Error failure) {
            return encoding.write(actor.judge(failure, request.name()).failure().answering(request.id()));
        }
    }

    private static void rawHook(TypedCallbacks actor, Client client, String name, Task task) {
        try {
            actor.hook(name, client, task);
        } catch (Exception | Error failure) {
            drop(actor, client, actor.judge(failure, name));
        }
    }

    /** Ends a connection that had been accepted. */
    private static void drop(TypedCallbacks actor, Client client, Verdict verdict) {
        expel(actor, client, verdict);
        disconnected(actor, client, 1011, verdict.failure().fullCode());
    }

    /** The close may have to wait for a save. The client stays listed until then, as one whose messages count for nothing. */
    private static void expel(TypedCallbacks actor, Client client, Verdict verdict) {
        TypedContext context = actor.context();
        WebSocket socket = requireNonNull(client.socket).raw;
        Encoding encoding = client.encoding;
        if (context.actor.holdsTurn()) {
            context.clients.dismiss(client);
        }
        context.store.hold(
                () -> {
                    if (encoding != null) {
                        socket.send(encoding.write(verdict.failure()));
                    }
                    socket.close(1011, verdict.failure().fullCode());
                    // Only a socket that was accepted has its close reported, and one that hibernates must be
                    // recognised then.
                    if (!socket.hibernates()) {
                        context.clients.forget(socket);
                    }
                },
                0);
    }

    private static void disconnected(TypedCallbacks actor, Client client, int code, String reason) {
        if (actor.context().actor.holdsTurn()) {
            actor.context().clients.dismiss(client);
        }
        if (client.encoding == null) {
            actor.quietHook(
                    "onClose", client, () -> actor.hooks().onClose(requireNonNull(client.socket), code, reason));
        }
        actor.quietHook("onDisconnect", client, () -> actor.hooks().onDisconnect(client));
    }
}
