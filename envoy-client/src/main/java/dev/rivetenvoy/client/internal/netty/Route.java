package dev.rivetenvoy.client.internal.netty;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.config.EngineAddress;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.proxy.HttpProxyHandler;
import io.netty.handler.proxy.Socks5ProxyHandler;
import io.netty.handler.ssl.SslHandler;
import io.netty.resolver.NoopAddressResolverGroup;
import java.io.IOException;
import java.net.Authenticator;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.ProxySelector;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/**
 * The way to the engine for one attempt: directly, or through the proxy that the JVM's settings name.
 *
 * @param addresses those of the engine, or of the proxy if there is one
 */
record Route(
        List<InetSocketAddress> addresses,
        java.net.Proxy.Type proxy,
        @Nullable PasswordAuthentication login,
        @Nullable SSLContext tls) {
    /** How long an address may take before the next is tried, if there is a next. */
    private static final int NEXT_ADDRESS_MS = 3000;

    /** Blocks. */
    static Route find(EnvoyConfig config) throws IOException, GeneralSecurityException {
        URI endpoint = config.endpoint();
        ProxySelector selector = ProxySelector.getDefault();
        java.net.Proxy proxy = selector == null
                ? java.net.Proxy.NO_PROXY
                : selector.select(endpoint).stream().findFirst().orElse(java.net.Proxy.NO_PROXY);
        String host = EngineAddress.host(endpoint);
        int port = EngineAddress.port(endpoint);
        PasswordAuthentication login = null;
        if (proxy.address() instanceof InetSocketAddress via) {
            host = via.getHostString();
            port = via.getPort();
            boolean socks = proxy.type() == java.net.Proxy.Type.SOCKS;
            login = Authenticator.requestPasswordAuthentication(
                    host,
                    null,
                    port,
                    socks ? "SOCKS5" : endpoint.getScheme(),
                    "",
                    socks ? null : "basic",
                    endpoint.toURL(),
                    Authenticator.RequestorType.PROXY);
        }
        List<InetSocketAddress> addresses = new ArrayList<>();
        for (InetAddress address : InetAddress.getAllByName(host)) {
            addresses.add(new InetSocketAddress(address, port));
        }
        SSLContext tls = !EngineAddress.isSecure(endpoint)
                ? null
                : config.sslContext().isPresent() ? config.sslContext().get() : SSLContext.getDefault();
        return new Route(addresses, proxy.type(), login, tls);
    }

    boolean isLast(int index) {
        return index == addresses.size() - 1;
    }

    /** Connects to one of the addresses. {@code handlers} adds its own behind those of the proxy and TLS. */
    ChannelFuture connect(NettyLoopDriver driver, int index, URI endpoint, Consumer<ChannelPipeline> handlers) {
        InetSocketAddress address = addresses.get(index);
        return new Bootstrap()
                .group(driver.eventLoop)
                .channelFactory(driver.channels)
                .resolver(NoopAddressResolverGroup.INSTANCE)
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, isLast(index) ? 0 : NEXT_ADDRESS_MS)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel made) {
                        install(made.pipeline(), address, endpoint);
                        handlers.accept(made.pipeline());
                    }
                })
                .connect(
                        proxy == java.net.Proxy.Type.DIRECT
                                ? address
                                : InetSocketAddress.createUnresolved(
                                        EngineAddress.host(endpoint), EngineAddress.port(endpoint)));
    }

    private void install(ChannelPipeline pipeline, InetSocketAddress address, URI endpoint) {
        if (proxy == java.net.Proxy.Type.SOCKS) {
            pipeline.addLast(
                    login == null
                            ? new Socks5ProxyHandler(address)
                            : new Socks5ProxyHandler(address, login.getUserName(), new String(login.getPassword())));
        } else if (proxy == java.net.Proxy.Type.HTTP) {
            pipeline.addLast(
                    login == null
                            ? new HttpProxyHandler(address)
                            : new HttpProxyHandler(address, login.getUserName(), new String(login.getPassword())));
        }
        if (tls != null) {
            SSLEngine engine = tls.createSSLEngine(EngineAddress.host(endpoint), EngineAddress.port(endpoint));
            engine.setUseClientMode(true);
            SSLParameters parameters = engine.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            engine.setSSLParameters(parameters);
            SslHandler handler = new SslHandler(engine);
            // The attempt has one deadline for all its phases.
            handler.setHandshakeTimeoutMillis(0);
            pipeline.addLast(handler);
        }
    }
}
