package dev.rivetenvoy.client.internal.loop;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One timer that can be set again and again. Used on the loop. */
public final class Deadline {
    private final Loop loop;
    private final Runnable action;
    private LoopDriver.@Nullable Timer timer;

    public Deadline(Loop loop, Runnable action) {
        this.loop = loop;
        this.action = action;
    }

    /** Replaces any earlier setting. */
    public void set(long delayNanos) {
        cancel();
        timer = loop.schedule(delayNanos, this::fire);
    }

    public void set(Duration delay) {
        set(TimeUnit.NANOSECONDS.convert(delay));
    }

    public boolean isSet() {
        return timer != null;
    }

    public void cancel() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    private void fire() {
        timer = null;
        action.run();
    }
}
