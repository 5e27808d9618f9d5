package dev.rivetenvoy.actors.internal.store;

import dev.rivetenvoy.client.spi.KeySpace;
import java.util.Arrays;
import java.util.List;

/** Every key and key prefix of the library's KV space. They are a stored format: see docs/stored-format.md. */
public final class Layout {
    public static final byte FORMAT_VERSION = 2;

    static final StoreKey SPACE =
            new StoreKey(KeySpace.named("rivetenvoy.state").stored(new byte[0]));

    static final StoreKey FORMAT = singleton(1);

    /** Present from the moment that a redo log is committed until it has been applied. */
    static final StoreKey REDO_MARKER = singleton(2);

    public static final StoreKey LAST_SCHEDULE_NUMBER = singleton(3);

    /** Present once {@code onCreate} has returned. */
    public static final StoreKey CREATED = singleton(4);

    /** The number of the last row of the SQL journal that KV has caught up with. */
    static final StoreKey LAST_APPLIED_ROW = singleton(5);

    /** The id of the work that was stuck when the actor was last crashed for that reason. */
    public static final StoreKey STUCK_WORK = singleton(6);

    /** Present once the actor has asked to be destroyed. */
    public static final StoreKey DESTROY_REQUESTED = singleton(7);

    public static final StoreKey OUTBOX_TOTALS = singleton(8);
    public static final StoreKey SENDER_TOTALS = singleton(9);

    /** Followed by a kind of receipt: the ends of its queue. */
    public static final StoreKey RECEIPT_QUEUES = singleton(0x0B);

    public static final StoreKey MIGRATION_PROGRESS = singleton(0x0A);

    /** A value while a migration spreads it over a list or a map. */
    public static final StoreKey MIGRATING_VALUE = MIGRATION_PROGRESS.with((byte) 1);

    /** Followed by a queue's name. */
    public static final StoreKey QUEUE_HEADERS = singleton(0x0C);

    public static final StoreKey WORKFLOW_TOTALS = singleton(0x0D);

    /** How far the import of the official SDK's data has come. */
    public static final StoreKey TAKEOVER = singleton(0x0E);

    /** A zero byte while a restore is replacing the actor's data, and then the id of that restore. */
    public static final StoreKey RESTORE = singleton(0x0F);

    /** When and why the last start failed, if the inspector could have been opened. */
    public static final StoreKey FAILED_START = singleton(0x12);

    /** A state's value, or the header of its list or map. These and the keys before them are read at each start. */
    public static final StoreKey FIELDS = prefix(0x02);

    public static final StoreKey ITEMS = prefix(0x03);
    public static final StoreKey WORK_BY_TIME = prefix(0x04);
    public static final StoreKey WORK_BY_ID = prefix(0x05);
    private static final StoreKey PIECES = prefix(0x06);
    static final StoreKey REDO_LOG = prefix(0x07);
    public static final StoreKey OUTBOX_LANES = prefix(0x08);
    public static final StoreKey OUTBOX_MESSAGES = prefix(0x09);
    public static final StoreKey SENDER_MARKS = prefix(0x0A);
    public static final StoreKey DEAD_LETTERS = prefix(0x0B);
    public static final StoreKey RECEIPTS = prefix(0x0C);
    public static final StoreKey QUEUE_MESSAGES = prefix(0x0D);
    public static final StoreKey QUEUE_OUTCOMES = prefix(0x0E);

    /** The module envoy-workflows lays out the keys under this one. */
    public static final StoreKey WORKFLOWS = prefix(0x10);

    static final KeyRange READ_AT_START = new KeyRange(SPACE, ITEMS);

    private Layout() {}

    /** Returns false for a key that speaks of this very actor, its starts or its database, and not of its data. */
    public static boolean belongsInCopy(StoreKey key) {
        return !key.startsWith(REDO_LOG)
                && !List.of(LAST_APPLIED_ROW, STUCK_WORK, DESTROY_REQUESTED, RESTORE, FAILED_START)
                        .contains(key);
    }

    /** Returns false for a key that the actor's code wrote through {@code context.kv()}. */
    static boolean isOwn(StoreKey key) {
        return key.startsWith(SPACE);
    }

    /** Returns the key of a further piece of a value that is too long for one KV value. */
    static StoreKey piece(StoreKey key, int number) {
        return piecesOf(key).endText().withNumber(number);
    }

    static KeyRange piecesOf(KeyRange range) {
        return new KeyRange(piecesOf(range.start()), piecesOf(range.end()));
    }

    private static StoreKey piecesOf(StoreKey key) {
        return PIECES.with(Arrays.copyOfRange(key.bytes, SPACE.bytes.length, key.bytes.length));
    }

    private static StoreKey singleton(int number) {
        return prefix(0x01).with((byte) number);
    }

    private static StoreKey prefix(int kind) {
        return SPACE.with((byte) kind);
    }
}
