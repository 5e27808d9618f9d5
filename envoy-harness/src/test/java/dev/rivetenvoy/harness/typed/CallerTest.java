package dev.rivetenvoy.harness.typed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import brave.handler.MutableSpan;
import brave.handler.SpanHandler;
import brave.propagation.TraceContext;
import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.client.ActorInfo;
import dev.rivetenvoy.actors.typescript.TypeScript;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.probe.Room;
import dev.rivetenvoy.harness.probe.RoomActor;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Node;
import dev.rivetenvoy.harness.support.RealEngineOnly;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.brave.bridge.BraveCurrentTraceContext;
import io.micrometer.tracing.brave.bridge.BravePropagator;
import io.micrometer.tracing.brave.bridge.BraveTracer;
import io.micrometer.tracing.brave.bridge.W3CPropagation;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingReceiverTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingSenderTracingObservationHandler;
import java.lang.reflect.Proxy;
import java.math.BigInteger;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@RivetTest
class CallerTest {
    private static String code(Runnable call) {
        return catchThrowableOfType(ActorCallException.class, call::run).code();
    }

    private static void findsCreatesListsAndDestroys(TestHost host) {
        ActorDirectory<Room> rooms = host.register(Room.class, RoomActor::new);
        assertThat(code(rooms.get("nobody").proxy()::info)).isEqualTo("actor.not_found");
        List<List<String>> keys =
                List.of(List.of("a b+é"), List.of("a", "b"), List.of("a,b"), List.of("a/b", "", "\\"));
        for (List<String> key : keys) {
            assertThat(rooms.getOrCreate(key.toArray(String[]::new))
                            .proxy()
                            .info()
                            .key())
                    .isEqualTo(key);
        }
        assertThat(rooms.list().map(ActorInfo::key)).containsExactlyInAnyOrderElementsOf(keys);
        ActorHandle<Room> made = rooms.withInput(Map.of("topic", "tea")).create("made");
        assertThat(rooms.withParams(Map.of("name", "Zoë (😀)"))
                        .byId(made.id())
                        .async(room -> room.post("hi"))
                        .join()
                        .from())
                .isEqualTo("Zoë (😀)");
        assertThat(rooms.get("made").proxy().info().topic()).isEqualTo("tea");
        assertThat(code(() -> rooms.create("made"))).isEqualTo("actor.duplicate_key");
        ActorHandle<Room> resolved = rooms.getOrCreate("a,b");
        resolved.proxy().visit();
        resolved.destroy();
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> resolved.proxy().visit() == 1);
    }

    @Test
    void onEngine3(TestHost host) {
        findsCreatesListsAndDestroys(host);
    }

    @Test
    @RivetTest(engine = LocalEngine.VERSION_2)
    @RealEngineOnly("engine 2")
    void onEngine2(TestHost host) {
        findsCreatesListsAndDestroys(host);
    }

    @Test
    void aConnectionReconnectsAndSubscribesAgainUnlessItIsRefused(TestHost host) {
        ActorDirectory<Room> rooms = host.register(Room.class, RoomActor::new);
        ActorHandle<Room> room = rooms.withParams(Map.of("name", "Zoë (1+1)")).getOrCreate("r");
        List<String> heard = new CopyOnWriteArrayList<>();
        Room.Events listener = (Room.Events) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Room.Events.class}, (proxy, method, arguments) -> {
                    heard.add(method.getName() + " " + arguments[0]);
                    return null;
                });
        try (ActorConnection<Room> connection = room.connect(Room.Events.class, listener)) {
            connection.onReconnect(() -> heard.add("again " + connection.proxy().members()));
            assertThat(IntStream.range(0, 200).mapToObj(i -> connection.async(Room::visit)).toList().stream()
                            .map(CompletableFuture::join))
                    .isSorted()
                    .doesNotHaveDuplicates();
            host.crash();
            await().atMost(Duration.ofMinutes(1)).until(() -> heard.contains("again [Zoë (1+1)]"));
            room.proxy().shout("hey");
            await().untilAsserted(() ->
                    assertThat(heard).startsWith("welcome Zoë (1+1)").endsWith("shout hey"));
            try (ActorConnection<Room> byId = rooms.byId(room.id()).connect()) {
                assertThat(byId.proxy().visit()).isEqualTo(201);
            }
            assertThatThrownBy(() -> connection.async(each -> each.visit() + 1)).hasMessageContaining("untouched");
        }
        ActorConnection<Room> banned =
                rooms.withParams(Map.of("name", "banned")).get("r").connect();
        assertThat(code(banned.proxy()::info)).isEqualTo("user.banned");
        assertThatThrownBy(banned.closed()::join).hasMessageContaining("You are banned");
    }

    @Test
    void aScopedTokenReachesOneActor(TestHost host) {
        ActorDirectory<Room> rooms = host.register(Room.class, RoomActor::new);
        ActorHandle<Room> mine = rooms.getOrCreate("mine");
        try (ActorClient browser = ActorClient.create(host.config().toBuilder()
                .token(mine.issueToken(Duration.ofMinutes(5)))
                .build())) {
            assertThat(browser.directory(Room.class).byId(mine.id()).proxy().visit())
                    .isOne();
            assertThat(code(browser.directory(Room.class)
                            .byId(rooms.getOrCreate("other").id())
                            .proxy()::visit))
                    .isEqualTo("auth.insufficient_permissions");
        }
    }

    @Test
    void rawHandlersShareTheStateAndTheConnectHook(TestHost host) throws Exception {
        String id =
                host.register(Ledger.class, LedgerActor::new).getOrCreate("a").id();
        HttpRequest.BodyPublisher none = HttpRequest.BodyPublishers.noBody();
        assertThat(host.send(host.request(id, "/").POST(none)).body()).isEqualTo("1");
        assertThat(host.send(host.request(id, "/?banned").POST(none)).body()).contains("Go away");
        BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        java.net.http.WebSocket.Listener listener = new java.net.http.WebSocket.Listener() {
            @Override
            public CompletionStage<?> onText(java.net.http.WebSocket socket, CharSequence text, boolean last) {
                heard.add(text.toString());
                return socket.sendClose(1000, "");
            }

            @Override
            public CompletionStage<?> onClose(java.net.http.WebSocket socket, int code, String reason) {
                heard.add(reason);
                return null;
            }
        };
        host.webSocket(id, "/?banned", listener)
                .sendText("no", true)
                .exceptionally(closed -> null)
                .join();
        assertThat(heard.take()).isEqualTo("user.banned");
        host.webSocket(id, "/", listener).sendText("line ", true).join();
        assertThat(heard.take()).isEqualTo("line 2");
    }

    @Test
    void actorsCallEachOtherInACircleWithinOneTrace(TestHost host) {
        Queue<MutableSpan> spans = new ConcurrentLinkedQueue<>();
        try (brave.Tracing tracing = brave.Tracing.newBuilder()
                .propagationFactory(new W3CPropagation())
                .supportsJoin(false)
                .addSpanHandler(new SpanHandler() {
                    @Override
                    public boolean end(TraceContext context, MutableSpan span, Cause cause) {
                        return spans.add(span);
                    }
                })
                .build()) {
            BraveTracer tracer =
                    new BraveTracer(tracing.tracer(), new BraveCurrentTraceContext(tracing.currentTraceContext()));
            BravePropagator propagator = new BravePropagator(tracing);
            ObservationRegistry registry = ObservationRegistry.create();
            registry.observationConfig()
                    .observationHandler(new ObservationHandler.FirstMatchingCompositeObservationHandler(
                            new PropagatingSenderTracingObservationHandler<>(tracer, propagator),
                            new PropagatingReceiverTracingObservationHandler<>(tracer, propagator),
                            new DefaultTracingObservationHandler(tracer)));
            host.configure(settings -> settings.observationRegistry(registry)).register(Ledger.class, LedgerActor::new);
            try (ActorClient traced = ActorClient.create(
                    host.config().toBuilder().observationRegistry(registry).build())) {
                Ledger ledger = traced.getOrCreate(Ledger.class, "A");
                assertThat(ledger.askOther("B", 3)).isEqualTo("ABAB");
                await().untilAsserted(() -> assertThat(spans)
                        .filteredOn(span -> span.name().contains("ledger"))
                        .hasSize(12)
                        .extracting(MutableSpan::traceId)
                        .containsOnly(spans.stream()
                                .filter(span -> span.name().contains("ledger"))
                                .findFirst()
                                .orElseThrow()
                                .traceId()));
                assertThat(spans).anyMatch(span -> span.name().startsWith("kv"));
            }
        }
    }

    @Test
    @RealEngineOnly("a host in another process")
    void theOfficialSdksActorsCanBeCalled() throws Exception {
        String pool = Engines.newPool();
        Process peer = Node.peer(Engines.v3(), pool);
        try (ActorClient actors =
                ActorClient.create(Engines.v3().config().pool(pool).build())) {
            ActorHandle<Room> room = actors.directory(Room.class)
                    .withInput(Map.of("topic", "tea"))
                    .withParams(Map.of("name", "ann"))
                    .getOrCreate(pool);
            Object[] values = {
                1L,
                1.5,
                1_700_000_000_000L,
                "é",
                null,
                List.of("$x", 1L),
                BigInteger.TWO.pow(70),
                Set.of("a"),
                Instant.ofEpochMilli(1500),
                new byte[] {1}
            };
            try (ActorConnection<Room> connection = room.connect()) {
                for (Room calls : List.of(room.proxy(), connection.proxy())) {
                    assertThat(calls.info().topic() + calls.post("hi").from()).isEqualTo("teaann");
                    assertThat(calls.echo(values)).isEqualTo(values);
                    assertThat(catchThrowableOfType(ActorCallException.class, () -> calls.refuse("no"))
                                    .metadata(Map.class)
                                    .orElseThrow()
                                    .get("reason"))
                            .isEqualTo("no");
                }
            }
        } finally {
            peer.destroyForcibly();
        }
    }

    @Test
    @RealEngineOnly("no engine, so once is enough")
    void aCallerCompilesAgainstTheDeclarationsAndAWrongOneDoesNot() throws Exception {
        String caller = """
                import type { Client, Message } from "./actors";
                declare const client: Client;
                const room = client.room.getOrCreate(["lobby"]);
                const posted: Message = await room.post(%s);
                const sequence: number = posted.seq;
                room.connect().on("whisper", (from, text) => from.length + text.length + sequence);
                await client.ledger.get("a").addIn("PT1S");
                """;
        Node.run("true");
        TypeScript.main(new String[] {
            Node.FOLDER.resolve("actors.d.ts").toString(), Room.class.getName(), Ledger.class.getName()
        });
        Files.writeString(Node.FOLDER.resolve("caller.ts"), caller.formatted("\"hi\""));
        assertThat(Node.typeCheck("caller.ts")).isEqualTo(Map.entry(0, ""));
        Files.writeString(Node.FOLDER.resolve("caller.ts"), caller.formatted("42"));
        assertThat(Node.typeCheck("caller.ts").getValue())
                .contains("'number' is not assignable to parameter of type 'string'");
    }
}
