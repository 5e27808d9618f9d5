package dev.rivetenvoy.client.internal.platform;

import dev.rivetenvoy.client.internal.turn.Threads;
import dev.rivetenvoy.client.spi.Platform;

/** Runs actor code on a platform's threads. */
public record PlatformThreads(Platform platform) implements Threads {
    /** Fixed, so that a seeded run does the same on every machine. */
    private static final int CORES = 2;

    @Override
    public void start(Runnable task, int running) {
        platform.start(task);
    }

    @Override
    public void park() {
        platform.park();
    }

    @Override
    public void unpark(Thread thread) {
        platform.unpark(thread);
    }

    @Override
    public void interrupt(Thread thread) {
        platform.interrupt(thread);
    }

    @Override
    public int cores() {
        return CORES;
    }
}
