package dev.rivetenvoy.examples.sockets;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import java.time.Duration;
import java.util.Optional;

/** Passes each message to everyone in the room. On engine 2 its sockets stay open while it sleeps. */
public final class SocketChat implements ActorCallbacks {
    public static final ActorType TYPE =
            ActorType.of("socketChat", SocketChat::new).sleepAfterIdle(Duration.ofSeconds(30));

    private final ActorContext context;

    private SocketChat(ActorContext context) {
        this.context = context;
    }

    @Override
    public void onWebSocket(WebSocket socket) {
        Optional<String> name = socket.query("name").filter(text -> !text.isBlank());
        if (name.isEmpty()) {
            socket.close(4000, "Connect with ?name=");
            return;
        }
        // The attachment outlives sleep, and a field would not.
        socket.attach(name.get());
        socket.hibernate();
        tellAll(name.get() + " joined");
    }

    @Override
    public void onMessage(WebSocket socket, WebSocketMessage message) {
        tellAll(nameOf(socket) + ": " + message.text());
    }

    @Override
    public void onClose(WebSocket socket, int code, String reason) {
        tellAll(nameOf(socket) + " left");
    }

    private void tellAll(String text) {
        WebSocketMessage message = WebSocketMessage.ofText(text);
        context.webSockets().forEach(socket -> socket.send(message));
    }

    private static String nameOf(WebSocket socket) {
        return socket.attachment(String.class).orElseThrow();
    }
}
