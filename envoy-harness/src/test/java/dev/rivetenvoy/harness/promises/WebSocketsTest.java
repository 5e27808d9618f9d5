package dev.rivetenvoy.harness.promises;

import static dev.rivetenvoy.harness.promises.Stage.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.support.ClientSocket;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.RemoteActor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** WebSockets, as {@code docs/http.md} describes them. The acceptance suite {@code tunnel} covers their messages. */
class WebSocketsTest {
    @AutoClose
    private final Stage stage = new Stage();

    private final class Chat implements ActorCallbacks {
        private final ActorContext context;

        Chat(ActorContext context) {
            this.context = context;
        }

        @Override
        public void onWebSocket(WebSocket socket) {
            if (socket.path().equals("/refused")) {
                socket.close(4001, "Not you");
                return;
            }
            socket.attach(socket.query("name").orElse("anonymous"));
            stage.log.add("open, hibernates " + socket.hibernate());
            socket.send("welcome");
        }

        @Override
        public void onMessage(WebSocket socket, WebSocketMessage message) {
            stage.log.add(message.text());
            switch (message.text()) {
                case "throw" -> throw new IllegalStateException("secret-detail");
                case "attach too much" ->
                    socket.send("refused " + (catchThrowable(() -> socket.attach("x".repeat(70_000))) != null));
                default ->
                    context.webSockets()
                            .forEach(each -> each.send(socket.attachment(String.class)
                                            .orElseThrow() + " at " + socket.path() + ": " + message.text()));
            }
        }

        @Override
        public void onClose(WebSocket socket, int code, String reason) {
            stage.log.add("closed");
        }
    }

    private static ClientSocket join(RemoteActor actor, String path) {
        ClientSocket socket = actor.socket(path);
        assertThat(socket.nextText()).isEqualTo("welcome");
        return socket;
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void aRefusalOrAnExceptionClosesOnlyThatSocket(LocalEngine engine) {
        RemoteActor actor = stage.on(engine).start(Chat::new);
        try (ClientSocket bystander = join(actor, "/room");
                ClientSocket refused = actor.socket("/refused");
                ClientSocket failing = join(actor, "/room")) {
            assertThat(refused.awaitClose()).isEqualTo(new ClientSocket.Close(4001, "Not you"));
            failing.send("throw");
            assertThat(failing.awaitClose()).isEqualTo(new ClientSocket.Close(1011, "actor.internal_error"));
            assertThat(bystander.ask("hello")).isEqualTo("anonymous at /room: hello");
        }
    }

    @Test
    void onCloseComesOnceAfterTheLastMessage() {
        RemoteActor actor = stage.start(Chat::new);
        try (ClientSocket socket = join(actor, "/room")) {
            socket.send("one");
            socket.send("two");
            socket.close(1000, "");
            stage.awaitLogged("closed");
        }
        stage.hosted().envoy.close();
        assertThat(stage.log).containsExactly("open, hibernates false", "one", "two", "closed");
    }

    @Test
    void aHibernatingSocketKeepsItsPathAndAttachmentAndIsNotOpenedAgain() {
        RemoteActor actor = stage.on(Engines.v2()).start(Chat::new);
        try (ClientSocket socket = join(actor, "/room?name=Ann")) {
            assertThat(socket.ask("attach too much")).isEqualTo("refused true");
            stage.hosted().envoy.sleep(actor.id());
            eventually().until(() -> stage.hosted().envoy.actor(actor.id()).isEmpty());
            assertThat(socket.ask("awake?")).isEqualTo("Ann at /room: awake?");
            assertThat(stage.log).containsExactly("open, hibernates true", "attach too much", "awake?");
        }
    }

    @Test
    void aSocketOverTheHostsLimitIsClosed() {
        RemoteActor actor = stage.with(config -> config.maxSockets(1)).start(Chat::new);
        try (ClientSocket first = join(actor, "/room");
                ClientSocket second = actor.socket("/room")) {
            assertThat(second.awaitClose().reason()).contains("overloaded");
            assertThat(first.ask("hello")).endsWith("hello");
        }
    }
}
