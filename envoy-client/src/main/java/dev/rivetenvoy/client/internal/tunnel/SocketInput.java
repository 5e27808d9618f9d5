package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.http.WebSocketMessage;
import dev.rivetenvoy.client.internal.loop.ByteBudget;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Gives the actor a socket's open, messages and close: a turn each, and each only when the one before has returned. */
final class SocketInput implements Runnable {
    static final int MAX_QUEUED_BYTES = 32 << 20;

    /** A socket with no more than this queued stays open even when the host's budget is spent. */
    private static final int FREE_BYTES = 4096;

    private sealed interface Item {}

    private record Opened() implements Item {}

    private record Message(int index, WebSocketMessage message) implements Item {
        long cost() {
            return message.bytes().length + (long) ByteBudget.OVERHEAD;
        }
    }

    private record Closed(int code, String reason) implements Item {}

    private final SocketTunnel tunnel;
    private final TunnelTarget target;

    // Guarded by this.
    private final Queue<Item> queue = new ArrayDeque<>(1);
    private long bytes;
    private boolean serving;
    private boolean scheduled;
    private boolean paused;
    private boolean ended;
    private boolean seen;

    private volatile int lastHandled = MessageOrder.ANY;

    SocketInput(SocketTunnel tunnel, boolean restored) {
        this.tunnel = tunnel;
        this.target = tunnel.actor.target;
        this.seen = restored;
        if (!restored) {
            queue.add(new Opened());
        }
    }

    synchronized void serve() {
        serving = true;
        schedule();
    }

    /** Returns false if the queue is full. An empty one takes a message of any size. */
    synchronized boolean add(int index, WebSocketMessage message) {
        if (paused || ended) {
            return true;
        }
        Message item = new Message(index, message);
        long total = bytes + item.cost();
        if (bytes > 0
                && (total > MAX_QUEUED_BYTES
                        || (total > FREE_BYTES && tunnel.services.inbound().isSpent()))) {
            return false;
        }
        charge(item.cost());
        queue.add(item);
        schedule();
        return true;
    }

    /** Takes no more messages. */
    synchronized void pause(boolean dropQueued) {
        paused = true;
        if (dropQueued) {
            dropMessages();
        }
    }

    /** Reports the close, behind the queued messages or instead of them. Only the first call counts. */
    synchronized void end(int code, String reason, boolean dropQueued) {
        if (dropQueued) {
            dropMessages();
        }
        if (!ended) {
            ended = true;
            if (!seen && bytes == 0) {
                queue.clear();
            } else {
                queue.add(new Closed(code, reason));
                schedule();
            }
        }
    }

    /** Drops everything, and reports nothing. Returns false if no handler has seen the socket. */
    synchronized boolean discard() {
        ended = true;
        dropMessages();
        queue.clear();
        return seen;
    }

    synchronized boolean hasMessages() {
        return bytes > 0;
    }

    /** Forgets the last handled index, because a reopened socket counts from the beginning. */
    void forgetHandled() {
        lastHandled = MessageOrder.ANY;
    }

    int lastHandled() {
        return lastHandled;
    }

    @Override
    public void run() {
        Item item;
        synchronized (this) {
            item = queue.poll();
            seen |= item != null;
            if (item instanceof Message message) {
                charge(-message.cost());
            }
        }
        try {
            deliver(item);
        } catch (Throwable failure) {
            if (!target.mailbox().isClosed()) {
                target.log().warn("A WebSocket's handler failed", failure);
            }
            tunnel.socket.close(1011, ErrorCodes.ACTOR_INTERNAL_ERROR);
        }
        synchronized (this) {
            scheduled = false;
            schedule();
        }
    }

    private void deliver(@Nullable Item item) throws Exception {
        ActorWebSocket socket = tunnel.socket;
        if (item instanceof Message message) {
            target.callbacks().onMessage(socket, message.message());
            if (socket.hibernates()) {
                lastHandled = message.index();
                tunnel.output.acknowledge(message.index());
            }
        } else if (item instanceof Opened) {
            tunnel.actor.open.add(socket);
            target.callbacks().onWebSocket(socket);
            tunnel.output.accept();
        } else if (item instanceof Closed closed && tunnel.output.wasAccepted()) {
            target.callbacks().onClose(socket, closed.code(), closed.reason());
        }
    }

    private void schedule() {
        if (serving && !scheduled && !queue.isEmpty()) {
            scheduled = true;
            target.mailbox().enqueue(this);
        }
    }

    private void dropMessages() {
        queue.removeIf(Message.class::isInstance);
        charge(-bytes);
    }

    private void charge(long change) {
        bytes += change;
        tunnel.services.inbound().take(change);
    }
}
