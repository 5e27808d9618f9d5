package dev.rivetenvoy.client.internal.netty;

import dev.rivetenvoy.client.spi.EngineTransport;
import dev.rivetenvoy.client.spi.EngineTransport.Failure;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps HTTP connections alive, and gives each one request at a time. A burst shares a few of them. More are opened while
 * requests wait and few are answered, because those in progress may be waiting for the very ones in the queue. Used on
 * the loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A channel's failures come to its handler.
final class HttpPool {
    private static final int PROMPT_CONNECTIONS = 128;
    private static final int MAX_CONNECTIONS = 8192;
    private static final long GROWTH_NANOS = 100_000_000;

    /** Shorter than servers and proxies wait, so that a request seldom meets a connection that they are closing. */
    private static final int IDLE_SECONDS = 4;

    private final NettyLoopDriver loop;
    private final Connector connector;
    private final Deque<PendingRequest> waiting = new ArrayDeque<>();
    private final Deque<Connection> idle = new ArrayDeque<>();
    private int connections;
    private int connecting;
    private int answersSinceCheck;
    private boolean watching;
    private boolean closed;

    HttpPool(NettyLoopDriver loop, Connector connector) {
        this.loop = loop;
        this.connector = connector;
    }

    void submit(PendingRequest request) {
        waiting.add(request);
        while (!waiting.isEmpty() && !idle.isEmpty()) {
            idle.pop().takeNext();
        }
        grow(PROMPT_CONNECTIONS);
    }

    void close() {
        closed = true;
        waiting.clear();
    }

    private void grow(int limit) {
        while (!closed && waiting.size() > connecting && connections + connecting < limit) {
            connecting++;
            connector.connect(this::connected, this::notConnected);
        }
        if (!closed && !watching && waiting.size() > connecting) {
            watching = true;
            answersSinceCheck = 0;
            loop.schedule(GROWTH_NANOS, this::watch);
        }
    }

    private void watch() {
        watching = false;
        waiting.removeIf(PendingRequest::isOver);
        boolean stalled = answersSinceCheck == 0 && connecting == 0;
        grow(Math.min(MAX_CONNECTIONS, Math.max(PROMPT_CONNECTIONS, connections + (stalled ? PROMPT_CONNECTIONS : 1))));
    }

    private void connected(Channel channel) {
        connecting--;
        connections++;
        Connection connection = new Connection(channel);
        channel.pipeline()
                .addLast(
                        new IdleStateHandler(0, 0, IDLE_SECONDS),
                        new HttpClientCodec(),
                        new HttpObjectAggregator(EngineTransport.MAX_ANSWER_BYTES),
                        connection);
        connection.takeNext();
    }

    /** Fails every request that no other attempt is being made for, so that each is paced by its own retries. */
    private void notConnected(Failure failure, Throwable cause) {
        connecting--;
        while (waiting.size() > connecting) {
            waiting.removeFirst().fail(failure, cause);
        }
    }

    private final class Connection extends SimpleChannelInboundHandler<FullHttpResponse> {
        private final Channel channel;
        private @Nullable PendingRequest current;
        private @Nullable ChannelFuture written;

        Connection(Channel channel) {
            this.channel = channel;
        }

        void takeNext() {
            if (!channel.isActive()) {
                return;
            }
            for (PendingRequest next; (next = waiting.poll()) != null; ) {
                if (next.assign(channel)) {
                    current = next;
                    written = channel.writeAndFlush(next.message);
                    written.addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
                    return;
                }
            }
            idle.push(this);
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpResponse response) {
            PendingRequest request = current;
            if (request == null || response.decoderResult().isFailure()) {
                exceptionCaught(context, response.decoderResult().cause());
                return;
            }
            if (response.status().code() < 200) {
                return;
            }
            current = null;
            answersSinceCheck++;
            boolean wanted = request.end();
            // An answer can come before the request's whole body has left.
            if (wanted && HttpUtil.isKeepAlive(response) && written != null && written.isSuccess()) {
                takeNext();
            } else {
                channel.close();
            }
            if (wanted) {
                Map<String, String> headers = new HashMap<>();
                response.headers()
                        .forEach(header -> headers.put(header.getKey().toLowerCase(Locale.ROOT), header.getValue()));
                request.respond(new EngineTransport.Response(
                        response.status().code(), headers, ByteBufUtil.getBytes(response.content())));
            }
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof IdleStateEvent && idle.remove(this)) {
                channel.close();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, @Nullable Throwable cause) {
            lose(cause instanceof TooLongFrameException ? Failure.UNREADABLE : Failure.LOST, cause);
            channel.close();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            connections--;
            lose(Failure.LOST, null);
            grow(PROMPT_CONNECTIONS);
        }

        private void lose(Failure failure, @Nullable Throwable cause) {
            idle.remove(this);
            PendingRequest request = current;
            current = null;
            if (request != null) {
                request.fail(failure, cause);
            }
        }
    }
}
