package dev.rivetenvoy.devkit.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.devkit.internal.world.Machine;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One WebSocket. As on engine 3, a refusal comes as a close, and the socket ends when its actor stops. */
public final class SocketCall extends Tunnel {
    /** Hears from the socket, in events of the client's computer. */
    public interface Client {
        void received(byte[] message, boolean binary);

        void closed(int code, String reason);

        void broke(boolean connected);
    }

    private final Machine machine;
    private @Nullable Client client;

    /** What the client sent before the host accepted. Null from then on. */
    private @Nullable List<TunnelDown> early = new ArrayList<>();

    SocketCall(Machine machine, Connection connection, HttpCall.Head head) {
        super(connection, head);
        this.machine = machine;
    }

    /** From any thread. */
    public void send(byte[] message, boolean binary) {
        machine.execute(() -> connection.toEngine(() -> fromClient(new TunnelDown.SocketMessage(message, binary))));
    }

    /** From any thread: closes behind what was sent. */
    public void close(int code, String reason) {
        machine.execute(() -> connection.toEngine(() -> {
            if (isAttached() || (early != null && !early.isEmpty())) {
                fromClient(new TunnelDown.SocketClose(code, reason));
            } else {
                finish(code, reason);
            }
        }));
    }

    /** From any thread: drops the connection with no closing handshake. */
    public void abort() {
        machine.execute(() -> connection.cut(false));
    }

    void begin(boolean connected, ModelEngine engine, Client listener) {
        client = listener;
        if (!connected) {
            listener.broke(false);
            return;
        }
        connection.onBreak(() -> listener.broke(true), () -> {
            toHost(new TunnelDown.SocketClose(1001, "gateway disconnected"));
            detach();
        });
        connection.toEngine(() -> engine.arrived(this));
    }

    @Override
    Map.Entry<Duration, Refusal> waitLimit() {
        return Map.entry(Duration.ofSeconds(15), Refusal.UNAVAILABLE);
    }

    @Override
    void open(String actorId, long generation) {
        toHost(new TunnelDown.SocketOpen(actorId, generation, forHost.target(), forHost.headers()));
    }

    @Override
    void fromHost(TunnelUp message) {
        List<TunnelDown> held = early;
        if (message instanceof TunnelUp.SocketOpen && held != null) {
            early = null;
            held.forEach(this::fromClient);
        } else if (message instanceof TunnelUp.SocketMessage sent && held == null) {
            connection.toClient(() -> requireNonNull(client).received(sent.data(), sent.binary()));
        } else if (message instanceof TunnelUp.SocketClose close) {
            finish(Objects.requireNonNullElse(close.code(), 1000), Objects.requireNonNullElse(close.reason(), ""));
        } else {
            refuse(Refusal.INTERNAL);
        }
    }

    @Override
    void refuse(Refusal refusal) {
        finish(refusal.closeCode, refusal.reason());
    }

    @Override
    void actorStopped() {
        finish(1012, ErrorCodes.ACTOR_STOPPED);
    }

    private void fromClient(TunnelDown message) {
        if (early != null) {
            early.add(message);
            return;
        }
        toHost(message);
        if (message instanceof TunnelDown.SocketClose close) {
            finish(requireNonNull(close.code()), requireNonNull(close.reason()));
        }
    }

    private void finish(int code, String reason) {
        detach();
        connection.toClient(() -> {
            connection.end();
            requireNonNull(client).closed(code, reason);
        });
    }
}
