package dev.rivetenvoy.examples.sockets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

@RivetTest
class SocketChatTest {
    private static final class Inbox implements WebSocket.Listener {
        final List<String> lines = new CopyOnWriteArrayList<>();

        @Override
        public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            lines.add(text.toString());
            socket.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
            lines.add("closed " + code);
            return null;
        }

        void awaitLine(String line) {
            await().atMost(Duration.ofSeconds(30)).until(() -> lines.contains(line));
        }
    }

    @Test
    void everyoneHearsEveryone(TestHost host) {
        String room = host.register(SocketChat.TYPE).getOrCreate("socketChat", "lobby");
        Inbox ann = new Inbox();
        Inbox nameless = new Inbox();
        host.webSocket(room, "/?name=Ann", ann);
        ann.awaitLine("Ann joined");
        host.webSocket(room, "/", nameless);
        host.webSocket(room, "/?name=Bob", new Inbox())
                .sendText("hi", true)
                .join()
                .sendClose(1000, "")
                .join();
        ann.awaitLine("Bob left");
        nameless.awaitLine("closed 4000");
        host.sleep(room);
        ann.awaitLine("closed 1012");
        assertThat(ann.lines).containsExactly("Ann joined", "Bob joined", "Bob: hi", "Bob left", "closed 1012");
    }
}
