package dev.rivetenvoy.actors.internal.work;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.invoke.RefusedException;
import dev.rivetenvoy.actors.internal.list.Item;
import dev.rivetenvoy.actors.internal.list.ListRoot;
import dev.rivetenvoy.actors.internal.list.PackedList;
import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.Layout;
import dev.rivetenvoy.actors.internal.turn.TurnData;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import dev.rivetenvoy.actors.spi.InspectedWork;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.Platform;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores the messages that their receivers have not confirmed, in a lane for each receiver. A lane exists only while it
 * has messages, and is one item of the index of work. Used in a turn.
 */
public final class Outbox {
    static final String LANE_KIND = "lane";
    static final String DELAYED_KIND = "delayed";

    private static final String LANE_ID = "#lane:";
    private static final int MAX_MESSAGES = 100_000;
    private static final long MAX_BYTES = 256 << 20;

    /** The most that any actor can be set to take. */
    private static final int MAX_MESSAGE_BYTES = 15 << 20;

    /** A name, and the last number that was sent under it. */
    private record Sender(String name, long through) {}

    /**
     * @param sender drawn at the first message, and empty before
     * @param former in a restored actor, the names of its originals, oldest first, while their messages may be waiting
     */
    private record Totals(String sender, long lastNumber, long count, long bytes, List<Sender> former) {
        static Totals read(BareReader in) {
            return new Totals(
                    in.str(),
                    in.varint(),
                    in.varint(),
                    in.varint(),
                    in.remaining() == 0 ? List.of() : in.list(each -> new Sender(each.str(), each.varint())));
        }

        byte[] write(BareWriter out) {
            out.str(sender).varint(lastNumber).varint(count).varint(bytes);
            if (count > 0 && !former.isEmpty()) {
                out.list(former, (each, old) -> each.str(old.name).varint(old.through));
            }
            return out.toByteArray();
        }
    }

    /** How a lane's messages travel. */
    enum Mode {
        BATCHES,
        /** The receiver found a batch too long. */
        ONE_BY_ONE,
        /** The receiver's host knows nothing of messages, so each is an ordinary call. */
        PLAIN_CALLS
    }

    /** @param refusals how often the receiver has refused the first message */
    record Lane(String digest, Receiver receiver, ListRoot messages, Mode mode, int refusals) {
        Lane with(Mode newMode, int newRefusals) {
            return new Lane(digest, receiver, messages, newMode, newRefusals);
        }
    }

    private final ActorContext actor;
    private final TurnData data;
    private final WorkIndex index;
    private boolean isClosed;

    Outbox(ActorContext actor, TurnData data, WorkIndex index) {
        this.actor = actor;
        this.data = data;
        this.index = index;
    }

    public void send(Receiver receiver, Duration delay, Contract.Call call) {
        data.requireTurn();
        if (isClosed) {
            throw new IllegalStateException("An actor that is being destroyed cannot deliver a message; send it in the"
                    + " turn that calls context.destroy(), or call the receiver through context.actors()");
        }
        byte[] arguments = CborWriter.write(call.method().writeArguments(call.arguments()));
        if (arguments.length > MAX_MESSAGE_BYTES) {
            throw new IllegalArgumentException(
                    "A message has " + arguments.length + " bytes, and the limit is " + MAX_MESSAGE_BYTES);
        }
        Message message = new Message(0, 0, call.method().name(), arguments);
        if (delay.isZero() || delay.isNegative()) {
            Totals totals = totals();
            if (totals.count >= MAX_MESSAGES || totals.bytes + arguments.length > MAX_BYTES) {
                throw data.fail(new RefusedException(
                        429,
                        ErrorCodes.ACTOR_OUTBOX_FULL,
                        "The actor has " + totals.count + " messages of " + totals.bytes + " bytes waiting for their"
                                + " receivers, and the limit is " + MAX_MESSAGES + " messages or " + MAX_BYTES
                                + " bytes"));
            }
            append(receiver, message);
        } else {
            long dueMs = WorkItem.dueMs(actor.now(), delay);
            index.add(delayed(Schedules.newId(data), dueMs, receiver, message));
        }
    }

