package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.KeyRange;
import dev.rivetenvoy.actors.internal.store.Layout;
import dev.rivetenvoy.actors.internal.store.Store;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.actors.internal.turn.TurnData;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Remembers how far each sender's messages have been handled, until it has been silent for 60 days. Used in a turn. */
final class SenderMarks {
    static final long KEPT_MS = TimeUnit.DAYS.toMillis(60);

    private static final int MAX_SENDERS = 10_000_000;

    /** After this many new senders, several times as many marks are checked, so that old ones go faster than new ones come. */
    private static final int NEW_SENDERS_PER_SWEEP = 64;

    private static final int MARKS_PER_SWEEP = 256;

    /**
     * @param through the number of the last message that is done with
     * @param failing the number of the message that {@code failures} and {@code notBeforeMs} speak of
     */
    record Mark(long through, long failing, int failures, long notBeforeMs) {
        static final Mark NONE = new Mark(0, 0, 0, 0);
    }

    /** @param sweepFrom the sender at which the next sweep begins */
    private record Totals(long count, long addedSinceSweep, String sweepFrom) {}

    private final ActorContext actor;
    private final TurnData data;

    SenderMarks(ActorContext actor, TurnData data) {
        this.actor = actor;
        this.data = data;
    }

    Mark get(String sender) {
        Cell cell = totals().count == 0 ? Cell.ABSENT : data.get(key(sender));
        if (!cell.isPresent()) {
            return Mark.NONE;
        }
        BareReader in = new BareReader(cell.bytes());
        in.varint();
        return new Mark(in.varint(), in.varint(), (int) in.varint(), in.varint());
    }

    /** Returns whether there is room for a sender that has no mark yet, and makes some if it is time to. */
    boolean admitsNewSender() {
        Totals totals = totals();
        if (totals.addedSinceSweep >= NEW_SENDERS_PER_SWEEP || totals.count >= MAX_SENDERS) {
            sweep(totals);
        }
        return totals().count < MAX_SENDERS;
    }

    void put(String sender, Mark mark) {
        if (get(sender).equals(Mark.NONE)) {
            Totals totals = totals();
            put(new Totals(totals.count + 1, totals.addedSinceSweep + 1, totals.sweepFrom));
        }
        data.overwrite(
                key(sender),
                new BareWriter()
                        .varint(actor.now().toEpochMilli())
                        .varint(mark.through)
                        .varint(mark.failing)
                        .varint(mark.failures)
                        .varint(mark.notBeforeMs)
                        .toByteArray(),
                null);
    }

    private void sweep(Totals totals) {
        Store.RangePart part =
                data.read(new KeyRange(key(totals.sweepFrom), Layout.SENDER_MARKS.beyond()), false, MARKS_PER_SWEEP);
        long oldestMs = actor.now().toEpochMilli() - KEPT_MS;
        long count = totals.count;
        for (Map.Entry<StoreKey, Cell> mark : part.cells().entrySet()) {
            if (new BareReader(mark.getValue().bytes()).varint() < oldestMs) {
                data.overwrite(mark.getKey(), null, null);
                count--;
            }
        }
        KeyRange rest = part.rest();
        put(new Totals(count, 0, rest == null ? "" : rest.start().textAfter(Layout.SENDER_MARKS.bytes().length)));
    }

    private Totals totals() {
        Cell cell = data.get(Layout.SENDER_TOTALS);
        if (!cell.isPresent()) {
            return new Totals(0, 0, "");
        }
        BareReader in = new BareReader(cell.bytes());
        return new Totals(in.varint(), in.varint(), in.str());
    }

    private void put(Totals totals) {
        data.put(
                Layout.SENDER_TOTALS,
                new BareWriter()
                        .varint(totals.count)
                        .varint(totals.addedSinceSweep)
                        .str(totals.sweepFrom)
                        .toByteArray(),
                null);
    }

    private static StoreKey key(String sender) {
        return Layout.SENDER_MARKS.withText(sender);
    }
}
