package dev.rivetenvoy.actors.internal.store;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.spi.TurnSql;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries KV writes inside an SQL commit, because the engine has no commit that spans both. They are rows of a table, and
 * KV catches up afterwards and notes the last row that it has. Used in a turn.
 */
final class SqlJournal {
    private static final String TABLE = "_envoy_saves";

    /** Engine 2 takes 128 KiB of parameters for a statement, which is less than the longest write. */
    private static final int ROW_BYTES = 96 << 10;

    /** A row's first byte says whether its last write ends in it, or may go on in the next row. */
    private static final byte ENDS = 0;

    private static final byte GOES_ON = 1;

    private static final int ROWS_PER_READ = 16;

    private final TurnSql sql;
    private long lastRow;
    private long lastDeletedRow = -1;

    SqlJournal(TurnSql sql, long lastAppliedRow) {
        this.sql = sql;
        this.lastRow = lastAppliedRow;
    }

    /** Gives the writes of the rows that KV lacks to the consumer, in order, each time with the number of the last. */
    void replay(ObjLongConsumer<WriteSet> consumer) {
        try {
            boolean more = !sql.executeOwn("SELECT 1 FROM sqlite_master WHERE name = ?", TABLE)
                    .rows()
                    .isEmpty();
            ByteArrayOutputStream joined = new ByteArrayOutputStream();
            while (more) {
                List<List<@Nullable Object>> rows = sql.executeOwn(
                                "SELECT number, writes FROM " + TABLE + " WHERE number > ? ORDER BY number LIMIT ?",
                                lastRow,
                                ROWS_PER_READ)
                        .rows();
                WriteSet writes = new WriteSet(0);
                long lastWholeRow = 0;
                for (List<@Nullable Object> row : rows) {
                    lastRow = (Long) requireNonNull(row.get(0));
                    byte[] content = (byte[]) requireNonNull(row.get(1));
                    joined.write(content, 1, content.length - 1);
                    if (content[0] == ENDS) {
                        for (BareReader in = new BareReader(joined.toByteArray()); in.remaining() > 0; ) {
                            writes.decodeNext(in);
                        }
                        joined.reset();
                        lastWholeRow = lastRow;
                    }
                }
                if (lastWholeRow > 0) {
                    consumer.accept(writes, lastWholeRow);
                }
                more = rows.size() == ROWS_PER_READ;
            }
        } finally {
            sql.rollback();
        }
    }

    /** Commits the turn's SQL transaction with the writes in it, and returns the number of the last row. */
    long commit(List<WriteSet> writes, long lastAppliedRow) {
        if (writes.isEmpty()) {
            sql.commit();
            return lastRow;
        }
        sql.closeUserTransactions();
        if (lastDeletedRow < 0) {
            sql.executeOwn("CREATE TABLE IF NOT EXISTS " + TABLE
                    + " (number INTEGER PRIMARY KEY, writes BLOB NOT NULL) WITHOUT ROWID");
        }
        if (lastDeletedRow < lastAppliedRow) {
            sql.executeOwn("DELETE FROM " + TABLE + " WHERE number <= ?", lastAppliedRow);
        }
        BareWriter row = new BareWriter();
        writes.forEach(each -> each.encode(row, () -> insertIfOver(ROW_BYTES / 2, row)));
        insertIfOver(0, row);
        sql.commit();
        lastDeletedRow = lastAppliedRow;
        return lastRow;
    }

    private void insertIfOver(int bytes, BareWriter row) {
        if (row.size() > bytes) {
            for (int at = 0; at < row.size(); at += ROW_BYTES) {
                int length = Math.min(ROW_BYTES, row.size() - at);
                byte[] content = ByteBuffer.allocate(1 + length)
                        .put(at + length == row.size() ? ENDS : GOES_ON)
                        .put(row.array(), at, length)
                        .array();
                sql.executeOwn("INSERT INTO " + TABLE + " VALUES (?, ?)", ++lastRow, content);
            }
            row.reset();
        }
    }
}