    /** Returns each lane and each delayed message, soonest first. */
    Stream<InspectedWork.Outgoing> waiting() {
        return index.stream()
                .filter(item -> item.kind().equals(LANE_KIND) || item.kind().equals(DELAYED_KIND))
                .map(item -> {
                    if (item.kind().equals(DELAYED_KIND)) {
                        BareReader in = new BareReader(item.payload());
                        return describe(item, Receiver.read(in), 1, in.data());
                    }
                    Lane lane = lane(item);
                    return describe(
                            item,
                            lane.receiver,
                            lane.messages.size(),
                            first(lane, 1, 0).get(0));
                });
    }

    private static InspectedWork.Outgoing describe(WorkItem item, Receiver receiver, int count, byte[] oldest) {
        Message message = Message.decode(oldest);
        return new InspectedWork.Outgoing(
                receiver.name(),
                receiver.key(),
                count,
                message.action(),
                message.argumentTrees(),
                Instant.ofEpochMilli(item.dueMs()),
                item.failures());
    }

    /** Refuses all further messages, because nothing will be left to deliver them. */
    void close() {
        isClosed = true;
    }

    boolean isEmpty() {
        return totals().count == 0;
    }

    /** Returns the name under which the lane's first message travels. */
    String sender(Lane lane) {
        return senderOfFirst(lane).name;
    }

    /**
     * Returns the totals, as a KV value, for an actor restored from one that had these. Waiting messages keep their name, so
     * that a receiver skips those which the original has delivered. New ones get another, or it would skip them too.
     */
    public static byte[] totalsOfCopy(byte[] stored) {
        BareReader in = new BareReader(stored);
        BareWriter out = new BareWriter().u8(in.u8());
        Totals totals = Totals.read(in);
        List<Sender> former = new ArrayList<>(totals.former);
        if (!totals.sender.isEmpty()) {
            former.add(new Sender(totals.sender, totals.lastNumber));
        }
        return new Totals("", totals.lastNumber, totals.count, totals.bytes, former).write(out);
    }

    static WorkItem delayed(String id, long dueMs, Receiver receiver, Message message) {
        return new WorkItem(
                id,
                dueMs,
                DELAYED_KIND,
                0,
                receiver.write(new BareWriter()).data(message.encode()).toByteArray());
    }

    /** Moves a delayed message that is due into its lane. */
    void release(WorkItem delayed) {
        BareReader in = new BareReader(delayed.payload());
        append(Receiver.read(in), Message.decode(in.data()));
        index.remove(delayed);
    }

    Lane lane(WorkItem item) {
        return requireNonNull(find(item.id().substring(LANE_ID.length())), "A lane of the outbox is missing");
    }

    /** Returns a lane's first messages: at least one, and more while they fit. */
    List<byte[]> first(Lane lane, int maxCount, int maxBytes) {
        PackedList list = list(lane.digest);
        List<byte[]> messages = new ArrayList<>();
        long last = senderOfFirst(lane).through;
        for (int bytes = 0; messages.size() < Math.min(maxCount, lane.messages.size()); ) {
            byte[] message = list.get(lane.messages, messages.size()).bytes;
            bytes += message.length + Integer.BYTES;
            if ((bytes > maxBytes && !messages.isEmpty())
                    || (last != Long.MAX_VALUE && Message.decode(message).number() > last)) {
                break;
            }
            messages.add(message);
        }
        return messages;
    }

