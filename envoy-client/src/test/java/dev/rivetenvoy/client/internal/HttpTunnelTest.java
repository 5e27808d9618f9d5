package dev.rivetenvoy.client.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.http.BadRequestException;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.protocol.AbortReason;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpTunnelTest {
    private static final int WINDOW = 1 << 20;
    private static final TunnelDown ABORT =
            new TunnelDown.RequestAbort("a", 0L, new AbortReason(AbortReason.Kind.CANCELLED, null));
    private static final Rig.Handler ENDLESS =
            (context, request) -> request.path().equals("/ping")
                    ? Response.text("pong")
                    : Response.stream(out -> {
                        while (true) {
                            out.write(new byte[64 * 1024]);
                        }
                    });

    private final List<Object> seen = new ArrayList<>();

    private static TunnelDown chunk(int bytes, boolean finish) {
        return new TunnelDown.RequestChunk(new byte[bytes], finish);
    }

    private static Rig.Tunnel post(Rig rig, Map<String, String> headers) {
        return rig.request("a", 0L, "POST", "/", headers);
    }

    private Rig reading() {
        return Rig.running(Rig.serving((context, request) -> {
            try {
                seen.add(request.body().transferTo(OutputStream.nullOutputStream()));
            } catch (IOException cutShort) {
                seen.add("cut short");
            }
            return Response.status(204);
        }));
    }

    @Test
    void aSmallRequestIsDispatchedWholeAndAnsweredInOneMessage() {
        try (Rig rig = Rig.running(
                Rig.serving((context, request) -> Response.text(request.body().available() + "")))) {
            Rig.Tunnel call = post(rig, Map.of("content-length", "5")).send(chunk(2, false));
            assertThat(call.answers()).isEmpty();
            assertThat(call.send(chunk(3, true)).answers()).hasSize(1);
            assertThat(call.text()).isEqualTo("5");
            assertThat(call.head().headers()).containsEntry("content-length", "1");
        }
    }

    @Test
    void thePathQueryAndHeadersAreDecodedAndTheTokenIsHidden() {
        try (Rig rig = Rig.running(Rig.serving((context, request) -> {
            Collections.addAll(
                    seen,
                    request.segments(),
                    request.queryValues("q"),
                    request.cookie("b").orElseThrow(),
                    request.headers().keySet());
            return Response.status(200)
                    .addHeader("set-cookie", "a=1")
                    .addHeader("Set-Cookie", "b=2")
                    .addHeader("vary", "x")
                    .addHeader("vary", "y")
                    .withHeader("connection", "close");
        }))) {
            Rig.Tunnel call = rig.request(
                    "a",
                    null,
                    "GET",
                    "/a%2Fb/c+d?q=1+2&q=%C3%A9",
                    Map.of("cookie", "a=1; b=2", "x-rivet-token", "secret"));
            assertThat(seen).containsExactly(List.of("a/b", "c+d"), List.of("1 2", "é"), "2", Set.of("cookie"));
            assertThat(call.head().headers())
                    .containsOnly(
                            Map.entry("set-cookie", "a=1"),
                            Map.entry("Set-cookie", "b=2"),
                            Map.entry("vary", "x, y"),
                            Map.entry("content-length", "0"));
        }
        assertThatThrownBy(() -> Response.status(200).withHeader("a", "b\r\nc: d"))
                .hasMessageContaining("line break");
    }

    @ParameterizedTest
    @CsvSource({"HEAD,200", "GET,204", "GET,304"})
    void someResponsesHaveNoBody(String method, int status) {
        try (Rig rig = Rig.running(Rig.serving(
                (context, request) -> Response.stream(out -> out.write(1)).withStatus(status)))) {
            Rig.Tunnel call = rig.request("a", 0L, method, "/", Map.of());
            assertThat(call.answers()).hasSize(1);
            assertThat(call.head().stream() + call.text()).isEqualTo("false");
        }
    }

    @Test
    void noRefusalOrHeaderIsTooLargeForTheLink() {
        String huge = "x".repeat(40 << 20);
        try (Rig rig = Rig.running(Rig.serving((context, request) -> {
            if (request.path().equals("/header")) {
                return Response.status(200).withHeader("a", huge);
            }
            throw new BadRequestException(400, "a.b", huge, null);
        }))) {
            assertThat(rig.request("a", null, "GET", "/", Map.of()).text().length())
                    .isLessThan(10_000);
            assertThat(rig.get("/header").head().status()).isEqualTo(500);
        }
    }

    @Test
    void anUploadIsCreditedAsItIsRead() {
        try (Rig rig = reading()) {
            Rig.Tunnel call = post(rig, Map.of());
            IntStream.range(0, 32).forEach(i -> call.send(chunk(64 * 1024, false)));
            assertThat(call.answers()).hasSize(8).last().isEqualTo(new TunnelUp.RequestWindow(2 * WINDOW));
            call.send(chunk(0, true));
            assertThat(seen).containsExactly(2L * WINDOW);
        }
    }

    @Test
    void aBodyThatWasCutShortNeverLooksWhole() {
        try (Rig rig = reading()) {
            post(rig, Map.of()).send(chunk(1, false)).send(ABORT);
            post(rig, Map.of("content-length", "100000")).send(chunk(1, true));
            assertThat(post(rig, Map.of()).send(5, chunk(1, true)).text()).contains("message 5 came where 1 was due");
            assertThat(post(rig, Map.of()).send(chunk(WINDOW + 1, false)).text())
                    .contains("overran");
            post(rig, Map.of()).send(chunk(1, false));
            rig.reconnect();
            assertThat(seen).hasSize(5).containsOnly("cut short");
        }
    }

    @Test
    void anAbortReachesTheHandlerOrKeepsItFromRunning() {
        try (Rig rig = Rig.running(Rig.serving((context, request) -> {
            request.onCancel(() -> seen.add("cancelled " + request.isCancelled()));
            return Response.later(new CompletableFuture<>());
        }))) {
            rig.tunnel()
                    .send(2, ABORT)
                    .send(new TunnelDown.RequestStart("a", 0L, "GET", "/", Map.of(), null, false, true));
            assertThat(rig.core.diagnostics().requests()).isZero();
            assertThat(rig.get("/").send(ABORT).answers()).isEmpty();
            assertThat(seen).containsExactly("cancelled true");
        }
    }

    @Test
    void aStalledDownloadStopsAtTheWindowAndHoldsNoTurn() {
        try (Rig rig = Rig.running(Rig.serving(ENDLESS))) {
            Rig.Tunnel download = rig.get("/");
            assertThat(download.text()).hasSize(WINDOW);
            assertThat(rig.get("/ping").text()).isEqualTo("pong");
            assertThat(download.send(new TunnelDown.ResponseWindow(WINDOW / 2)).text())
                    .hasSize(WINDOW * 3 / 2);
            assertThat(download.send(new TunnelDown.ResponseWindow(9L * WINDOW)).last())
                    .isInstanceOf(TunnelUp.ResponseAbort.class);
        }
    }

    @Test
    void eventsGoAtOnceButNeverMoreThan64ChunksAreUncredited() {
        List<ActorContext> contexts = new ArrayList<>();
        try (Rig rig = Rig.running(Rig.serving((context, request) -> Response.events(events -> {
            contexts.add(context);
            for (int i = 0; i < 100; i++) {
                events.send("a\nb");
                context.kv().get("pause");
            }
        })))) {
            Rig.Tunnel stream = rig.get("/");
            assertThat(contexts).hasSize(1);
            assertThat(stream.answers()).hasSizeBetween(64, 65);
            stream.send(new TunnelDown.ResponseWindow(stream.text().length()));
            assertThat(stream.text()).isEqualTo("data: a\ndata: b\n\n".repeat(100));
        }
    }

    @Test
    void aWriterThatFailsBreaksItsResponseAndEngine2GetsItBuffered() {
        try (Rig rig = Rig.running(Rig.serving((context, request) -> Response.stream(out -> {
            out.write('x');
            out.flush();
            if (request.path().equals("/fail")) {
                throw new IOException("secret");
            }
        })))) {
            assertThat(rig.get("/fail").last())
                    .isEqualTo(new TunnelUp.ResponseAbort(new AbortReason(AbortReason.Kind.HANDLER_ERROR, null)));
            assertThat(rig.request("a", null, "GET", "/fail", Map.of()).head().status())
                    .isEqualTo(500);
            Rig.Tunnel buffered = rig.request("a", null, "GET", "/", Map.of());
            assertThat(buffered.head().stream() + buffered.text()).isEqualTo("falsex");
        }
    }

    @Test
    void pongsEventsAndStoragePassBulkDataWhichStillMoves() {
        List<ActorContext> contexts = new ArrayList<>();
        try (Rig rig = Rig.running(context -> {
            contexts.add(context);
            return Rig.serving(ENDLESS).create(context);
        })) {
            rig.wire().clogged = true;
            IntStream.range(0, 8).forEach(i -> rig.get("/"));
            assertThat(rig.wire().backlog).isLessThan(WINDOW);
            List<ToRivet> sent = new ArrayList<>();
            rig.wire().onSend = sent::add;
            List<CompletableFuture<Void>> puts = IntStream.range(0, 20)
                    .mapToObj(i -> contexts.get(0).kv().async().putAll(List.of(KvEntry.of("k", new byte[100_000]))))
                    .toList();
            contexts.get(0).sleep();
            rig.deliver(new ToEnvoy.Ping(1));
            assertThat(sent).hasExactlyElementsOfTypes(ToRivet.Pong.class, ToRivet.Events.class);
            rig.wire().backlog = 0;
            rig.wire().clogged = false;
            rig.onLoop(rig.wire().events::wrote);
            assertThat(sent.get(2)).isInstanceOf(ToRivet.Kv.class);
            assertThat(sent.subList(3, 8)).hasAtLeastOneElementOfType(ToRivet.Tunnel.class);
            assertThat(puts).allMatch(CompletableFuture::isDone);
        }
    }

    @Test
    void overloadAndStrangersGetAQuick503() {
        try (Rig rig = Rig.running(EnvoyConfig.builder()
                .maxRequestsPerActor(2)
                .maxRequests(3)
                .actor("t", Rig.serving((context, request) -> Response.later(new CompletableFuture<>()))))) {
            rig.start("b", 0);
            rig.get("/");
            rig.get("/");
            Rig.Tunnel third = rig.get("/");
            rig.request("b", 0L, "GET", "/", Map.of());
            assertThat(Stream.of(
                            third,
                            rig.request("b", 0L, "GET", "/", Map.of()),
                            rig.request("b", 1L, "GET", "/", Map.of()),
                            rig.request("c", null, "GET", "/", Map.of())))
                    .extracting(call -> call.head().headers().get("x-rivet-error"))
                    .containsExactly(
                            "envoy.actor_overloaded",
                            "envoy.host_overloaded",
                            "envoy.actor_generation_mismatch",
                            "guard.actor_stopped_while_waiting");
        }
    }

    @Test
    void onEngine2AResponseOutlivesTheSocketAndStoppedWaitsBehindIt() {
        CompletableFuture<Response> later = new CompletableFuture<>();
        try (Rig rig = Rig.running(Rig.serving((context, request) -> Response.later(later)))) {
            Rig.Tunnel call = rig.request("a", null, "GET", "/", Map.of());
            rig.stop("a", 0, Command.StopCause.SLEEP_INTENT);
            rig.cut();
            later.complete(Response.text("late"));
            rig.awaitDial();
            rig.accept();
            assertThat(call.text()).isEqualTo("late");
            rig.pass(249);
            assertThat(rig.stopped()).isNull();
            rig.pass(1);
            assertThat(rig.stopped().ok()).isTrue();
        }
    }
}
