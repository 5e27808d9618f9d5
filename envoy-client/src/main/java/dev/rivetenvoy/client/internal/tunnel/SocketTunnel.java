package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.http.WebSocketMessage;
import dev.rivetenvoy.client.internal.engine.EngineLimits;
import dev.rivetenvoy.client.internal.engine.EngineLine;
import dev.rivetenvoy.client.internal.loop.LoopDriver;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The loop's side of a WebSocket: how it begins, ends and hibernates. */
final class SocketTunnel extends Tunnel implements MessageOrder.Receiver {
    /** How long a socket that has a record, but that the engine did not list, may take to show itself. */
    private static final Duration UNLISTED_WAIT = Duration.ofSeconds(5);

    // These three are thread-safe.
    final ActorWebSocket socket;
    final SocketOutput output;
    private final SocketInput input;

    private final MessageOrder order;
    private boolean unlisted;
    private LoopDriver.@Nullable Timer unlistedWait;

    /** The last message that an earlier generation handled. */
    private int inheritedIndex = MessageOrder.ANY;

    /** Set when the socket is left to the next generation, with its record. */
    private boolean leftOpen;

    SocketTunnel(long id, ActorTunnels actor, TunnelDown.SocketOpen open) {
        super(id, actor, EngineLine.ofTunnel(open.generation()));
        socket = new ActorWebSocket(this, open.path(), open.headers());
        output = new SocketOutput(this, false);
        input = new SocketInput(this, false);
        order = new MessageOrder(services, this, 1);
    }

    SocketTunnel(ActorTunnels actor, SocketRecord record, boolean listed) {
        super(record.id(), actor, EngineLine.ENGINE_2);
        unlisted = !listed;
        if (record.generation() >= 0 && record.generation() == generation() - 1) {
            inheritedIndex = record.lastIndex();
        }
        socket = new ActorWebSocket(this, record);
        output = new SocketOutput(this, true);
        input = new SocketInput(this, true);
        order = new MessageOrder(
                services, this, inheritedIndex == MessageOrder.ANY ? MessageOrder.ANY : (inheritedIndex + 1) & 0xFFFF);
        if (listed) {
            actor.open.add(socket);
        }
    }

    boolean hibernates() {
        return socket.hibernates();
    }

    boolean keepsAwake() {
        return !hibernates() && !socket.allowsSleep();
    }

    @Override
    void serve() {
        input.serve();
        if (unlisted) {
            unlistedWait = services.loop().schedule(UNLISTED_WAIT, this::drop);
        }
    }

    /** An open for a socket that hibernates is the same socket. Returns false for any other. */
    boolean reopen() {
        if (!hibernates() || !output.wasAccepted() || !socket.isOpen()) {
            return false;
        }
        confirm();
        inheritedIndex = MessageOrder.ANY;
        input.forgetHandled();
        order.restart(1);
        output.acceptAgain();
        return true;
    }

    @Override
    void received(int index, TunnelDown message) {
        if (message instanceof TunnelDown.SocketMessage || message instanceof TunnelDown.SocketClose) {
            confirm();
            order.accept(index, message);
        } else {
            services.counters().count(Counters.Kind.DROPPED_STRAY_TUNNEL_MESSAGE);
        }
    }

    @Override
    public void inOrder(int index, TunnelDown message) {
        if (message instanceof TunnelDown.SocketMessage data) {
            if (!keepsAwake()) {
                actor.target.noteActivity();
            }
            if (!input.add(
                    index,
                    data.binary() ? WebSocketMessage.ofBytes(data.data()) : WebSocketMessage.ofUtf8(data.data()))) {
                services.counters().count(Counters.Kind.DROPPED_SLOW_SOCKET);
                close(1013, ErrorCodes.WS_RECEIVE_QUEUE_FULL);
            }
        } else if (message instanceof TunnelDown.SocketClose close) {
            closedByPeer(
                    Objects.requireNonNullElse(close.code(), 1005), Objects.requireNonNullElse(close.reason(), ""));
        }
    }

