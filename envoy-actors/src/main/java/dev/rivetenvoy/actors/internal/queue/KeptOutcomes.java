package dev.rivetenvoy.actors.internal.queue;

import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.KeyRange;
import dev.rivetenvoy.actors.internal.store.Layout;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.actors.internal.turn.TurnData;
import dev.rivetenvoy.actors.internal.wire.CallAnswer;
import dev.rivetenvoy.actors.internal.wire.CallRequest;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.spi.Platform;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the outcomes that a sender may ask for again after a sleep, a crash or a lost answer. Each is under a ticket that
 * only its sender knows. A ticket begins with its expiry, so one deletion of a range frees all that have expired. Used in a
 * turn.
 */
final class KeptOutcomes {
    private static final Pattern TICKET = Pattern.compile("[0-7][0-9a-f]{47}");
    private static final HexFormat HEX = HexFormat.of();
    private static final long PRUNE_PERIOD_MS = 60_000;

    private static final byte PENDING = 0;
    private static final byte ENDED = 1;

    /** What a ticket stands for: a message, which has an outcome once it has ended. */
    record Entry(ReplyAddress address, @Nullable CallAnswer outcome) {}

    private final ActorContext actor;
    private final TurnData data;
    private @Nullable RandomGenerator random;
    private long prunedMs;

    KeptOutcomes(ActorContext actor, TurnData data) {
        this.actor = actor;
        this.data = data;
    }

    /** Returns a ticket that outlasts a wait of this length, and the repeats of the call that made it. */
    String newTicket(Duration wait) {
        RandomGenerator source = random != null ? random : Platform.newSecureRandom(actor.config());
        random = source;
        long expiresMs = nowMs() + wait.plus(CallRequest.REPEAT_WINDOW).toMillis();
        return HEX.toHexDigits(expiresMs) + HEX.toHexDigits(source.nextLong()) + HEX.toHexDigits(source.nextLong());
    }

    void open(ReplyAddress address) {
        data.overwrite(key(address.ticket()), start(PENDING, address).toByteArray(), null);
        long now = nowMs();
        if (now - prunedMs >= PRUNE_PERIOD_MS) {
            prunedMs = now;
            data.abandon(new KeyRange(Layout.QUEUE_OUTCOMES, key(HEX.toHexDigits(now))));
        }
    }

    /** Keeps the outcome, unless the ticket has expired. */
    void close(ReplyAddress address, CallAnswer outcome) {
        if (isLive(address.ticket())) {
            data.put(
                    key(address.ticket()),
                    start(ENDED, address).data(outcome.toBytes(0)).toByteArray(),
                    null);
        }
    }

    Optional<Entry> find(String ticket) {
        Cell cell = TICKET.matcher(ticket).matches() && isLive(ticket) ? data.get(key(ticket)) : Cell.ABSENT;
        if (!cell.isPresent()) {
            return Optional.empty();
        }
        BareReader in = new BareReader(cell.bytes());
        boolean hasEnded = in.u8() == ENDED;
        ReplyAddress address = new ReplyAddress(in.str(), in.varint(), ticket);
        return Optional.of(
                new Entry(address, hasEnded ? CallAnswer.read(in.data()).answer() : null));
    }

    private boolean isLive(String ticket) {
        return HexFormat.fromHexDigitsToLong(ticket, 0, 16) > nowMs();
    }

    private long nowMs() {
        return actor.now().toEpochMilli();
    }

    private static BareWriter start(byte state, ReplyAddress address) {
        return new BareWriter().u8(state).str(address.queue()).varint(address.number());
    }

    private static StoreKey key(String ticket) {
        return Layout.QUEUE_OUTCOMES.withText(ticket);
    }
}
