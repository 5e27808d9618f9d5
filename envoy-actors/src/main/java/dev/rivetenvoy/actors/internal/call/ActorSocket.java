package dev.rivetenvoy.actors.internal.call;

import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.wire.BareFrames;
import dev.rivetenvoy.actors.internal.wire.Frame;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One WebSocket of a connection: whole messages in, ordered sends out, and pings to find a dead link. */
@SuppressWarnings("FutureReturnValueIgnored") // Failures come to the listener.
final class ActorSocket implements WebSocket.Listener {
    private static final Duration HANDSHAKE = Duration.ofSeconds(20);
    private static final long PING_SECONDS = 15;

    /** Hears of this socket, with no lock held. */
    interface Owner {
        void received(ActorSocket socket, Frame frame, int bytes);

        /** Called once. The reason begins with a {@code group.code} if the other side gave one. */
        void ended(ActorSocket socket, String reason);
    }

    private final EngineHttp engine;
    private final Owner owner;
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();
    private final CompletableFuture<WebSocket> opened = new CompletableFuture<>();
    private final AtomicBoolean over = new AtomicBoolean();

    /** The JDK takes one send at a time. */
    private CompletableFuture<WebSocket> lastSend = opened;

    private volatile @Nullable Future<?> pinger;
    private volatile boolean heard = true;

    ActorSocket(EngineHttp engine, Owner owner) {
        this.engine = engine;
        this.owner = owner;
    }

    /** Blocks for the token. */
    void dial(String url, @Nullable String params) {
        WebSocket.Builder builder = engine.http.newWebSocketBuilder().connectTimeout(HANDSHAKE);
        engine.config.token().ifPresent(token -> builder.header("x-rivet-token", token));
        String[] more = Stream.concat(
                        Stream.of(
                                "rivet_encoding.bare",
                                "rivet_namespace." + EngineHttp.encode(engine.config.namespace())),
                        Stream.ofNullable(params).map(json -> "rivet_conn_params." + EngineHttp.encode(json)))
                .toArray(String[]::new);
        builder.subprotocols("rivet", more)
                .buildAsync(URI.create("ws" + url.substring("http".length())), this)
                .whenComplete((socket, failure) -> {
                    if (failure != null) {
                        boolean forbidden = failure.getCause() instanceof WebSocketHandshakeException refusal
                                && Set.of(401, 403)
                                        .contains(refusal.getResponse().statusCode());
                        end(forbidden ? "auth.forbidden" : "client.unreachable");
                    }
                });
    }

    synchronized void send(byte[] bytes) {
        lastSend = lastSend.thenCompose(socket -> socket.sendBinary(ByteBuffer.wrap(bytes), true));
    }

    /** Closes behind what was sent. */
    synchronized void close() {
        stop();
        lastSend.thenCompose(socket -> socket.sendClose(WebSocket.NORMAL_CLOSURE, ""))
                .orTimeout(1, TimeUnit.SECONDS)
                .whenComplete((socket, failure) -> opened.thenAcceptAsync(
                        WebSocket::abort, CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run)));
    }

    void end(String reason) {
        if (stop()) {
            opened.thenAccept(WebSocket::abort);
            owner.ended(this, reason);
        }
    }

    @Override
    public void onOpen(WebSocket socket) {
        opened.complete(socket);
        socket.request(Long.MAX_VALUE);
        pinger = engine.timer.scheduleWithFixedDelay(
                () -> {
                    if (!heard) {
                        end("client.timeout");
                    }
                    heard = false;
                    socket.sendPing(ByteBuffer.allocate(0));
                },
                PING_SECONDS,
                PING_SECONDS,
                TimeUnit.SECONDS);
        if (over.get()) {
            stop();
        }
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
        heard = true;
        byte[] bytes = new byte[part.remaining()];
        part.get(bytes);
        if (!last || message.size() > 0) {
            message.writeBytes(bytes);
            if (message.size() > EngineHttp.MAX_ANSWER_BYTES) {
                end("client.invalid_answer");
            }
            if (!last) {
                return null;
            }
            bytes = message.toByteArray();
            message.reset();
        }
        try {
            owner.received(this, BareFrames.readToClient(bytes), bytes.length);
        } catch (InvalidValueException unreadable) {
            end("client.invalid_answer");
        }
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onPong(WebSocket socket, ByteBuffer payload) {
        heard = true;
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
        end(reason);
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable failure) {
        end("client.connection_lost");
    }

    private boolean stop() {
        boolean first = over.compareAndSet(false, true);
        Future<?> running = pinger;
        if (running != null) {
            running.cancel(false);
        }
        return first;
    }
}
