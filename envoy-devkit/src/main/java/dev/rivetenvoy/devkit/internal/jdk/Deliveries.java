package dev.rivetenvoy.devkit.internal.jdk;

import dev.rivetenvoy.client.spi.Platform;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Calls a listener of the test's: in order, only as often as it has asked, and on a thread that may wait. */
final class Deliveries {
    private record Delivery(boolean needsDemand, Runnable call) {}

    private final Platform platform;
    private final Queue<Delivery> queue = new ArrayDeque<>();
    private long demand;
    private boolean running;

    Deliveries(Platform platform) {
        this.platform = platform;
    }

    synchronized void add(boolean needsDemand, Runnable call) {
        queue.add(new Delivery(needsDemand, call));
        request(0);
    }

    synchronized void request(long more) {
        demand += Math.min(more, Long.MAX_VALUE - demand);
        if (!running) {
            running = true;
            platform.start(this::drain);
        }
    }

    private void drain() {
        for (Runnable call = next(); call != null; call = next()) {
            call.run();
        }
    }

    private synchronized @Nullable Runnable next() {
        Delivery first = queue.peek();
        if (first == null || (first.needsDemand && demand == 0)) {
            running = false;
            return null;
        }
        demand -= first.needsDemand ? 1 : 0;
        return queue.remove().call;
    }
}
