package dev.rivetenvoy.client.internal.platform;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.link.Disconnect;
import dev.rivetenvoy.client.internal.link.LinkTransport;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.HostLink;
import dev.rivetenvoy.client.spi.Platform;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.protocol.EnvoyCodec;
import dev.rivetenvoy.protocol.ToRivet;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;

/** Reaches the engine over a platform's links. Messages pass through the real codec. */
public record PlatformTransport(Platform platform, PlatformLoopDriver driver, HostLink.Identity host)
        implements LinkTransport {
    @Override
    public Wire dial(Events events) {
        return new LinkWire(platform.connect(host, new LinkEvents(events, driver)));
    }

    @Override
    public Handle createPool(boolean engine2, Consumer<Optional<Disconnect>> done) {
        throw new IllegalStateException("A platform's link has no way to report a missing pool");
    }

    private record LinkWire(HostLink link) implements Wire {
        @Override
        public void send(ToRivet message) {
            BareWriter out = new BareWriter();
            EnvoyCodec.encode(message, out);
            link.send(ByteBuffer.wrap(out.array(), 0, out.size()));
        }

        @Override
        public void flush() {}

        @Override
        public long backlog() {
            return 0;
        }

        @Override
        public void abandon() {
            link.abandon();
        }

        @Override
        public void close() {
            link.close();
        }
    }

    private record LinkEvents(Events events, PlatformLoopDriver driver) implements HostLink.Listener {
        @Override
        public void opened() {
            driver.guarded(events::opened);
        }

        @Override
        public void received(ByteBuffer message) {
            driver.guarded(() -> {
                events.inputArrived();
                events.received(EnvoyCodec.decodeToEnvoy(message));
            });
        }

        @Override
        public void vouched(boolean vouched) {
            driver.guarded(() -> events.vouched(vouched));
        }

        @Override
        public void ended(String reason) {
            driver.guarded(() -> events.ended(Disconnect.failure(ErrorCodes.CONNECTION_LOST, reason)));
        }
    }
}
