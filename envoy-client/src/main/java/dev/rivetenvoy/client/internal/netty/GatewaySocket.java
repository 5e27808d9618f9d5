package dev.rivetenvoy.client.internal.netty;

import dev.rivetenvoy.client.spi.EngineTransport;
import dev.rivetenvoy.client.spi.ErrorCodes;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.CorruptedFrameException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker13;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketVersion;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One WebSocket through the gateway: whole messages in, ordered sends out, and pings to find a dead link. */
@SuppressWarnings("FutureReturnValueIgnored") // A channel's failures come to exceptionCaught.
final class GatewaySocket extends SimpleChannelInboundHandler<Object> implements EngineTransport.Socket {
    private static final int PING_SECONDS = 15;
    private static final int MAX_REFUSAL_BYTES = 64 * 1024;
    private static final int MAX_FRAMES_PER_FLUSH = 64;

    private final WebSocketClientHandshaker handshaker;
    private final EngineTransport.SocketListener listener;
    private final NettyLoopDriver loop;
    private volatile @Nullable Channel channel;
    private volatile boolean over;

    GatewaySocket(
            URI endpoint,
            String target,
            Map<String, String> headers,
            EngineTransport.SocketListener listener,
            NettyLoopDriver loop) {
        this.listener = listener;
        this.loop = loop;
        HttpHeaders all = new DefaultHttpHeaders().set(HttpHeaderNames.HOST, endpoint.getRawAuthority());
        headers.forEach(all::set);
        String protocols = all.get(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL);
        // Netty takes only the path and query from this URI, because the header that names the host is given.
        handshaker =
                new WebSocketClientHandshaker13(
                        URI.create("ws://engine" + endpoint.getRawPath() + target),
                        WebSocketVersion.V13,
                        protocols,
                        false,
                        all,
                        EngineTransport.MAX_ANSWER_BYTES) {
                    @Override
                    protected FullHttpRequest newHandshakeRequest() {
                        FullHttpRequest request = super.newHandshakeRequest();
                        // An actor that checks origins would take this client for a web page.
                        request.headers().remove(HttpHeaderNames.ORIGIN);
                        return request;
                    }
                };
    }

    void upgrade(Channel connected) {
        if (over) {
            connected.close();
            return;
        }
        channel = connected;
        connected
                .pipeline()
                .addLast(
                        new IdleStateHandler(PING_SECONDS, 0, 0),
                        new FlushConsolidationHandler(MAX_FRAMES_PER_FLUSH, true),
                        new HttpClientCodec(),
                        new HttpObjectAggregator(MAX_REFUSAL_BYTES),
                        new WebSocketFrameAggregator(EngineTransport.MAX_ANSWER_BYTES),
                        this);
        handshaker.handshake(connected).addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
    }

    void notConnected(EngineTransport.Failure failure, Throwable cause) {
        end(failure == EngineTransport.Failure.TLS ? ErrorCodes.CLIENT_TLS : ErrorCodes.CLIENT_UNREACHABLE);
    }

    @Override
    public void send(byte[] message) {
        // Always as a task, because a write from the loop itself would overtake those that other threads have queued.
        loop.execute(() -> {
            Channel open = channel;
            if (open != null) {
                open.writeAndFlush(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(message)), open.voidPromise());
            }
        });
    }

    @Override
    public void close() {
        over = true;
        loop.execute(() -> {
            Channel open = channel;
            if (open != null && handshaker.isHandshakeComplete()) {
                open.writeAndFlush(new CloseWebSocketFrame(1000, ""));
                loop.eventLoop.schedule(() -> open.close(), 1, TimeUnit.SECONDS);
            } else if (open != null) {
                open.close();
            }
        });
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object message) {
        if (message instanceof BinaryWebSocketFrame || message instanceof TextWebSocketFrame) {
            if (!over) {
                listener.received(ByteBufUtil.getBytes(((WebSocketFrame) message).content()));
            }
        } else if (message instanceof PingWebSocketFrame ping) {
            context.writeAndFlush(new PongWebSocketFrame(ping.content().retain()));
        } else if (message instanceof CloseWebSocketFrame close) {
            if (!over) {
                context.writeAndFlush(new CloseWebSocketFrame(1000, ""));
            }
            end(close.reasonText());
        } else if (message instanceof FullHttpResponse response) {
            int status = response.status().code();
            if (status == 101) {
                handshaker.finishHandshake(context.channel(), response);
            } else {
                end(status == 401 || status == 403 ? ErrorCodes.AUTH_FORBIDDEN : ErrorCodes.CLIENT_UNREACHABLE);
            }
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent silence) {
            if (!silence.isFirst()) {
                end(ErrorCodes.CLIENT_CONNECTION_LOST);
            } else if (handshaker.isHandshakeComplete()) {
                context.writeAndFlush(new PingWebSocketFrame());
            }
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end(ErrorCodes.CLIENT_CONNECTION_LOST);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        end(
                cause instanceof TooLongFrameException || cause instanceof CorruptedFrameException
                        ? ErrorCodes.CLIENT_INVALID_ANSWER
                        : ErrorCodes.CLIENT_CONNECTION_LOST);
    }

    private void end(String reason) {
        boolean first = !over;
        over = true;
        Channel open = channel;
        if (open != null) {
            open.close();
        }
        if (first) {
            listener.closed(reason);
        }
    }
}
