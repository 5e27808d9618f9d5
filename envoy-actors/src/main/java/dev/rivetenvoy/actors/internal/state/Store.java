package dev.rivetenvoy.actors.internal.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvPage;
import dev.rivetenvoy.client.storage.KvRange;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An actor's durable keys as its turns see them: storage, under the changes that are on their way there. Used in a turn. */
public final class Store {
    /** The KV space. */
    public static final String SPACE = "rivetenvoy.state";

    private static final byte FORMAT_VERSION = 1;
    private static final long CACHE_BYTES = 2 << 20;
    private static final long MAX_TURN_BYTES = 256 << 20;
    private static final long OUTPUT_BYTES = 64;
    private static final long RUNNING = Long.MAX_VALUE;
    private static final Cell ABSENT = new Cell(null, null, 0);

    /**
     * @param cells those that are present, in order
     * @param rest where the next page begins, unless this is the last
     */
    record Page(
            NavigableMap<StoreKey, Cell> cells, @Nullable StoreKey rest) {}

    private final ActorContext actor;
    private final Kv kv;
    private final SaveQueue saves;
    private final NavigableMap<StoreKey, Cell> cache = new TreeMap<>();

    private long weight;
    private long sweepAt = CACHE_BYTES;

    // What the running turn has done.
    private Map<StoreKey, Cell> before = new HashMap<>();
    private List<Output> outputs = new ArrayList<>(0);
    private final List<KvRange> garbage = new ArrayList<>(0);
    private @Nullable Instant wakeBy;
    private long turnBytes;
    private long outputBytes;
    private volatile boolean changed;

    /** When the actor's alarm rings, as far as schedules rely on it. */
    private @Nullable Instant alarm;

    /** Reads what every start needs. */
    public Store(ActorContext actor) {
        this.actor = actor;
        this.kv = actor.kv().space(SPACE);
        this.saves = new SaveQueue(actor, kv.async());
        KvRange startKeys = KvRange.between(new byte[0], StoreKey.ITEMS.bytes);
        List<KvEntry> entries = kv.list(startKeys);
        find(entries, StoreKey.FORMAT)
                .filter(format -> !Arrays.equals(format, new byte[] {0, FORMAT_VERSION}))
                .ifPresent(format -> {
                    throw new IllegalStateException(
                            "The state of " + actor + " was stored in a newer format than this release reads");
                });
        Optional<byte[]> redo = find(entries, StoreKey.REDO_COUNT);
        if (redo.isPresent()) {
            Save.redo(actor, kv, redo.get());
            entries = kv.list(startKeys);
        }
        entries.forEach(entry -> remember(new StoreKey(entry.key()), entry.value()));
        alarm = actor.alarm().orElse(null);
        put(StoreKey.FORMAT, new byte[] {FORMAT_VERSION}, null);
    }

    /** Returns true until a turn that called {@link #markCreated} has been saved. */
    public boolean isNew() {
        return get(StoreKey.CREATED).bytes == null;
    }

    public void markCreated() {
        put(StoreKey.CREATED, new byte[0], null);
    }

    public SaveQueue saves() {
        return saves;
    }

    /** From any thread: holds the output until the running turn's changes, and all before them, are durable. */
    public void hold(Output output, int bytes) {
        if (actor.holdsTurn()) {
            charge(bytes + OUTPUT_BYTES);
            outputs.add(output);
            outputBytes += bytes;
        } else {
            awaitRunningTurn();
            saves.add(null, List.of(output), bytes);
        }
    }

    /** From any thread: waits until every change so far, a running turn's too, is durable or rolled back. */
    public void awaitAllChanges() {
        awaitRunningTurn();
        saves.await();
    }

    /** Ends the running turn: what it did can no longer be rolled back. */
    public void commit() {
        if (before.isEmpty() && outputs.isEmpty()) {
            return;
        }
        List<Output> held = outputs;
        outputs = new ArrayList<>(2);
        saves.add(before.isEmpty() ? null : this::addChanges, held, outputBytes);
        forgetTurn();
    }

    /** Undoes all since the last commit. A thread that has lost the turn, to a stop, has nothing to undo. */
    public void rollback() {
        if (actor.holdsTurn()) {
            before.forEach(this::replace);
            outputs.forEach(Output::drop);
            outputs.clear();
            forgetTurn();
        }
    }

