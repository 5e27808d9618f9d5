package dev.rivetenvoy.actors.internal.caller;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.engine.EngineClients;
import dev.rivetenvoy.client.spi.EngineHttp;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** What all callers of one application or one host share. Thread-safe. */
final class Transports implements AutoCloseable {
    final EngineHttp http;
    final Targets targets;
    final TurnWatch turnWatch;
    final AtomicLong callNumbers = new AtomicLong();

    // Guarded by this.
    private final Set<SocketConnection<?>> connections = new LinkedHashSet<>();
    private boolean closed;

    Transports(EnvoyConfig config) {
        http = EngineClients.open(config);
        targets = new Targets(http);
        turnWatch = new TurnWatch(http);
    }

    /** Returns false if the client is closed. */
    synchronized boolean add(SocketConnection<?> connection) {
        return !closed && connections.add(connection);
    }

    synchronized void remove(SocketConnection<?> connection) {
        connections.remove(connection);
    }

    @Override
    public void close() {
        List<SocketConnection<?>> open;
        synchronized (this) {
            closed = true;
            open = List.copyOf(connections);
        }
        open.forEach(SocketConnection::close);
        http.close();
    }
}