    /** Removes the lane's messages up to a number, and the lane itself if those are all. Returns whether it is left. */
    boolean removeThrough(WorkItem item, long number) {
        Lane lane = lane(item);
        PackedList list = list(lane.digest);
        // Under a former name the receiver may have had later numbers, from the original.
        long last = Math.min(number, senderOfFirst(lane).through);
        int count = 0;
        long bytes = 0;
        for (; count < lane.messages.size(); count++) {
            Message message = Message.decode(list.get(lane.messages, count).bytes);
            if (message.number() > last) {
                break;
            }
            bytes += message.arguments().length;
        }
        Totals totals = totals();
        put(new Totals(totals.sender, totals.lastNumber, totals.count - count, totals.bytes - bytes, totals.former));
        ListRoot rest = list.splice(lane.messages, 0, count, List.of());
        if (rest.size() == 0) {
            data.delete(Layout.OUTBOX_LANES.withText(lane.digest));
            index.remove(item);
        } else if (count > 0) {
            put(new Lane(lane.digest, lane.receiver, rest, lane.mode, 0));
        }
        return rest.size() > 0;
    }

    void put(Lane lane) {
        BareWriter out = lane.messages
                .write(lane.receiver.write(new BareWriter()))
                .tag(lane.mode.ordinal())
                .varint(lane.refusals);
        data.overwrite(Layout.OUTBOX_LANES.withText(lane.digest), out.toByteArray(), lane);
    }

    private void append(Receiver receiver, Message unnumbered) {
        Totals totals = totals();
        long now = actor.now().toEpochMilli();
        Message message = new Message(totals.lastNumber + 1, now, unnumbered.action(), unnumbered.arguments());
        String digest = receiver.digest();
        Lane lane = totals.count == 0 ? null : find(digest);
        if (lane == null) {
            lane = new Lane(digest, receiver, ListRoot.EMPTY, Mode.BATCHES, 0);
            index.add(new WorkItem(LANE_ID + digest, now, LANE_KIND, 0, new byte[0]));
        }
        int end = lane.messages.size();
        ListRoot longer = list(digest).splice(lane.messages, end, end, List.of(new Item(message.encode(), null)));
        put(new Lane(digest, receiver, longer, lane.mode, lane.refusals));
        put(new Totals(
                totals.sender.isEmpty() ? drawSender() : totals.sender,
                message.number(),
                totals.count + 1,
                totals.bytes + message.arguments().length,
                totals.count == 0 ? List.of() : totals.former));
    }

    /** Whoever knows the name could make a receiver skip this actor's messages, so it must not be guessable. */
    private String drawSender() {
        byte[] name = new byte[16];
        Platform.newSecureRandom(actor.config()).nextBytes(name);
        return HexFormat.of().formatHex(name);
    }

    private @Nullable Lane find(String digest) {
        Cell cell = data.get(Layout.OUTBOX_LANES.withText(digest));
        if (cell.isPresent() && cell.decoded == null) {
            BareReader in = new BareReader(cell.bytes());
            cell.decoded = new Lane(
                    digest,
                    Receiver.read(in),
                    ListRoot.read(in),
                    Mode.values()[in.tag("a lane's mode", Mode.values().length)],
                    (int) in.varint());
        }
        return (Lane) cell.decoded;
    }

    private Sender senderOfFirst(Lane lane) {
        Totals totals = totals();
        for (Sender old : totals.former) {
            if (Message.decode(list(lane.digest).get(lane.messages, 0).bytes).number() <= old.through) {
                return old;
            }
        }
        return new Sender(totals.sender, Long.MAX_VALUE);
    }

    private PackedList list(String digest) {
        return new PackedList(data, Layout.OUTBOX_MESSAGES.withText(digest));
    }

    private Totals totals() {
        Cell cell = data.get(Layout.OUTBOX_TOTALS);
        if (!cell.isPresent()) {
            return new Totals("", 0, 0, 0, List.of());
        }
        if (cell.decoded == null) {
            cell.decoded = Totals.read(new BareReader(cell.bytes()));
        }
        return (Totals) cell.decoded;
    }

    private void put(Totals totals) {
        data.put(Layout.OUTBOX_TOTALS, totals.write(new BareWriter()), totals);
    }
}
