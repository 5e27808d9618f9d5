package dev.rivetenvoy.client.internal.link;

import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.protocol.ToRivet;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Shares the link between storage calls and tunnels. Nothing is queued here but the sources that have something to send:
 * each keeps its own bounded data until the link has room. Pongs and events go straight to the link, ahead of both.
 */
public final class Outbox {
    /** Storage goes first, but after this many bytes a tunnel may send once, so that bulk data still makes progress. */
    private static final int STORAGE_QUANTUM_BYTES = 256 * 1024;

    /** Something that sends one message each time the outbox asks. */
    public abstract static class Source {
        private boolean queued;

        /** Sends one message, if there is one to send, and returns true if there may be another. */
        protected abstract boolean sendNext();
    }

    private final Loop loop;
    private final EngineLink link;
    private final Queue<Source> storage = new ArrayDeque<>();
    private final Queue<Source> tunnels = new ArrayDeque<>();
    private long storageCredit = STORAGE_QUANTUM_BYTES;
    private boolean unflushed;
    private boolean pumping;

    public Outbox(Loop loop, EngineLink link) {
        this.loop = loop;
        this.link = link;
    }

    public void offerStorage(Source source) {
        offer(storage, source);
    }

    public void offerTunnel(Source source) {
        offer(tunnels, source);
    }

    /** Writes the message now, whether or not the link has room. */
    public void send(ToRivet message) {
        link.send(message);
        unflushed = true;
        if (!pumping) {
            loop.requestTick();
        }
    }

    public void sendStorage(ToRivet message, int bytes) {
        storageCredit -= bytes;
        send(message);
    }

    /** Runs {@code first}, sends all that the link has room for, and flushes. */
    public void pump(Runnable first) {
        // A process that was frozen must not send what it had queued.
        link.checkLease();
        pumping = true;
        try {
            first.run();
            while (!(storage.isEmpty() && tunnels.isEmpty()) && link.writable()) {
                if (!storage.isEmpty() && (storageCredit > 0 || tunnels.isEmpty())) {
                    serve(storage);
                } else {
                    storageCredit = STORAGE_QUANTUM_BYTES;
                    serve(tunnels);
                }
            }
        } finally {
            pumping = false;
        }
        if (unflushed) {
            unflushed = false;
            link.flush();
        }
    }

    public void clear() {
        storage.clear();
        tunnels.clear();
    }

    private void serve(Queue<Source> queue) {
        Source source = queue.remove();
        source.queued = false;
        if (source.sendNext()) {
            offer(queue, source);
        }
    }

    private void offer(Queue<Source> queue, Source source) {
        if (!source.queued) {
            source.queued = true;
            queue.add(source);
            if (!pumping) {
                loop.requestTick();
            }
        }
    }
}
