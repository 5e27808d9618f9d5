package dev.rivetenvoy.client.internal.tunnel;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.internal.loop.ByteBudget;
import dev.rivetenvoy.client.internal.loop.LoopDriver;
import dev.rivetenvoy.protocol.TunnelDown;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts a socket's incoming messages and closes in the order of their 16-bit indexes. Belongs to the loop. */
final class MessageOrder {
    /** Start from whichever index comes first. */
    static final int ANY = -1;

    private static final int MASK = 0xFFFF;
    private static final int HALF = 0x8000;
    private static final Duration MAX_GAP = Duration.ofSeconds(1);

    interface Receiver {
        void inOrder(int index, TunnelDown message);

        /** A message is missing, and no close is held. */
        void gapTooLong();
    }

    private final TunnelServices services;
    private final Receiver receiver;
    private int expected;
    private @Nullable Map<Integer, TunnelDown> held;
    private long heldBytes;
    private LoopDriver.@Nullable Timer gap;

    MessageOrder(TunnelServices services, Receiver receiver, int expected) {
        this.services = services;
        this.receiver = receiver;
        this.expected = expected;
    }

    void accept(int index, TunnelDown message) {
        int distance = expected == ANY ? 0 : (index - expected) & MASK;
        if (distance == 0) {
            deliverFrom(index, message);
        } else if (distance < HALF) {
            hold(index, message);
        }
    }

    /** Forgets what is held. */
    void restart(int index) {
        expected = index;
        clear();
    }

    void clear() {
        held = null;
        charge(-heldBytes);
        if (gap != null) {
            gap.cancel();
            gap = null;
        }
    }

    private void deliverFrom(int first, TunnelDown firstMessage) {
        int index = first;
        for (TunnelDown message = firstMessage; message != null; message = held == null ? null : held.remove(index)) {
            expected = (index + 1) & MASK;
            receiver.inOrder(index, message);
            index = expected;
        }
        if (held != null && held.isEmpty()) {
            clear();
        } else if (gap != null) {
            // The timer restarts whenever the gap moves, so only a gap that stays can end the socket.
            gap.cancel();
            gap = services.loop().schedule(MAX_GAP, this::giveUp);
        }
    }

    private void hold(int index, TunnelDown message) {
        if (held == null) {
            held = new HashMap<>();
            gap = services.loop().schedule(MAX_GAP, this::giveUp);
        }
        if (held.putIfAbsent(index, message) == null && message instanceof TunnelDown.SocketMessage data) {
            charge(data.data().length + (long) ByteBudget.OVERHEAD);
            if (heldBytes > SocketInput.MAX_QUEUED_BYTES || services.inbound().isSpent()) {
                giveUp();
            }
        }
    }

    private void giveUp() {
        Optional<Map.Entry<Integer, TunnelDown>> close = requireNonNull(held).entrySet().stream()
                .filter(entry -> entry.getValue() instanceof TunnelDown.SocketClose)
                .min(Comparator.comparingInt(entry -> (entry.getKey() - expected) & MASK));
        clear();
        close.ifPresentOrElse(entry -> receiver.inOrder(entry.getKey(), entry.getValue()), receiver::gapTooLong);
    }

    private void charge(long bytes) {
        heldBytes += bytes;
        services.inbound().take(bytes);
    }
}
