package dev.rivetenvoy.client.engine;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.CallerResources;
import dev.rivetenvoy.client.spi.EngineTransport;
import dev.rivetenvoy.client.spi.Platform;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** A caller's share of a {@link Platform}. */
final class PlatformCallerResources implements CallerResources {
    private final Platform platform;
    private final EngineTransport transport;
    private final RandomGenerator random;
    private volatile boolean closed;

    PlatformCallerResources(Platform platform) {
        this.platform = platform;
        this.transport = platform.openEngineTransport();
        this.random = new Random(platform.newRandom().nextLong());
    }

    @Override
    public EngineTransport transport() {
        return transport;
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    @Override
    public long nanos() {
        return platform.nanos();
    }

    @Override
    public long millis() {
        return platform.millis();
    }

    @Override
    public Handle schedule(long delayNanos, Runnable task) {
        return platform.schedule(delayNanos, () -> {
            if (!closed) {
                task.run();
            }
        });
    }

    @Override
    public void start(Runnable task) {
        platform.start(task);
    }

    @Override
    public boolean await(CompletableFuture<?> future, long timeoutNanos) throws InterruptedException {
        CompletableFuture<Boolean> either = future.handle((value, failure) -> true);
        Handle timer = timeoutNanos == Long.MAX_VALUE
                ? () -> {}
                : platform.schedule(timeoutNanos, () -> either.complete(false));
        try {
            platform.await(either);
        } finally {
            timer.close();
        }
        return future.isDone();
    }

    @Override
    public void close() {
        closed = true;
        transport.close();
    }
}
