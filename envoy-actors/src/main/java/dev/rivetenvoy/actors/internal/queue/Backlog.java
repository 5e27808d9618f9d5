package dev.rivetenvoy.actors.internal.queue;

import dev.rivetenvoy.actors.internal.list.Item;
import dev.rivetenvoy.actors.internal.list.ListRoot;
import dev.rivetenvoy.actors.internal.list.PackedList;
import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.Layout;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.actors.internal.turn.TurnData;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.util.List;

/** What one queue stores: its messages, whether it is paused, and how its oldest message has fared. Used in a turn. */
public final class Backlog {
    /** Removed messages leave the list's tree this many at a time, so that most removals write only the header. */
    private static final int TRIM_MESSAGES = 128;

    private static final int TRIM_BYTES = 16 << 10;

    /**
     * How the oldest messages have fared.
     *
     * @param failures how many attempts at the oldest have failed
     * @param notBeforeMs when it may be tried again
     * @param singleBefore the messages with a lower number were in a batch that failed, and are handled one by one
     */
    public record Trouble(int failures, long notBeforeMs, long singleBefore) {}

    /**
     * @param first the number of the oldest message
     * @param bytes the size of the messages' bodies
     * @param removed how many items at the list's start are no longer messages
     */
    private record Contents(long first, long bytes, int removed, long removedBytes, ListRoot root) {}

    private record Header(boolean isPaused, Trouble trouble, Contents contents) {
        static final Header NEW = new Header(false, new Trouble(0, 0, 0), new Contents(1, 0, 0, 0, ListRoot.EMPTY));
    }

    private final TurnData data;
    private final StoreKey key;
    private final PackedList list;

    Backlog(TurnData data, String name) {
        this.data = data;
        this.key = Layout.QUEUE_HEADERS.withText(name);
        this.list = new PackedList(data, Layout.QUEUE_MESSAGES.withText(name).endText());
    }

    int size() {
        Contents contents = header().contents;
        return contents.root.size() - contents.removed;
    }

    long bytes() {
        return header().contents.bytes;
    }

    boolean isPaused() {
        return header().isPaused;
    }

    void setPaused(boolean isPaused) {
        Header old = header();
        put(new Header(isPaused, old.trouble, old.contents));
    }

    public Trouble trouble() {
        return header().trouble;
    }

    public void setTrouble(Trouble trouble) {
        Header old = header();
        put(new Header(old.isPaused, trouble, old.contents));
    }

    /** Returns the number of the oldest message, or of the next if there is none. */
    public long firstNumber() {
        return header().contents.first;
    }

    /** Returns the message that has this many before it. */
    StoredMessage get(int index) {
        Contents contents = header().contents;
        return StoredMessage.decode(contents.first + index, list.get(contents.root, contents.removed + index).bytes);
    }

    StoredMessage add(long nowMs, String ticket, byte[] body) {
        Header header = header();
        Contents old = header.contents;
        StoredMessage message = new StoredMessage(old.first + size(), nowMs, ticket, body);
        int end = old.root.size();
        ListRoot root = list.splice(old.root, end, end, List.of(new Item(message.encode(), null)));
        put(new Header(
                header.isPaused,
                header.trouble,
                new Contents(old.first, old.bytes + body.length, old.removed, old.removedBytes, root)));
        return message;
    }

    /** Removes these messages, which are the oldest. */
    void remove(List<StoredMessage> messages) {
        Header header = header();
        Contents old = header.contents;
        long freed = 0;
        for (StoredMessage message : messages) {
            freed += message.body().length;
        }
        long first = old.first + messages.size();
        int removed = old.removed + messages.size();
        long removedBytes = old.removedBytes + freed;
        Contents contents = removed >= Math.min(TRIM_MESSAGES, old.root.treeSize()) || removedBytes >= TRIM_BYTES
                ? new Contents(first, old.bytes - freed, 0, 0, list.splice(old.root, 0, removed, List.of()))
                : new Contents(first, old.bytes - freed, removed, removedBytes, old.root);
        put(new Header(header.isPaused, new Trouble(0, 0, header.trouble.singleBefore), contents));
    }

    private Header header() {
        Cell cell = data.get(key);
        if (!cell.isPresent()) {
            return Header.NEW;
        }
        if (cell.decoded == null) {
            BareReader in = new BareReader(cell.bytes());
            cell.decoded = new Header(
                    in.bool(),
                    new Trouble((int) in.varint(), in.varint(), in.varint()),
                    new Contents(in.varint(), in.varint(), (int) in.varint(), in.varint(), ListRoot.read(in)));
        }
        return (Header) cell.decoded;
    }

    private void put(Header header) {
        BareWriter out = new BareWriter()
                .bool(header.isPaused)
                .varint(header.trouble.failures)
                .varint(header.trouble.notBeforeMs)
                .varint(header.trouble.singleBefore)
                .varint(header.contents.first)
                .varint(header.contents.bytes)
                .varint(header.contents.removed)
                .varint(header.contents.removedBytes);
        data.put(key, header.contents.root.write(out).toByteArray(), header);
    }
}
