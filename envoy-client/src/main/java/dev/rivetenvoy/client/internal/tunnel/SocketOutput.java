package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.loop.ByteBudget;
import dev.rivetenvoy.client.internal.loop.LoopDriver;
import dev.rivetenvoy.protocol.TunnelUp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What a socket has yet to send: any thread queues it, and the loop sends it at a pace that the engine can take. */
final class SocketOutput {
    private static final int MAX_QUEUED_BYTES = 1 << 20;
    private static final long PAUSE_NANOS = 1_000_000;

    private final SocketTunnel tunnel;
    private final TunnelServices services;
    private final Runnable offer;

    // Guarded by this.
    private final Deque<TunnelUp> queue = new ArrayDeque<>(1);
    private final List<Thread> waiters = new ArrayList<>(0);
    private long bytes;
    private boolean offered;
    private boolean opened;
    private boolean refused;
    private volatile boolean closed;

    // Only the loop uses these.
    private long burstStart;
    private int burstCount;
    private LoopDriver.@Nullable Timer pause;

    SocketOutput(SocketTunnel tunnel, boolean restored) {
        this.tunnel = tunnel;
        this.services = tunnel.services;
        this.offer = tunnel::offer;
        this.opened = restored;
    }

    /** Queues the message, and waits for room first if it must. Returns false if there was none in time. */
    boolean send(TunnelUp.SocketMessage message) {
        if (tryAdd(message, null)) {
            return true;
        }
        Thread self = Thread.currentThread();
        CompletableFuture<Boolean> late = new CompletableFuture<>();
        Handle deadline = services.loop().after(services.config().sendTimeout(), () -> {
            late.complete(true);
            services.dispatcher().unpark(self);
        });
        try {
            while (!tryAdd(message, self)) {
                if (late.isDone() || self.isInterrupted()) {
                    return false;
                }
                services.dispatcher().park();
            }
            return true;
        } finally {
            deadline.close();
            synchronized (this) {
                waiters.remove(self);
            }
        }
    }

    synchronized void accept() {
        if (!opened) {
            opened = true;
            if (!closed) {
                add(new TunnelUp.SocketOpen(tunnel.socket.hibernates()));
            }
        }
    }

    /** The engine asks again for a socket that was accepted before. */
    synchronized void acceptAgain() {
        queue.removeIf(TunnelUp.SocketAck.class::isInstance);
        queue.addFirst(new TunnelUp.SocketOpen(true));
        wake();
    }

    synchronized boolean wasAccepted() {
        return opened && !refused;
    }

    synchronized void acknowledge(int index) {
        if (!closed) {
            if (queue.peekLast() instanceof TunnelUp.SocketAck) {
                queue.removeLast();
            }
            add(new TunnelUp.SocketAck(index));
        }
    }

    /** Queues the close. Returns false if the socket was closed already. */
    synchronized boolean close(int code, String reason) {
        if (closed) {
            return false;
        }
        // Engine 2 would repeat an open that got only a close.
        refused = !opened;
        accept();
        add(new TunnelUp.SocketClose(code, reason, false));
        seal();
        return true;
    }

    /** Takes nothing more, but still sends what is queued. */
    synchronized void seal() {
        closed = true;
        waiters.forEach(services.dispatcher()::unpark);
        wake();
    }

    /** On the loop: takes nothing more, and returns what was not sent. */
    synchronized List<TunnelUp> discard() {
        List<TunnelUp> unsent = List.copyOf(queue);
        queue.clear();
        charge(-bytes);
        closed = true;
        waiters.forEach(services.dispatcher()::unpark);
        if (pause != null) {
            pause.cancel();
        }
        return unsent;
    }

    boolean isClosed() {
        return closed;
    }

    /** On the loop: sends one message, and returns true if another is ready. Frees the tunnel after its last. */
    boolean sendNext() {
        if (pause != null) {
            return false;
        }
        TunnelUp next;
        boolean more;
        boolean last;
        synchronized (this) {
            if (!queue.isEmpty() && mustPause()) {
                return false;
            }
            next = queue.poll();
            if (next instanceof TunnelUp.SocketMessage message) {
                charge(-cost(message));
                // Waking a sender for each message that leaves would cost more than the messages do.
                if (!waiters.isEmpty() && bytes <= MAX_QUEUED_BYTES / 2) {
                    waiters.forEach(services.dispatcher()::unpark);
                    waiters.clear();
                }
            }
            more = !queue.isEmpty();
            offered = more;
            last = closed && !more;
        }
        if (next != null) {
            tunnel.send(next);
        }
        if (last) {
            tunnel.finish();
        }
        return more;
    }

    private boolean mustPause() {
        long now = services.loop().nanos();
        if (burstCount == 0 || now - burstStart >= PAUSE_NANOS) {
            burstStart = now;
            burstCount = 0;
        }
        if (burstCount++ < services.config().socketBurst()) {
            return false;
        }
        burstCount = 0;
        pause = services.loop().schedule(PAUSE_NANOS, () -> {
            pause = null;
            tunnel.offer();
        });
        return true;
    }

    private synchronized boolean tryAdd(TunnelUp.SocketMessage message, @Nullable Thread waiter) {
        if (closed) {
            return true;
        }
        if (bytes > 0
                && (bytes + cost(message) > MAX_QUEUED_BYTES
                        || services.messages().isSpent())) {
            if (waiter != null && !waiters.contains(waiter)) {
                waiters.add(waiter);
            }
            return false;
        }
        accept();
        charge(cost(message));
        add(message);
        return true;
    }

    private void add(TunnelUp item) {
        queue.add(item);
        wake();
    }

    private void wake() {
        if (!offered) {
            offered = true;
            services.loop().post(offer);
        }
    }

    private void charge(long change) {
        bytes += change;
        services.messages().take(change);
    }

    private static long cost(TunnelUp.SocketMessage message) {
        return message.data().length + (long) ByteBudget.OVERHEAD;
    }
}
