package dev.rivetenvoy.actors.internal.turn;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.KeyRange;
import dev.rivetenvoy.actors.internal.store.Store;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.actors.internal.store.WriteSet;
import dev.rivetenvoy.client.ActorContext;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Reads and changes the actor's keys for the running turn, and keeps what is needed to undo that. Used in a turn. */
public final class TurnData {
    private static final long MAX_TURN_BYTES = 256 << 20;

    /** What a change is taken to cost beside its bytes. */
    private static final int CHANGE_BYTES = 160;

    /** The changes since the turn began, or since an operation that must be all or nothing did. */
    private static final class UndoLog {
        final @Nullable UndoLog outer;
        final Map<StoreKey, Cell> before = new LinkedHashMap<>(4);
        final List<KeyRange> abandoned = new ArrayList<>(0);

        UndoLog(@Nullable UndoLog outer) {
            this.outer = outer;
        }
    }

    private final ActorContext actor;
    private final Store store;
    private final List<KeyRange> deletedRanges = new ArrayList<>(0);

    /** Null until the turn changes something. Other threads read it to learn whether they must wait for the turn. */
    private volatile @Nullable UndoLog undo;

    private long transaction = 1;
    private long undoings;
    private long changes;
    private long bytes;
    private @Nullable RuntimeException failure;

    TurnData(ActorContext actor, Store store) {
        this.actor = actor;
        this.store = store;
    }

    public Cell get(StoreKey key) {
        return whole(key, head(key));
    }

    /** Like {@link #get}, but a long value's content cannot be had from the result. */
    public Cell head(StoreKey key) {
        Cell cell = peek(key);
        return cell != null ? cell : read(() -> store.head(key));
    }

    /** Like {@link #head}, for many keys in one call. They are then cached for the calls that follow. */
    public List<Cell> heads(List<StoreKey> keys) {
        return read(() -> store.heads(keys));
    }

    /** Reads the rest of the key's current cell, if it is a long value's. */
    public Cell whole(StoreKey key, Cell cell) {
        return cell.isWhole() ? cell : read(() -> store.whole(key, cell));
    }

    /** Returns the cell if it can be had without a call. */
    public @Nullable Cell peek(StoreKey key) {
        requireTurn();
        return store.peek(key);
    }

    public Store.RangePart read(KeyRange range, boolean reversed, int limit) {
        return read(() -> store.read(range, reversed, limit));
    }

    /** Returns the keys of a range with their {@linkplain #head heads}. A key that changes meanwhile is seen as it is then. */
    public Iterator<Map.Entry<StoreKey, Cell>> scan(KeyRange range) {
        return new RangeScan(this, range);
    }

