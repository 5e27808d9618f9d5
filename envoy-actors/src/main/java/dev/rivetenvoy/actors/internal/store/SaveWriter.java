package dev.rivetenvoy.actors.internal.store;

import dev.rivetenvoy.client.spi.TurnSql;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Writes one save at a time, so that each turn in it is either wholly in storage or not at all. */
final class SaveWriter {
    /** KV catches up with the SQL journal once this much has gathered. The rows then still fit a page or two. */
    private static final int MAX_ROWS_BEHIND = 32;

    private static final long MAX_BYTES_BEHIND = 64 << 10;
    private static final byte[] FORMAT = Cell.onePiece(new byte[] {Layout.FORMAT_VERSION});

    private final KvWriter kv;
    private final CellCache cache;
    private boolean formatIsStored;
    private boolean journalIsKnown;

    /** The writes that are durable in the SQL journal and not yet in KV. */
    private volatile @Nullable WriteSet behind;

    private long lastShippedRow;
    private volatile long lastAppliedRow;

    /** @param lastAppliedRow null if the actor has no SQL journal */
    SaveWriter(KvWriter kv, CellCache cache, boolean formatIsStored, @Nullable Long lastAppliedRow) {
        this.kv = kv;
        this.cache = cache;
        this.formatIsStored = formatIsStored;
        this.journalIsKnown = lastAppliedRow != null;
        this.lastAppliedRow = lastAppliedRow == null ? 0 : lastAppliedRow;
    }

    long lastAppliedRow() {
        return lastAppliedRow;
    }

    boolean isBehind() {
        return behind != null;
    }

    /** Completes when the next save may begin. It may call {@code durable} earlier, once no crash can lose this one. */
    CompletableFuture<Void> write(Save save, Runnable durable) {
        CompletableFuture<Void> ready = save.alarm == null ? KvWriter.DONE : kv.setAlarm(save.alarm);
        if (save.needsJournal && !journalIsKnown) {
            journalIsKnown = true;
            ready = ready.thenCompose(done -> putOnce(progress(lastAppliedRow)));
        }
        TurnSql.Shipment shipment = save.shipment;
        if (shipment != null) {
            ready = ready.thenCompose(done -> shipment.send());
        }
        return ready.thenCompose(done -> writeKv(save, durable));
    }

    /** Brings KV up to a row of the SQL journal. The rows stay until that is done, so it need not be atomic. */
    CompletableFuture<Void> catchUp(WriteSet writes, long row) {
        CompletableFuture<Void> written;
        if (KvWriter.fitOnePut(writes)) {
            writes.addAll(progress(row));
            written = kv.apply(writes);
        } else {
            written = kv.apply(writes).thenCompose(done -> kv.apply(progress(row)));
        }
        return written.thenCompose(done -> {
            lastAppliedRow = row;
            return settle(writes);
        });
    }

    /** Stores the format's version, which keeps an older release from misreading what follows. */
    CompletableFuture<Void> storeFormat() {
        return formatIsStored ? KvWriter.DONE : putOnce(new WriteSet(0));
    }

    private CompletableFuture<Void> writeKv(Save save, Runnable durable) {
        WriteSet journalled = behind;
        if (save.journalled != null) {
            if (journalled == null) {
                journalled = save.journalled;
            } else {
                journalled.addAll(save.journalled);
            }
            lastShippedRow = save.lastRow;
        }
        WriteSet direct = save.direct;
        behind = null;
        if (journalled == null) {
            return direct.isEmpty() ? KvWriter.DONE : writeAtomically(direct, durable);
        }
        if (direct.isEmpty()) {
            if (!save.catchesUp
                    && lastShippedRow - lastAppliedRow < MAX_ROWS_BEHIND
                    && journalled.bytes < MAX_BYTES_BEHIND) {
                behind = journalled;
                return KvWriter.DONE;
            }
            durable.run();
            return catchUp(journalled, lastShippedRow);
        }
        if (KvWriter.fitOnePut(journalled, direct)) {
            journalled.addAll(direct);
            return catchUp(journalled, lastShippedRow);
        }
        return catchUp(journalled, lastShippedRow).thenCompose(done -> writeAtomically(direct, durable));
    }

    private CompletableFuture<Void> writeAtomically(WriteSet writes, Runnable durable) {
        CompletableFuture<Void> written;
        if (KvWriter.fitOnePut(writes)) {
            written = putOnce(writes);
        } else if (writes.values.size() + writes.deletedRanges.size() == 1) {
            written = kv.apply(writes);
        } else {
            written = storeFormat()
                    .thenCompose(done -> RedoLog.commit(kv, writes))
                    .thenCompose(done -> {
                        durable.run();
                        return RedoLog.apply(kv, writes);
                    });
        }
        return written.thenCompose(done -> settle(writes));
    }

    /** Makes writes that fit one put, with the format's version if that is still to be stored. */
    private CompletableFuture<Void> putOnce(WriteSet writes) {
        if (!formatIsStored) {
            formatIsStored = true;
            writes.put(Layout.FORMAT, FORMAT);
        }
        return kv.apply(writes);
    }

    private CompletableFuture<Void> settle(WriteSet writes) {
        cache.saved(writes);
        return kv.collectGarbage(writes);
    }

    private static WriteSet progress(long row) {
        WriteSet writes = new WriteSet(0);
        writes.put(
                Layout.LAST_APPLIED_ROW,
                Cell.onePiece(ByteBuffer.allocate(Long.BYTES).putLong(row).array()));
        return writes;
    }
}
