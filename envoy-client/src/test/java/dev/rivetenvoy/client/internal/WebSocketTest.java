package dev.rivetenvoy.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WebSocketTest {
    private static final byte[] TAKEOVER_MARK = {(byte) 0x81, 3};

    private final List<String> seen = new ArrayList<>();
    private final Rig rig = Rig.running(this::actor);
    private ActorContext context;

    private ActorCallbacks actor(ActorContext given) {
        context = given;
        return new ActorCallbacks() {
            @Override
            public void onWebSocket(WebSocket socket) {
                socket.attach("ann");
                seen.add("hibernates " + socket.hibernate());
            }

            @Override
            public void onMessage(WebSocket socket, WebSocketMessage message) {
                switch (message.text()) {
                    case "throw" -> throw new IllegalStateException("secret");
                    case "block" -> given.await(new CompletableFuture<>());
                    case "burst" -> IntStream.range(0, 100).forEach(i -> socket.send("" + i));
                    case "flood" -> IntStream.range(0, 100).forEach(i -> socket.send(new byte[100_000]));
                    case "who" -> socket.send(socket.attachment(String.class).orElseThrow() + socket.path());
                    default -> seen.add(message.text());
                }
            }

            @Override
            public void onClose(WebSocket socket, int code, String reason) {
                seen.add("closed " + code);
            }
        };
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private static TunnelDown text(String text) {
        return new TunnelDown.SocketMessage(text.getBytes(UTF_8), false);
    }

    @Test
    void messagesAndClosesAreOrderedByIndex() {
        Rig.Tunnel socket = rig.socket(0L);
        assertThat(context.webSockets()).hasSize(1);
        socket.send(4, new TunnelDown.SocketClose(1001, "gateway"))
                .send(2, text("b"))
                .send(1, text("a"))
                .send(1, text("a"))
                .send(3, new TunnelDown.SocketClose(4000, "bye"));
        assertThat(seen).containsExactly("hibernates false", "a", "b", "closed 4000");
        assertThat(context.webSockets()).isEmpty();
    }

    @Test
    void orderHoldsAcrossTheWrap() {
        Rig.Tunnel socket = rig.socket(0L);
        rig.deliver(IntStream.range(1, 65_535)
                .mapToObj(i -> new ToEnvoy.Tunnel(socket.id, i, text("")))
                .toArray(ToEnvoy[]::new));
        socket.send(65_537, text("c")).send(65_536, text("b")).send(65_535, text("a"));
        assertThat(seen).hasSize(65_538).endsWith("a", "b", "c");
    }

    @Test
    void aGapAFailureOrAFullQueueClosesThatSocketAlone() {
        Rig.Tunnel gap = rig.socket(0L).send(2, text("b"));
        rig.pass(1000);
        Rig.Tunnel failed = rig.socket(0L).send(text("throw"));
        Rig.Tunnel full = rig.socket(0L).send(text("block"));
        IntStream.range(0, 33).forEach(i -> full.send(new TunnelDown.SocketMessage(new byte[1 << 20], true)));
        assertThat(Stream.of(gap, failed, full))
                .extracting(Rig.Tunnel::last)
                .containsExactly(
                        new TunnelUp.SocketClose(1008, "ws.message_index_skip", false),
                        new TunnelUp.SocketClose(1011, "actor.internal_error", false),
                        new TunnelUp.SocketClose(1013, "ws.receive_queue_full", false));
        assertThat(rig.core.actors.size()).isOne();
    }

    @Test
    void aBurstIsPaced() {
        Rig.Tunnel socket = rig.socket(0L);
        rig.pass(1);
        assertThat(socket.send(text("burst")).messages()).hasSize(32);
        rig.pass(3);
        assertThat(socket.messages()).hasSize(100).isSortedAccordingTo(Comparator.comparing(Integer::valueOf));
    }

    @Test
    void aSendThatFindsNoRoomInTimeClosesWith1013() {
        Rig.Tunnel socket = rig.socket(0L);
        rig.wire().clogged = true;
        socket.send(text("flood"));
        assertThat(rig.core.diagnostics().outboundBytes()).isLessThanOrEqualTo(1 << 20);
        rig.pass(10_000);
        assertThat(seen).endsWith("closed 1013");
    }

    @Test
    void aSocketEndsWithTheStopOrOnEngine3WithTheSession() {
        rig.socket(0L);
        rig.reconnect();
        Rig.Tunnel socket = rig.socket(0L);
        rig.stop("a", 0, Command.StopCause.SLEEP_INTENT);
        rig.pass(100);
        assertThat(seen).containsSubsequence("closed 1006", "closed 1012");
        assertThat(socket.last()).isEqualTo(new TunnelUp.SocketClose(1012, "actor.stopped", false));
    }

    @Test
    void aHibernatingSocketGoesOnInTheNextGenerationWithoutRepeats() {
        Rig.Tunnel socket = rig.socket(null).send(text("one"));
        assertThat(socket.answers()).containsExactly(new TunnelUp.SocketOpen(true), new TunnelUp.SocketAck(1));
        rig.stop("a", 0, Command.StopCause.SLEEP_INTENT);
        socket.send(text("two"));
        rig.pass(300);
        rig.start("a", 1, socket.id, 99L);
        socket.send(1, text("one")).send(2, text("two")).send(3, text("who"));
        assertThat(seen).containsExactly("hibernates true", "one", "two");
        assertThat(socket.messages()).containsExactly("ann/x");
        assertThat(rig.new Tunnel(99).last()).isEqualTo(new TunnelUp.SocketClose(1011, "ws.not_restored", false));
        socket.send(4, new TunnelDown.SocketClose(1000, ""));
        assertThat(rig.store.kv.keySet()).containsExactly(TAKEOVER_MARK);
    }

    @Test
    void theStoredRecordOfTheFirstReleaseIsClosedWhenTheEngineNoLongerListsIt() {
        rig.store.kv.put(
                HexFormat.of().parseHex("81020000000000000007"),
                HexFormat.of().parseHex("01" + "00022f79" + "0000" + "ffffffffffffffff" + "0000" + "22626f22"));
        rig.start("a", 1, 7L);
        assertThat(rig.new Tunnel(7).send(5, text("who")).messages()).containsExactly("bo/y");
        rig.start("a", 2);
        rig.pass(5000);
        assertThat(seen).containsExactly("closed 1006");
        assertThat(rig.store.kv.keySet()).containsExactly(TAKEOVER_MARK);
    }
}
