package dev.rivetenvoy.workflows.internal.store;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.spi.TurnKeys;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.workflows.TimelineEntry.Kind;
import dev.rivetenvoy.workflows.TimelineEntry.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one run has recorded. The newest entries are stored in the run's record and older ones in chunks, so a step writes one
 * key, and a long history is read in few. Changes stay in memory until {@link #write}. Used in a turn.
 */
public final class History {
    static final long LOWEST_ID = -3;

    private static final int MAX_TAIL_BYTES = 2048;
    private static final Entry.Key INPUT = new Entry.Key("input", 0);

    /** Entries that are stored together. */
    static final class Chunk {
        final List<Entry> entries = new ArrayList<>();
        long number;
        boolean isStored;
    }

    private final Entry inputs = root(-1);

    /** The parent of the operations of the workflow's own code. */
    public final Entry body = root(-2);

    /** The parent of the compensations. */
    public final Entry undo = root(LOWEST_ID);

    private final Set<Chunk> changed = new LinkedHashSet<>();
    private Chunk tail = new Chunk();
    private long lastOrder;
    private long lastChunk;
    private int count;
    private long bytes;
    private volatile boolean isFull;

    private History() {}

    public static History startingWith(byte[] input, long nowMs) {
        History history = new History();
        Entry entry = history.inputs.draft(INPUT, Kind.INPUT, nowMs);
        entry.end(State.DONE, input, nowMs);
        history.put(entry);
        return history;
    }

    public static History read(RunRecord run, TurnKeys keys) {
        History history = new History();
        BareReader head = new BareReader(run.history);
        history.lastOrder = head.varint();
        history.lastChunk = head.varint();
        List<Entry> all = new ArrayList<>(fill(history.tail, head));
        if (history.lastChunk > 0) {
            keys.scan(Keys.chunksOf(run.number)).forEach(stored -> {
                BareReader in = new BareReader(stored);
                Chunk chunk = new Chunk();
                chunk.number = in.varint();
                chunk.isStored = true;
                all.addAll(fill(chunk, in));
            });
        }
        history.link(all);
        return history;
    }

    /** Reads what {@link #export} wrote, as changes that are still to be written. */
    public static History imported(BareReader in) {
        History history = new History();
        history.lastOrder = in.varint();
        List<Entry> all = in.list(each -> Entry.decode(each.data()));
        history.link(new ArrayList<>(all));
        all.forEach(history::append);
        return history;
    }

    public void export(BareWriter out) {
        writeEntries(out.varint(lastOrder), entries());
    }

    public byte[] input() {
        return requireNonNull(inputs.children().get(INPUT)).value;
    }

    /** From any thread. */
    public boolean isFull() {
        return isFull;
    }

    /** Adds a draft, or notes that an entry has changed. */
    public void put(Entry entry) {
        entry.order = ++lastOrder;
        if (entry.isDraft()) {
            entry.id = entry.order;
            attach(entry);
        } else {
            takeFromChunk(entry);
        }
        bytes -= entry.encoded.length;
        entry.encode();
        bytes += entry.encoded.length;
        append(entry);
    }

    /** Removes an entry and all under it. */
    public void forget(Entry entry) {
        entry.children().values().forEach(this::forget);
        requireNonNull(entry.parent().children).remove(entry.key);
        takeFromChunk(entry);
        count--;
        bytes -= entry.encoded.length;
    }

    /** Returns every entry, oldest first. */
    public List<Entry> entries() {
        List<Entry> all = new ArrayList<>(count);
        List.of(inputs, body, undo).forEach(root -> collect(root, all));
        all.sort(Comparator.comparingLong(entry -> entry.id));
        return all;
    }

    /** Writes the chunks that have changed, and puts the rest in the record, which the caller must write. */
    public void write(RunRecord run, TurnKeys keys) {
        for (Chunk chunk : changed) {
            byte[] key = Keys.chunk(run.number, chunk.number);
            byte[] stored =
                    chunk.entries.isEmpty() ? null : writeEntries(new BareWriter().varint(chunk.number), chunk.entries);
            if (!chunk.isStored) {
                keys.overwrite(key, stored);
            } else if (stored == null) {
                keys.delete(key);
            } else {
                keys.put(key, stored);
            }
            run.hasData = true;
        }
        run.history = writeEntries(new BareWriter().varint(lastOrder).varint(lastChunk), tail.entries);
    }

    /** Call it once the turn that wrote has committed. Until then, the next write repeats the last. */
    public void committed() {
        changed.forEach(chunk -> chunk.isStored = true);
        changed.clear();
    }

    private void append(Entry entry) {
        entry.chunk = tail;
        tail.entries.add(entry);
        if (tail.entries.stream().mapToInt(each -> each.encoded.length).sum() > MAX_TAIL_BYTES) {
            tail.number = ++lastChunk;
            changed.add(tail);
            tail = new Chunk();
        }
        measure();
    }

    private void measure() {
        isFull = count >= Limits.HISTORY_ENTRIES || bytes >= Limits.HISTORY_BYTES;
    }

    private void takeFromChunk(Entry entry) {
        Chunk chunk = requireNonNull(entry.chunk);
        chunk.entries.remove(entry);
        if (!chunk.equals(tail)) {
            changed.add(chunk);
        }
    }

    /** A parent is older than its children, so it is met first. */
    private void link(List<Entry> all) {
        all.sort(Comparator.comparingLong(entry -> entry.id));
        Map<Long, Entry> byId = new HashMap<>(Map.of(inputs.id, inputs, body.id, body, undo.id, undo));
        for (Entry entry : all) {
            entry.parent = byId.get(entry.parentId);
            attach(entry);
            byId.put(entry.id, entry);
            bytes += entry.encoded.length;
        }
        measure();
    }

    private void attach(Entry entry) {
        Entry parent = requireNonNull(entry.parent, "Part of a run's history is missing from storage");
        if (parent.children == null) {
            parent.children = new LinkedHashMap<>();
        }
        parent.children.put(entry.key, entry);
        count++;
    }

    private static List<Entry> fill(Chunk chunk, BareReader in) {
        chunk.entries.addAll(in.list(each -> Entry.decode(each.data())));
        chunk.entries.forEach(entry -> entry.chunk = chunk);
        return chunk.entries;
    }

    private static byte[] writeEntries(BareWriter out, List<Entry> entries) {
        return out.list(entries, (each, entry) -> each.data(entry.encoded)).toByteArray();
    }

    private static void collect(Entry parent, List<Entry> all) {
        if (parent.children != null) {
            for (Entry child : parent.children.values()) {
                all.add(child);
                collect(child, all);
            }
        }
    }

    private static Entry root(long id) {
        Entry root = new Entry(INPUT, Kind.BRANCH, 0);
        root.id = id;
        return root;
    }
}