    Cell get(StoreKey key) {
        requireTurn();
        Cell cell = cache.get(key);
        if (cell != null || key.isReadAtStart()) {
            return cell == null ? ABSENT : cell;
        }
        sweep();
        return remember(key, kv.get(key.bytes).orElse(new byte[0]));
    }

    /** Returns the cell if it can be had without a call. */
    @Nullable
    Cell peek(StoreKey key) {
        requireTurn();
        return cache.get(key);
    }

    /** Null bytes delete the key. */
    void put(StoreKey key, byte @Nullable [] bytes, @Nullable Object decoded) {
        change(key, get(key), bytes, decoded);
    }

    /** Like {@link #put}, without reading, for a key that is absent unless it is in the cache. */
    void putNew(StoreKey key, byte[] bytes, @Nullable Object decoded) {
        change(key, requireNonNullElse(peek(key), ABSENT), bytes, decoded);
    }

    /** Deletes a key whose value the caller knows, without reading it. */
    void removeKnown(StoreKey key, byte[] bytes) {
        change(key, requireNonNullElse(peek(key), new Cell(bytes, null, 0)), null, null);
    }

    /** Reads the keys together, so that they are in the cache for the calls that follow. */
    void load(List<StoreKey> keys) {
        sweep();
        List<StoreKey> missing = keys.stream().filter(key -> peek(key) == null).toList();
        List<Optional<byte[]>> found = missing.isEmpty()
                ? List.of()
                : kv.getAll(missing.stream().map(key -> key.bytes).toList());
        for (int i = 0; i < missing.size(); i++) {
            remember(missing.get(i), found.get(i).orElse(new byte[0]));
        }
    }

    /** Reads on from {@code start}, up to but without {@code end}. The page may be empty and still not be the last. */
    Page page(StoreKey start, StoreKey end, int limit) {
        requireTurn();
        sweep();
        KvPage stored = kv.page(KvRange.between(start.bytes, end.bytes), limit);
        stored.entries().forEach(entry -> remember(new StoreKey(entry.key()), entry.value()));
        StoreKey rest = stored.rest().map(range -> new StoreKey(range.start())).orElse(null);
        NavigableMap<StoreKey, Cell> cells = new TreeMap<>();
        for (Map.Entry<StoreKey, Cell> entry :
                cache.subMap(start, rest == null ? end : rest).entrySet()) {
            if (cells.size() == limit) {
                return new Page(cells, entry.getKey());
            }
            if (entry.getValue().bytes != null) {
                cells.put(entry.getKey(), entry.getValue());
            }
        }
        return new Page(cells, rest);
    }

