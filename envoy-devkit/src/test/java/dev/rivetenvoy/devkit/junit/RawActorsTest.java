package dev.rivetenvoy.devkit.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plain actors on the real engine. {@link InMemoryTest} runs the same tests. */
@RivetTest
class RawActorsTest {
    record Echo(ActorContext context, BlockingQueue<String> closes) implements ActorCallbacks {
        @Override
        public Response onRequest(Request request) throws Exception {
            return switch (request.segments().get(0)) {
                case "body" -> Response.bytes(request.bytes());
                case "count" -> {
                    int count = Integer.parseInt(context.kv().getString("count").orElse("0")) + 1;
                    context.kv().put("count", Integer.toString(count));
                    yield Response.text(count + " in " + context.generation());
                }
                case "destroy" -> {
                    context.destroy();
                    yield Response.status(204);
                }
                default ->
                    Response.text(request.method() + " " + request.target() + " "
                            + request.header("x-mine").orElse("") + " "
                            + request.header("x-rivet-token").isPresent());
            };
        }

        @Override
        public void onWebSocket(WebSocket socket) {}

        @Override
        public void onMessage(WebSocket socket, WebSocketMessage message) {
            if (message.text().equals("bye")) {
                socket.close(4000, "asked");
            } else {
                socket.send(message.text());
            }
        }

        @Override
        public void onClose(WebSocket socket, int code, String reason) {
            closes.add(code + " " + reason);
        }
    }

    record Heard(BlockingQueue<String> events) implements java.net.http.WebSocket.Listener {
        Heard() {
            this(new LinkedBlockingQueue<>());
        }

        @Override
        public CompletionStage<?> onText(java.net.http.WebSocket socket, CharSequence text, boolean last) {
            events.add(text.toString());
            socket.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(java.net.http.WebSocket socket, int code, String reason) {
            events.add(code + " " + reason.split("#", -1)[0]);
            return null;
        }

        String next() throws InterruptedException {
            return events.poll(1, TimeUnit.MINUTES);
        }
    }

    private final BlockingQueue<String> closes = new LinkedBlockingQueue<>();
    private String id;

    @BeforeEach
    void host(TestHost host) {
        id = host.register(ActorType.of("echo", context -> new Echo(context, closes)))
                .getOrCreate("echo", "k");
    }

    @Test
    void aRequestArrivesWithoutTheToken(TestHost host) {
        assertThat(host.send(host.request(id, "/a%20b?x=1")
                                .header("X-Mine", "1")
                                .header("X-Mine", "2")
                                .DELETE())
                        .body())
                .isEqualTo("DELETE /request/a%20b?x=1 1, 2 false");
    }

    @Test
    void bodiesLargerThanTheWindowsPassBothWays(TestHost host) throws Exception {
        byte[] body = new byte[3_000_000];
        new Random(1).nextBytes(body);
        HttpRequest.Builder request = host.request(id, "/body").POST(HttpRequest.BodyPublishers.ofByteArray(body));
        try (InputStream answer =
                host.send(request, HttpResponse.BodyHandlers.ofInputStream()).body()) {
            assertThat(answer.readAllBytes()).isEqualTo(body);
        }
    }

    @Test
    void dataOutlivesSleepACrashAndACut(TestHost host) {
        assertThat(host.send(host.request(id, "/count")).body()).isEqualTo("1 in 0");
        host.sleep(id);
        assertThat(host.send(host.request(id, "/count")).body()).isEqualTo("2 in 1");
        host.crash();
        assertThat(host.send(host.request(id, "/count")).body()).isEqualTo("3 in 2");
        host.cutLink();
        assertThat(host.send(host.request(id, "/count")).body()).startsWith("4 in ");
    }

    @Test
    void theEngineRefusesAWrongTokenAndADestroyedActor(TestHost host) {
        HttpResponse<String> refused = host.send(host.request(id, "/count").setHeader("x-rivet-token", "wrong"));
        assertThat(refused.statusCode()).isEqualTo(401);
        assertThat(refused.headers().firstValue("x-rivet-error")).contains("auth.invalid_token");
        host.send(host.request(id, "/count"));
        host.send(host.request(id, "/destroy"));
        org.awaitility.Awaitility.await()
                .until(() -> host.send(host.request(id, "/other")).statusCode() == 404);
        assertThat(host.getOrCreate("echo", "k")).isEqualTo(id);
        assertThat(host.send(host.request(id, "/count")).body()).startsWith("1 in ");
    }

    @Test
    void aSocketKeepsItsOrderAndTellsEachSideOfItsClose(TestHost host) throws Exception {
        Heard first = new Heard();
        java.net.http.WebSocket socket = host.webSocket(id, "/", first);
        for (String text : List.of("one", "é", "bye")) {
            socket.sendText(text, true).join();
        }
        assertThat(List.of(first.next(), first.next(), first.next())).containsExactly("one", "é", "4000 asked");
        assertThat(closes.poll(1, TimeUnit.MINUTES)).isEqualTo("4000 asked");

        // The engine can report a close that comes while the socket is still opening as its own, with 1001.
        Heard second = new Heard();
        socket = host.webSocket(id, "/", second).sendText("last", true).join();
        assertThat(second.next()).isEqualTo("last");
        socket.sendClose(4001, "done").join();
        assertThat(closes.poll(1, TimeUnit.MINUTES)).isEqualTo("4001 done");
    }

    @Test
    void aSocketEndsWithItsActorAndWithItsHostsLink(TestHost host) throws Exception {
        Heard heard = new Heard();
        host.webSocket(id, "/", heard).sendText("here", true).join();
        assertThat(heard.next()).isEqualTo("here");
        host.sleep(id);
        assertThat(heard.next()).isEqualTo("1012 actor.stopped");
        host.webSocket(id, "/", heard).sendText("again", true).join();
        assertThat(heard.next()).isEqualTo("again");
        host.cutLink();
        assertThat(heard.next()).startsWith("1011 ");
    }
}
