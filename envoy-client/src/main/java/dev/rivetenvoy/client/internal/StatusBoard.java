package dev.rivetenvoy.client.internal;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.internal.turn.Dispatcher;
import dev.rivetenvoy.client.internal.turn.Mailbox;
import dev.rivetenvoy.client.status.Status;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A host's status, and its listeners, who hear each change in order and off the loop. */
final class StatusBoard implements Mailbox.Owner {
    private static final Logger LOG = LoggerFactory.getLogger(StatusBoard.class);

    private final List<Consumer<Status>> listeners;
    private final Mailbox mailbox;
    private volatile Status status = Status.CONNECTING;

    StatusBoard(Dispatcher dispatcher, List<Consumer<Status>> first) {
        listeners = new CopyOnWriteArrayList<>(first);
        mailbox = new Mailbox(dispatcher, this);
    }

    Status get() {
        return status;
    }

    void listen(Consumer<Status> listener) {
        listeners.add(requireNonNull(listener, "listener"));
    }

    /** On the loop. */
    void set(Status next) {
        if (status != next) {
            status = next;
            listeners.forEach(listener -> mailbox.enqueue(() -> listener.accept(next)));
        }
    }

    @Override
    public void entered() {}

    @Override
    public void left() {}

    @Override
    public void turnEnding() {}

    @Override
    public void failed(Throwable failure) {
        LOG.warn("A status listener failed", failure);
    }

    @Override
    public RuntimeException closedError() {
        return new IllegalStateException("Status listeners take no turns");
    }
}
