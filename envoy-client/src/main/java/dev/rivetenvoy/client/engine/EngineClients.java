package dev.rivetenvoy.client.engine;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.netty.NettyCallerResources;
import dev.rivetenvoy.client.spi.CallerResources;
import dev.rivetenvoy.client.spi.EngineHttp;

/** Gives an {@link EngineHttp} its network and threads. */
public final class EngineClients {
    private EngineClients() {}

    /** Returns a client on the settings' platform, or else on the real network. It does no I/O yet. */
    public static EngineHttp open(EnvoyConfig config) {
        return new EngineHttp(
                config,
                config.platform()
                        .<CallerResources>map(PlatformCallerResources::new)
                        .orElseGet(() -> new NettyCallerResources(config)));
    }
}
