package dev.rivetenvoy.actors.internal.state;

import dev.rivetenvoy.actors.internal.turn.Turn;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Cuts the migrations of one start into saves, and ends the start before the engine gives up on it. */
final class MigrationBatches {
    private static final Logger LOG = LoggerFactory.getLogger(MigrationBatches.class);

    private static final int MAX_ITEMS = 2000;
    private static final int MAX_BYTES = 2 << 20;
    private static final long MAX_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** A start has 25 seconds, and needs some for the last batch, the constructor and the hooks. */
    private static final long START_NANOS = TimeUnit.SECONDS.toNanos(14);

    private final Turn turn;
    private final LongSupplier nanoTime;
    private final long startedNanos;
    private long batchStartedNanos;
    private int items;
    private long bytes;

    MigrationBatches(Turn turn, LongSupplier nanoTime) {
        this.turn = turn;
        this.nanoTime = nanoTime;
        this.startedNanos = nanoTime.getAsLong();
        this.batchStartedNanos = startedNanos;
    }

    void count(int itemBytes) {
        items++;
        bytes += itemBytes;
    }

    /** A batch with no item is never full, so that every start gets further. */
    boolean isFull() {
        return items >= MAX_ITEMS
                || bytes >= MAX_BYTES
                || (items > 0 && nanoTime.getAsLong() - batchStartedNanos >= MAX_NANOS);
    }

    /** Saves the batch together with the place to go on from, and returns whether this start has time for another. */
    boolean save(MigrationProgress progress) {
        progress.write(turn.data());
        turn.commitAndAwait();
        LOG.debug("Migration {} saved {} items of its step {}", progress.number(), items, progress.step() + 1);
        items = 0;
        bytes = 0;
        batchStartedNanos = nanoTime.getAsLong();
        return batchStartedNanos - startedNanos < START_NANOS;
    }
}
