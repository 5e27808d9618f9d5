package dev.rivetenvoy.client.internal;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.platform.PlatformLoopDriver;
import dev.rivetenvoy.client.internal.platform.PlatformThreads;
import dev.rivetenvoy.client.internal.platform.PlatformTransport;
import dev.rivetenvoy.client.spi.HostLink;
import dev.rivetenvoy.client.spi.Platform;
import java.util.concurrent.CompletableFuture;

/** A supplied platform, which outlives the host and so is not closed with it. */
record PlatformResources(Platform platform) implements HostResources {
    @Override
    public HostCore newCore(EnvoyConfig config) {
        PlatformLoopDriver driver = new PlatformLoopDriver(platform);
        String key = Long.toHexString(platform.newRandom().nextLong());
        HostCore core = new HostCore(
                config,
                driver,
                new PlatformTransport(platform, driver, new HostLink.Identity(key, config.pool(), config.version())),
                new PlatformThreads(platform),
                platform.newRandom());
        driver.onBug(core::bug);
        return core;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
    public void afterEnd(CompletableFuture<?> ended, Runnable task) {
        ended.whenComplete((done, failure) -> platform.start(task));
    }

    @Override
    public void await(CompletableFuture<?> future) throws InterruptedException {
        platform.await(future);
    }

    @Override
    public void awaitRelease() {}

    @Override
    public void close() {}
}
