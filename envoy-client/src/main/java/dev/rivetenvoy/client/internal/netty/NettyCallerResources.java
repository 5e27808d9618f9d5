package dev.rivetenvoy.client.internal.netty;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.CallerResources;
import dev.rivetenvoy.client.spi.EngineTransport;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.security.SecureRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A caller's event loop, which carries its sockets and its timers, and the threads beside it. All start at first use. */
public final class NettyCallerResources implements CallerResources {
    private static final Logger LOG = LoggerFactory.getLogger(NettyCallerResources.class);

    private final NettyLoopDriver loop = new NettyLoopDriver("envoy-caller-io");
    private final ExecutorService threads =
            Executors.newCachedThreadPool(new DefaultThreadFactory("envoy-caller", true));
    private final RandomGenerator random = new SecureRandom();
    private final EngineTransport transport;

    public NettyCallerResources(EnvoyConfig config) {
        loop.onBug(bug -> LOG.error("A task of the engine's HTTP client failed", bug));
        transport = new NettyEngineTransport(config.endpoint(), loop, new Connector(config, loop, this::start));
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
        return loop.nanos();
    }

    @Override
    public long millis() {
        return loop.millis();
    }

    @Override
    public Handle schedule(long delayNanos, Runnable task) {
        try {
            Future<?> timer = loop.eventLoop.schedule(() -> loop.guarded(task), delayNanos, TimeUnit.NANOSECONDS);
            return () -> timer.cancel(false);
        } catch (RejectedExecutionException closed) {
            return () -> {};
        }
    }

    @Override
    public void start(Runnable task) {
        try {
            threads.execute(task);
        } catch (RejectedExecutionException closed) {
            task.run();
        }
    }

    /** Not {@code future.get}, which a future for users overrides with a call of this method. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The stage only wakes this thread.
    public boolean await(CompletableFuture<?> future, long timeoutNanos) throws InterruptedException {
        Thread self = Thread.currentThread();
        long begun = System.nanoTime();
        future.handle((value, failure) -> {
            LockSupport.unpark(self);
            return self;
        });
        for (long left = timeoutNanos;
                left > 0 && !future.isDone();
                left = timeoutNanos - (System.nanoTime() - begun)) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            LockSupport.parkNanos(this, left);
        }
        return future.isDone();
    }

    @Override
    public void close() {
        transport.close();
        threads.shutdown();
        try {
            loop.close();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }
}
