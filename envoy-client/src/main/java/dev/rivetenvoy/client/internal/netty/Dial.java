package dev.rivetenvoy.client.internal.netty;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.link.Disconnect;
import dev.rivetenvoy.client.internal.link.LinkTransport;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.status.ConnectionState.Phase;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One socket to the engine, from asking for the token to its close. */
@SuppressWarnings("FutureReturnValueIgnored") // A channel's failures come to its handler.
final class Dial implements LinkTransport.Wire {
    private final NettyTransport transport;
    private final LinkTransport.Events events;
    private final FrameWriter frames;
    private Handle step;
    private @Nullable Channel channel;
    private Optional<String> token = Optional.empty();
    private Phase phase = Phase.TOKEN;
    private boolean over;

    Dial(NettyTransport transport, LinkTransport.Events events) {
        this.transport = transport;
        this.events = events;
        this.frames = new FrameWriter(() -> transport.driver.guarded(events::wrote));
        // A supplier's message may hold the secret that it failed on.
        this.step = transport.offLoop(
                transport.config::token,
                this::resolve,
                failure -> end(Disconnect.failure(
                        ErrorCodes.CONNECTION_NO_TOKEN,
                        "the token supplier threw " + failure.getClass().getName())));
    }

    @Override
    public void send(ToRivet message) {
        frames.message(message);
    }

    @Override
    public void flush() {
        frames.flush();
    }

    @Override
    public long backlog() {
        return frames.backlog();
    }

    @Override
    public void abandon() {
        over = true;
        step.close();
        frames.release();
        if (channel != null) {
            // From the pipeline's head, so that TLS does not wait to flush its own close.
            ChannelHandlerContext first = channel.pipeline().firstContext();
            (first == null ? channel : first).close();
        }
    }

    @Override
    public void close() {
        frames.close(1000, ErrorCodes.ENVOY_SHUTDOWN);
        frames.flush();
    }

    /** Later, so that a failure inside a write does not end the session under the writer's feet. */
    void end(Disconnect disconnect) {
        if (!over) {
            over = true;
            transport.driver.execute(() -> events.ended(disconnect));
        }
    }

    void fail(Throwable failure) {
        Throwable cause = failure instanceof io.netty.handler.codec.DecoderException && failure.getCause() != null
                ? failure.getCause()
                : failure;
        // A short token, such as the local default, is no secret, and is part of too many words.
        String text = token.filter(secret -> secret.length() > 7)
                .map(secret -> cause.toString().replace(secret, "***"))
                .orElse(cause.toString());
        end(Disconnect.failure(
                ErrorCodes.CONNECTION_FAILED, "in phase " + phase + ": " + text.replaceAll("\\p{Cntrl}", " ")));
    }

    boolean isOver() {
        return over;
    }

    void reach(Phase next) {
        phase = next;
        events.reached(next);
    }

    void upgraded(Channel open) {
        phase = Phase.OPEN;
        frames.attach(open);
        transport.driver.guarded(events::opened);
    }

    void pinged(byte[] payload) {
        frames.pong(payload);
        frames.flush();
    }

    void received(ToEnvoy message) {
        try {
            events.received(message);
        } catch (Throwable bug) {
            transport.driver.bug(bug);
        }
    }

    private void resolve(Optional<String> supplied) {
        token = supplied;
        reach(Phase.DNS);
        step = transport.offLoop(() -> Route.find(transport.config), route -> connect(route, 0), this::fail);
    }

    private void connect(Route route, int index) {
        reach(Phase.TCP);
        EngineHandler handler = new EngineHandler(this, transport.config, transport.key, token);
        ChannelFuture connecting = route.connect(transport.driver, index, transport.config.endpoint(), pipeline -> {
            pipeline.addFirst(new ChannelInboundHandlerAdapter() {
                @Override
                public void channelRead(ChannelHandlerContext context, Object bytes) {
                    events.inputArrived();
                    context.fireChannelRead(bytes);
                }
            });
            handler.install(pipeline);
        });
        channel = connecting.channel();
        connecting.addListener(done -> {
            if (over || done.isSuccess()) {
                return;
            }
            if (route.isLast(index)) {
                fail(done.cause());
            } else {
                transport.driver.guarded(() -> connect(route, index + 1));
            }
        });
    }
}