    /** Returns the records of a range, read a page at a time as the stream is consumed. */
    public <T> Stream<T> stream(KeyRange range, Function<byte[], T> decoder) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(scan(range), Spliterator.ORDERED), false)
                .map(entry ->
                        decoder.apply(whole(entry.getKey(), entry.getValue()).bytes()));
    }

    public void put(StoreKey key, byte[] content, @Nullable Object decoded) {
        change(key, head(key), content, decoded);
    }

    public void delete(StoreKey key) {
        change(key, head(key), null, null);
    }

    /**
     * Puts a value, or deletes it if {@code content} is null, without reading the key. Unless the key is cached, it must
     * be absent or hold a value of one piece.
     */
    public void overwrite(StoreKey key, byte @Nullable [] content, @Nullable Object decoded) {
        Cell old = peek(key);
        change(key, old != null ? old : Cell.UNREAD, content, decoded);
    }

    /** Deletes a range of a user's keys. Only a rollback of the whole turn undoes it. */
    public void deleteRange(KeyRange range) {
        requireTurn();
        if (!range.isEmpty()) {
            charge(CHANGE_BYTES);
            undoLog();
            changes++;
            deletedRanges.add(range);
            store.deleteRange(range, transaction).forEach((key, cell) -> change(key, cell, null, null));
        }
    }

    /** Frees a range after this turn's save, which must leave nothing that refers to it. */
    public void abandon(KeyRange range) {
        undoLog().abandoned.add(range);
    }

    /** Runs an operation, and undoes its changes to keys if it throws. */
    public <T> T atomically(Supplier<T> operation) {
        requireTurn();
        UndoLog own = new UndoLog(undoLog());
        undo = own;
        try {
            return operation.get();
        } catch (RuntimeException | Error thrown) {
            // An operation whose callback gave up the turn has been committed as far as it had come.
            if (own.equals(undo) && actor.holdsTurn()) {
                own.before.forEach(store::restore);
                undo = own.outer;
                undoings++;
            }
            throw thrown;
        } finally {
            if (own.equals(undo) && actor.holdsTurn()) {
                mergeIntoOuter(own);
            }
        }
    }

    /** Returns a number that stays the same only while this turn goes on and nothing is undone. */
    public long epoch() {
        return transaction + undoings;
    }

    public void requireTurn() {
        if (!actor.holdsTurn()) {
            throw new IllegalStateException(
                    "State, schedules and messages need the actor's turn; from a task or another thread, use context.inTurn"
                            + ", but in a workflow flow.inTurn or step.onSuccess");
        }
    }

    /** Returns a number that rises whenever a key may have changed. */
    long version() {
        return changes + undoings;
    }

    boolean hasChanges() {
        UndoLog log = undo;
        return log != null && (log.outer != null || !log.before.isEmpty() || !deletedRanges.isEmpty());
    }

    /** From any thread. */
    boolean mayHaveChanges() {
        return undo != null;
    }

    /** Returns why the turn cannot commit, if it cannot. */
    @Nullable
    RuntimeException failure() {
        return failure;
    }

    /** Keeps the turn from committing, even if its code catches the exception: what it changed may be half done. */
    public RuntimeException fail(RuntimeException cause) {
        failure = failure != null ? failure : cause;
        return cause;
    }

    void charge(long more) {
        bytes += more;
        if (bytes > MAX_TURN_BYTES) {
            throw fail(new IllegalStateException("One turn may change and send at most " + MAX_TURN_BYTES
                    + " bytes; call context.commit() between parts of the work"));
        }
    }

    /** Returns what the turn has to save. It can still be rolled back, until {@link #end}. */
    WriteSet writes() {
        WriteSet writes = new WriteSet(transaction);
        UndoLog log = undo;
        for (; log != null && log.outer != null; log = log.outer) {
            mergeIntoOuter(log);
        }
        if (log != null) {
            deletedRanges.forEach(writes::deleteRange);
            log.before.forEach((key, old) -> requireNonNull(store.peek(key)).writeOver(old, key, writes));
            log.abandoned.forEach(writes::abandon);
        }
        return writes;
    }

    void rollback() {
        if (!deletedRanges.isEmpty()) {
            store.restoreRanges(transaction);
        }
        for (UndoLog log = undo; log != null; log = log.outer) {
            log.before.forEach(store::restore);
            undoings++;
        }
        end();
    }

    void end() {
        undo = null;
        deletedRanges.clear();
        transaction++;
        bytes = 0;
        failure = null;
    }

    private void change(StoreKey key, Cell old, byte @Nullable [] content, @Nullable Object decoded) {
        if (old.holds(content)) {
            return;
        }
        Cell cell = Cell.written(key, content, decoded, transaction);
        charge(old.transaction == transaction ? cell.size() - old.size() : cell.size() + CHANGE_BYTES);
        undoLog().before.putIfAbsent(key, old);
        changes++;
        store.change(key, cell);
    }

    private UndoLog undoLog() {
        UndoLog log = undo;
        if (log == null) {
            log = new UndoLog(null);
            undo = log;
        }
        return log;
    }

    private void mergeIntoOuter(UndoLog inner) {
        UndoLog outer = requireNonNull(inner.outer);
        inner.before.forEach(outer.before::putIfAbsent);
        outer.abandoned.addAll(inner.abandoned);
        undo = outer;
    }

    private <T> T read(Supplier<T> call) {
        requireTurn();
        try {
            return call.get();
        } catch (RuntimeException unreadable) {
            throw fail(unreadable);
        }
    }
}
