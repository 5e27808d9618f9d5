package dev.rivetenvoy.actors.internal.store;

import dev.rivetenvoy.client.spi.TurnSql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The turns that go to the engine together, and the outputs that wait for them. */
final class Save {
    /** The KV writes that rows of the SQL journal carry, if there are any. */
    @Nullable
    WriteSet journalled;

    long lastRow;

    /** The KV writes of the turns after the last that changed SQL. */
    WriteSet direct = new WriteSet(0);

    /** Set if there are local SQL commits to send. */
    @Nullable
    TurnSql localSql;

    TurnSql.@Nullable Shipment shipment;

    /** The time to set the alarm to first. An alarm without its work is harmless, and the other way round is not. */
    @Nullable
    Instant alarm;

    /** Whether KV must first say that the actor has an SQL journal. */
    boolean needsJournal;

    /** Whether KV must catch up with the SQL journal. */
    boolean catchesUp;

    /** False while it holds only bookkeeping that nobody waits for. */
    boolean isUrgent;

    final List<Output> outputs = new ArrayList<>();
    long outputBytes;

    long bytes() {
        return direct.bytes
                + (journalled == null ? 0 : journalled.bytes)
                + (localSql == null ? 0 : localSql.unshippedBytes());
    }

    /** Notes that the SQL journal now carries all the writes so far, and then those of the latest turn. */
    void journal(WriteSet latest, long row) {
        if (journalled == null) {
            journalled = direct;
        } else {
            journalled.addAll(direct);
        }
        journalled.addAll(latest);
        direct = new WriteSet(0);
        lastRow = row;
        needsJournal = true;
    }
}
