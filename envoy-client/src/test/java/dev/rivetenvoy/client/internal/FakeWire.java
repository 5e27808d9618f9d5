package dev.rivetenvoy.client.internal;

import dev.rivetenvoy.client.internal.link.LinkTransport;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.protocol.EnvoyCodec;
import dev.rivetenvoy.protocol.ToRivet;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** A socket that a test reads and writes by hand. Messages pass through the real codec. */
final class FakeWire implements LinkTransport.Wire {
    final LinkTransport.Events events;
    final Deque<ToRivet> sent = new ArrayDeque<>();
    Consumer<ToRivet> onSend = message -> {};

    /** While set, what is sent counts as backlog. */
    boolean clogged;

    long backlog;
    boolean abandoned;
    boolean closing;

    private final List<ToRivet> unflushed = new ArrayList<>();

    FakeWire(LinkTransport.Events events) {
        this.events = events;
    }

    @Override
    public void send(ToRivet message) {
        BareWriter out = new BareWriter();
        EnvoyCodec.encode(message, out);
        backlog += clogged ? out.size() : 0;
        ToRivet copy = EnvoyCodec.decodeToRivet(ByteBuffer.wrap(out.array(), 0, out.size()));
        unflushed.add(copy);
        onSend.accept(copy);
    }

    @Override
    public void flush() {
        sent.addAll(unflushed);
        unflushed.clear();
    }

    @Override
    public long backlog() {
        return backlog;
    }

    @Override
    public void abandon() {
        abandoned = true;
    }

    @Override
    public void close() {
        flush();
        closing = true;
    }
}