    @Override
    public void gapTooLong() {
        services.counters().count(Counters.Kind.DROPPED_BROKEN_TUNNEL);
        close(1008, ErrorCodes.WS_MESSAGE_INDEX_SKIP);
    }

    /** From any thread. */
    void close(int code, String reason) {
        if (output.close(code, reason)) {
            actor.open.remove(socket);
            input.end(code, reason, true);
        }
    }

    /** From any thread: stores the record. It goes through the loop, so that it cannot follow the record's deletion. */
    @SuppressWarnings("FutureReturnValueIgnored") // The result goes to the returned future.
    CompletableFuture<Boolean> save() {
        KvEntry entry = socket.record(-1, 0).encode();
        CompletableFuture<Boolean> saved = new CompletableFuture<>();
        services.loop().post(() -> {
            if (isFreed() && !leftOpen) {
                saved.complete(false);
            } else {
                actor.target
                        .records()
                        .putAll(List.of(entry))
                        .whenComplete((done, failure) -> Futures.settle(saved, true, failure));
            }
        });
        return saved;
    }

    void pause() {
        input.pause(hibernates());
    }

    /** The generation is stopping in order. */
    void stop(boolean destroyed) {
        if (!hibernates() || destroyed || !socket.isOpen()) {
            close(1012, ErrorCodes.ACTOR_STOPPED);
            return;
        }
        leftOpen = true;
        input.discard();
        int handled = input.lastHandled() != MessageOrder.ANY ? input.lastHandled() : inheritedIndex;
        if (handled != MessageOrder.ANY) {
            keepRecord(actor.target
                    .records()
                    .putAll(List.of(socket.record(generation(), handled).encode())));
        }
        output.seal();
    }

    @Override
    protected boolean sendNext() {
        return !isFreed() && output.sendNext();
    }

    @Override
    void sessionEnded() {
        if (line.closesSocketsWithSession()) {
            closedByPeer(1006, "The connection to the engine was lost");
        }
    }

    @Override
    void cutOff() {
        boolean seen = input.discard();
        boolean answered = output.wasAccepted() || !socket.isOpen();
        leftOpen = hibernates() && output.wasAccepted() && (leftOpen || socket.isOpen());
        List<TunnelUp> unsent = output.discard();
        List<TunnelUp> last = unsent.subList(0, Math.min(unsent.size(), EngineLimits.MAX_SOCKET_BURST));
        last.forEach(this::send);
        boolean whole = last.size() == unsent.size();
        // If messages were dropped, the socket is closed so that its client can tell.
        leftOpen &= whole;
        if (!leftOpen && last.stream().noneMatch(TunnelUp.SocketClose.class::isInstance)) {
            send(
                    seen || answered
                            ? new TunnelUp.SocketClose(1012, ErrorCodes.ACTOR_STOPPED, false)
                            : new TunnelUp.SocketClose(1011, Refusal.WRONG_GENERATION.code(), false));
        }
        finish();
    }

    @Override
    void drop() {
        closedByPeer(1006, "The engine no longer knows the socket");
    }

    /** Frees the tunnel, and the record unless the socket lives on. */
    void finish() {
        if (isFreed()) {
            return;
        }
        if (unlistedWait != null) {
            unlistedWait.cancel();
        }
        order.clear();
        actor.open.remove(socket);
        if (hibernates() && !leftOpen) {
            keepRecord(actor.target.records().deleteAll(List.of(SocketRecord.key(id))));
        }
        actor.open.awaitDelivery(input);
        free();
    }

    private void closedByPeer(int code, String reason) {
        output.discard();
        input.end(code, reason, false);
        finish();
    }

    private void confirm() {
        if (unlisted) {
            unlisted = false;
            actor.open.add(socket);
            if (unlistedWait != null) {
                unlistedWait.cancel();
            }
        }
    }

    /** A failure is only logged: the next start deletes a stale record, and handles unrecorded messages again. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void keepRecord(CompletableFuture<Void> change) {
        change.whenComplete((done, failure) -> {
            if (failure != null) {
                actor.target.log().debug("A hibernating socket's record was not updated: " + failure.getMessage());
            }
        });
    }

    private long generation() {
        return actor.target.log().generation();
    }
}
