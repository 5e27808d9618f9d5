package dev.rivetenvoy.actors.internal.state;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.internal.contract.StateCodec;
import dev.rivetenvoy.actors.internal.contract.StoredForm;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** One declared state: its header in the store, and how its values are stored. */
final class Field<T> {
    /** A header's first byte. */
    static final byte VALUE = 1;

    static final byte LIST = 2;
    static final byte MAP = 3;

    private static final List<String> KINDS = List.of("a value", "a list", "a map");
    private static final int MAX_NAME_BYTES = 128;

    /** How long a start reads items to see that they fit a type that has changed. The whole start has 25 seconds. */
    private static final Duration CHECK_TIME = Duration.ofSeconds(10);

    /**
     * What a list or a map has stored beside its items.
     *
     * @param epoch rises at each clear, which so orphans every item at once
     * @param first the number of a list's first item
     * @param shape that of the type that the items are known to fit
     */
    record Header(long epoch, long first, int size, int shape) {}

    final Store store;
    final StoreKey key;

    private final String name;
    private final byte kind;
    private final StoredForm form;

    Field(Store store, StateCodec codec, String name, byte kind, Type type) {
        this.store = store;
        this.name = StoreKey.checked("A state's name", name, MAX_NAME_BYTES);
        this.kind = kind;
        this.key = StoreKey.FIELDS.withText(name);
        this.form = codec.stateForm(type, "State " + name);
        byte[] stored = store.get(key).bytes;
        if (stored != null && stored[0] != kind) {
            throw new IllegalStateException("State " + name + " is stored as " + KINDS.get(stored[0] - 1)
                    + ", but declared as " + KINDS.get(kind - 1) + "; what is stored has not been changed");
        }
        if (kind != VALUE && header().shape != form.shape()) {
            Iterator<Map.Entry<StoreKey, Cell>> items = store.scan(items(), items().beyond(), 512);
            for (Instant end = store.now().plus(CHECK_TIME);
                    items.hasNext() && store.now().isBefore(end); ) {
                decode(items.next().getValue());
            }
            resize(header().first, header().size);
        }
    }

    @SuppressWarnings("unchecked") // The form reads this type.
    T decode(Cell cell) {
        if (cell.decoded == null) {
            if (cell.bytes == null) {
                throw new IllegalStateException("An item of state " + name + " is missing from storage");
            }
            int start = kind == VALUE ? 1 : 0;
            cell.decoded = requireNonNull(form.decode(cell.bytes, start, cell.bytes.length - start, "State " + name)
                    .value());
        }
        return (T) cell.decoded;
    }

    /** With {@code isNew}, the key is known to be absent from storage. */
    void write(StoreKey at, T value, boolean isNew) {
        byte[] bytes = form.encode(requireNonNull(value, "State cannot hold null; use an Optional"));
        // Read back now: a value that cannot be would fail every later start, and the caller's collections could still
        // change.
        Object snapshot = form.keepsIdentity()
                ? value
                : form.decode(bytes, 0, bytes.length, "A new value of state " + name)
                        .value();
        if (kind == VALUE) {
            store.put(
                    at,
                    ByteBuffer.allocate(1 + bytes.length).put(kind).put(bytes).array(),
                    snapshot);
        } else if (isNew) {
            store.putNew(at, bytes, snapshot);
        } else {
            store.put(at, bytes, snapshot);
        }
    }

    Header header() {
        Cell cell = store.get(key);
        if (cell.bytes == null) {
            return new Header(0, 0, 0, form.shape());
        }
        if (cell.decoded == null) {
            ByteBuffer in = ByteBuffer.wrap(cell.bytes, 1, cell.bytes.length - 1);
            cell.decoded = new Header(in.getLong(), in.getLong(), in.getInt(), in.getInt());
        }
        return (Header) cell.decoded;
    }

    void resize(long first, int size) {
        put(new Header(header().epoch, first, size, form.shape()));
    }

    void clear() {
        if (header().size > 0) {
            put(new Header(header().epoch + 1, 0, 0, form.shape()));
            store.abandon(itemsOfAllEpochs(), items());
        }
    }

    /** Returns what the keys of the items begin with. */
    StoreKey items() {
        return itemsOfAllEpochs().withNumber(header().epoch);
    }

    private StoreKey itemsOfAllEpochs() {
        return StoreKey.ITEMS.withText(name).with(StoreKey.END);
    }

    private void put(Header header) {
        store.put(
                key,
                ByteBuffer.allocate(25)
                        .put(kind)
                        .putLong(header.epoch)
                        .putLong(header.first)
                        .putInt(header.size)
                        .putInt(header.shape)
                        .array(),
                header);
    }
}
