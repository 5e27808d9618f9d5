package dev.rivetenvoy.client.internal.netty;

import dev.rivetenvoy.client.spi.EngineTransport;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** One HTTP request, from the queue to its answer. Thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for an aborted request.
final class PendingRequest implements EngineTransport.Exchange {
    final FullHttpRequest message;

    private final EngineTransport.ResponseListener listener;

    // Guarded by this.
    private @Nullable Channel channel;
    private boolean over;

    PendingRequest(URI endpoint, EngineTransport.Request request, EngineTransport.ResponseListener listener) {
        this.listener = listener;
        message = new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1,
                HttpMethod.valueOf(request.method()),
                endpoint.getRawPath() + request.target(),
                Unpooled.wrappedBuffer(request.body()));
        request.headers().forEach(message.headers()::set);
        message.headers()
                .set(HttpHeaderNames.HOST, endpoint.getRawAuthority())
                .setInt(HttpHeaderNames.CONTENT_LENGTH, request.body().length);
    }

    @Override
    public synchronized boolean abort() {
        if (end() && channel != null) {
            channel.close();
        }
        return channel != null;
    }

    /** Returns false if the request has been aborted, and must not be sent. */
    synchronized boolean assign(Channel carrier) {
        channel = over ? null : carrier;
        return !over;
    }

    synchronized boolean isOver() {
        return over;
    }

    /** Returns true for the one caller who may tell the listener. */
    synchronized boolean end() {
        boolean first = !over;
        over = true;
        return first;
    }

    void respond(EngineTransport.Response response) {
        listener.responded(response);
    }

    void fail(EngineTransport.Failure failure, @Nullable Throwable cause) {
        if (end()) {
            listener.failed(failure, cause);
        }
    }
}
