package dev.rivetenvoy.client.internal.netty;

import dev.rivetenvoy.client.spi.EngineTransport;
import java.net.URI;
import java.util.Map;

/** HTTP/1.1 and WebSockets to the engine, on one event loop. */
final class NettyEngineTransport implements EngineTransport {
    private final URI endpoint;
    private final NettyLoopDriver loop;
    private final Connector connector;
    private final HttpPool pool;

    NettyEngineTransport(URI endpoint, NettyLoopDriver loop, Connector connector) {
        this.endpoint = endpoint;
        this.loop = loop;
        this.connector = connector;
        this.pool = new HttpPool(loop, connector);
    }

    @Override
    public Exchange send(Request request, ResponseListener listener) {
        PendingRequest pending = new PendingRequest(endpoint, request, listener);
        loop.execute(() -> pool.submit(pending));
        return pending;
    }

    @Override
    public Socket connect(String target, Map<String, String> headers, SocketListener listener) {
        GatewaySocket socket = new GatewaySocket(endpoint, target, headers, listener, loop);
        loop.execute(() -> connector.connect(socket::upgrade, socket::notConnected));
        return socket;
    }

    /** The end of the loop closes every channel. */
    @Override
    public void close() {
        loop.execute(pool::close);
    }
}