    /** Returns the keys and cells of a range, read a page at a time. A key that changes meanwhile is seen as it is then. */
    Iterator<Map.Entry<StoreKey, Cell>> scan(StoreKey start, StoreKey end, int pageSize) {
        return new Iterator<>() {
            private Iterator<StoreKey> keys = Collections.emptyIterator();
            private @Nullable StoreKey rest = start;
            private Map.@Nullable Entry<StoreKey, Cell> found;

            @Override
            public boolean hasNext() {
                while (found == null && (keys.hasNext() || rest != null)) {
                    if (keys.hasNext()) {
                        StoreKey key = keys.next();
                        Cell cell = get(key);
                        found = cell.bytes == null ? null : Map.entry(key, cell);
                    } else {
                        Page page = page(requireNonNull(rest), end, pageSize);
                        keys = page.cells.keySet().iterator();
                        rest = page.rest;
                    }
                }
                return found != null;
            }

            @Override
            public Map.Entry<StoreKey, Cell> next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Map.Entry<StoreKey, Cell> entry = requireNonNull(found);
                found = null;
                return entry;
            }
        };
    }

    /** Deletes a range after this turn's save, which must leave nothing that refers to it. */
    void abandon(StoreKey start, StoreKey end) {
        garbage.add(KvRange.between(start.bytes, end.bytes));
        garbage.add(KvRange.between(StoreKey.PIECES.with(start.bytes).bytes, StoreKey.PIECES.with(end.bytes).bytes));
    }

    /** Makes this turn's save see to it that the actor is awake at that time. */
    void wakeBy(Instant time) {
        wakeBy = wakeBy == null || time.isBefore(wakeBy) ? time : wakeBy;
    }

    /** Moves the alarm, which has just rung. Everything must be saved, or it could be later than a stored schedule. */
    void alarmRang(@Nullable Instant next) {
        alarm = next;
        if (next != null) {
            actor.setAlarm(next);
        }
    }

    Instant now() {
        return actor.now();
    }

    void requireTurn() {
        if (!actor.holdsTurn()) {
            throw new IllegalStateException(
                    "State and schedules need the actor's turn; from a task or another thread, use context.inTurn");
        }
    }

    private void change(StoreKey key, Cell old, byte @Nullable [] bytes, @Nullable Object decoded) {
        if (bytes != null && bytes.length > Cell.MAX_BYTES) {
            throw new IllegalArgumentException("A stored value has " + bytes.length + " bytes, and the limit is "
                    + Cell.MAX_BYTES + "; use a list or a map");
        }
        if (Arrays.equals(old.bytes, bytes)) {
            return;
        }
        Cell cell = new Cell(bytes, decoded, RUNNING);
        charge(cell.weight() - (old.save == RUNNING ? old.weight() : 0));
        changed = true;
        before.putIfAbsent(key, old);
        replace(key, cell);
    }

    private void awaitRunningTurn() {
        if (changed) {
            actor.runInTurn(() -> {});
        }
    }

    private void charge(long bytes) {
        if (turnBytes + bytes > MAX_TURN_BYTES) {
            throw new IllegalStateException("One turn may change and send at most " + MAX_TURN_BYTES
                    + " bytes; give up the turn between parts of the work");
        }
        turnBytes += bytes;
    }

    private void addChanges(Save save) {
        before.forEach((key, old) -> {
            Cell cell = requireNonNull(cache.get(key));
            cell.save = save.number;
            save.put(key, cell.piece(0));
            for (int piece = 1; piece <= Math.max(cell.morePieces(), old.morePieces()); piece++) {
                save.put(key.piece(piece), piece <= cell.morePieces() ? cell.piece(piece) : new byte[0]);
            }
        });
        save.garbage.addAll(garbage);
        if (wakeBy != null && (alarm == null || wakeBy.isBefore(alarm))) {
            alarm = wakeBy;
            save.alarm = wakeBy;
        }
    }

    private void forgetTurn() {
        if (!before.isEmpty()) {
            // Not cleared, which takes as long as the largest turn ever was.
            before = new HashMap<>();
            garbage.clear();
            sweep();
        }
        wakeBy = null;
        turnBytes = 0;
        outputBytes = 0;
        changed = false;
    }

    /** What the cache holds is at least as new as what storage gave. */
    private Cell remember(StoreKey key, byte[] stored) {
        Cell cell = cache.get(key);
        if (cell == null) {
            cell = new Cell(stored.length == 0 ? null : join(key, stored), null, 0);
            replace(key, cell);
        }
        return cell;
    }

    private byte[] join(StoreKey key, byte[] first) {
        if (first[0] == 0) {
            return Arrays.copyOfRange(first, 1, first.length);
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.write(first, 1, first.length - 1);
        for (Optional<byte[]> found : kv.getAll(IntStream.rangeClosed(1, first[0] & 0xFF)
                .mapToObj(number -> key.piece(number).bytes)
                .toList())) {
            byte[] piece = found.filter(bytes -> bytes.length > 0)
                    .orElseThrow(() -> new IllegalStateException("Part of a stored value of " + actor + " is missing"));
            whole.write(piece, 1, piece.length - 1);
        }
        return whole.toByteArray();
    }

    private void replace(StoreKey key, Cell cell) {
        Cell old = cache.put(key, cell);
        weight += cell.weight() - (old == null ? 0 : old.weight());
    }

    /** Forgets all that storage can give back. */
    private void sweep() {
        if (weight > sweepAt) {
            long confirmed = saves.confirmed();
            cache.tailMap(StoreKey.ITEMS).values().removeIf(cell -> cell.save <= confirmed);
            weight = cache.values().stream().mapToLong(Cell::weight).sum();
            sweepAt = Math.max(weight + CACHE_BYTES, weight + weight / 2);
        }
    }

    private static Optional<byte[]> find(List<KvEntry> entries, StoreKey key) {
        return entries.stream()
                .filter(entry -> Arrays.equals(entry.key(), key.bytes))
                .map(KvEntry::value)
                .findFirst();
    }
}
