package dev.rivetenvoy.client.internal.platform;

import dev.rivetenvoy.client.internal.loop.LoopDriver;
import dev.rivetenvoy.client.spi.Platform;
import java.util.function.Consumer;

/** The loop, on a platform's event thread. */
public final class PlatformLoopDriver implements LoopDriver {
    private final Platform platform;
    private volatile Consumer<Throwable> onBug = bug -> {};

    public PlatformLoopDriver(Platform platform) {
        this.platform = platform;
    }

    /** Sets who hears, on the loop, of an exception that escaped a task. */
    public void onBug(Consumer<Throwable> listener) {
        onBug = listener;
    }

    @Override
    public boolean execute(Runnable task) {
        platform.execute(() -> guarded(task));
        return true;
    }

    @Override
    public LoopDriver.Timer schedule(long delayNanos, Runnable task) {
        return platform.schedule(delayNanos, () -> guarded(task))::close;
    }

    @Override
    public boolean inLoop() {
        return platform.inEventThread();
    }

    @Override
    public long nanos() {
        return platform.nanos();
    }

    @Override
    public long millis() {
        return platform.millis();
    }

    void guarded(Runnable task) {
        try {
            task.run();
        } catch (Throwable bug) {
            onBug.accept(bug);
        }
    }
}
