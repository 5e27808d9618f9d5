package dev.rivetenvoy.client.internal.netty;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.spi.EngineTransport.Failure;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.ConnectException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;

/** Opens a caller's channels by the host's own {@link Route}. Used on the loop, where its callbacks come too. */
@SuppressWarnings("FutureReturnValueIgnored") // The listeners hear of every failure.
final class Connector {
    private static final long TIMEOUT_SECONDS = 10;

    private record Order(Consumer<Channel> onReady, BiConsumer<Failure, Throwable> onFailure) {}

    private final EnvoyConfig config;
    private final NettyLoopDriver loop;
    private final Executor blocking;

    /** They share one name lookup, so that a burst of them holds one thread. */
    private final List<Order> awaitingRoute = new ArrayList<>();

    Connector(EnvoyConfig config, NettyLoopDriver loop, Executor blocking) {
        this.config = config;
        this.loop = loop;
        this.blocking = blocking;
    }

    /** Gives a channel that is through its proxy and its TLS handshake, or else the reason why there is none. */
    void connect(Consumer<Channel> onReady, BiConsumer<Failure, Throwable> onFailure) {
        awaitingRoute.add(new Order(onReady, onFailure));
        if (awaitingRoute.size() == 1) {
            blocking.execute(this::findRoute);
        }
    }

    private void findRoute() {
        try {
            Route route = Route.find(config);
            serveOrders(order -> connect(route, 0, order));
        } catch (IOException | GeneralSecurityException | RuntimeException failure) {
            serveOrders(order -> order.onFailure.accept(Failure.UNREACHABLE, failure));
        }
    }

    private void serveOrders(Consumer<Order> step) {
        loop.execute(() -> {
            List<Order> orders = List.copyOf(awaitingRoute);
            awaitingRoute.clear();
            orders.forEach(step);
        });
    }

    private void connect(Route route, int index, Order order) {
        // The futures below report each failure, which Netty would otherwise log as well.
        ChannelInboundHandlerAdapter quiet = new ChannelInboundHandlerAdapter() {
            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                context.close();
            }
        };
        ChannelFuture connecting = route.connect(loop, index, config.endpoint(), pipeline -> pipeline.addLast(quiet));
        Channel channel = connecting.channel();
        Future<?> limit = loop.eventLoop.schedule(() -> channel.close(), TIMEOUT_SECONDS, TimeUnit.SECONDS);
        connecting.addListener(connected -> {
            SslHandler tls = channel.pipeline().get(SslHandler.class);
            if (!connected.isSuccess() && !route.isLast(index)) {
                limit.cancel(false);
                connect(route, index + 1, order);
                return;
            }
            (tls == null || !connected.isSuccess() ? connecting : tls.handshakeFuture()).addListener(ready -> {
                boolean late = !limit.cancel(false);
                if (ready.isSuccess() && channel.isActive()) {
                    channel.pipeline().remove(quiet);
                    order.onReady.accept(channel);
                    return;
                }
                channel.close();
                Throwable cause = late || ready.cause() == null
                        ? new ConnectException(late ? "no connection in " + TIMEOUT_SECONDS + " s" : "closed at once")
                        : ready.cause();
                order.onFailure.accept(cause instanceof SSLException ? Failure.TLS : Failure.UNREACHABLE, cause);
            });
        });
    }
}
