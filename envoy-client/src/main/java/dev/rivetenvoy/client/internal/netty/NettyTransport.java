package dev.rivetenvoy.client.internal.netty;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.link.Disconnect;
import dev.rivetenvoy.client.internal.link.LinkTransport;
import dev.rivetenvoy.client.spi.ErrorCodes;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Opens sockets on the loop's own event loop, and runs the steps that block on threads beside it. */
public final class NettyTransport implements LinkTransport {
    /** A name lookup ignores interrupts, so abandoned attempts could otherwise pile up threads. */
    private static final int MAX_BLOCKED_STEPS = 8;

    final EnvoyConfig config;
    final NettyLoopDriver driver;

    /** Ties this host's actors to it across reconnects. */
    final String key = UUID.randomUUID().toString();

    private final ExecutorService blocking = new ThreadPoolExecutor(
            0,
            MAX_BLOCKED_STEPS,
            5,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            new DefaultThreadFactory("envoy-dial", true));

    public NettyTransport(EnvoyConfig config, NettyLoopDriver driver) {
        this.config = config;
        this.driver = driver;
    }

    @Override
    public Wire dial(Events events) {
        return new Dial(this, events);
    }

    @Override
    public Handle createPool(boolean engine2, Consumer<Optional<Disconnect>> done) {
        return offLoop(
                () -> PoolCreator.create(config, engine2),
                done,
                failure -> done.accept(Optional.of(Disconnect.failure(
                        ErrorCodes.CONNECTION_POOL_FAILED,
                        "creating the pool failed: " + failure.getClass().getName()))));
    }

    /** Off the loop. */
    public void close() throws InterruptedException {
        blocking.shutdownNow();
        blocking.awaitTermination(1, TimeUnit.SECONDS);
    }

    /** Runs a step that may block, and then one of the callbacks on the loop, unless the handle is closed first. */
    <T> Handle offLoop(Callable<T> step, Consumer<T> onValue, Consumer<Throwable> onFailure) {
        AtomicBoolean wanted = new AtomicBoolean(true);
        Consumer<Runnable> deliver = callback -> driver.execute(() -> {
            if (wanted.getAndSet(false)) {
                callback.run();
            }
        });
        FutureTask<Boolean> task = new FutureTask<>(
                () -> {
                    try {
                        T value = step.call();
                        deliver.accept(() -> onValue.accept(value));
                    } catch (Throwable failure) {
                        deliver.accept(() -> onFailure.accept(failure));
                    }
                },
                true);
        try {
            blocking.execute(task);
        } catch (RejectedExecutionException full) {
            deliver.accept(() -> onFailure.accept(full));
        }
        return () -> {
            if (wanted.getAndSet(false)) {
                task.cancel(true);
            }
        };
    }
}
