package dev.rivetenvoy.sqlite.internal;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.spi.PageStore;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pages that SQLite has committed, by reading its write-ahead log. It uses no {@code FileChannel}, which an
 * interrupt would close.
 */
final class WriteAheadLog implements Closeable {
    private static final int HEADER_BYTES = 32;
    private static final int HEADER_SALT = 16;
    private static final int FRAME_HEADER_BYTES = 24;
    private static final int FRAME_SIZE = 4;
    private static final int FRAME_SALT = 8;
    private static final int FRAME_BYTES = FRAME_HEADER_BYTES + PageStore.PAGE_BYTES;

    /**
     * @param offsets where the newest copy of each page is
     * @param size the database's size in pages afterwards
     */
    record Change(SortedMap<Long, Long> offsets, long size) {}

    private final Path path;
    private final ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    private @Nullable RandomAccessFile file;
    private long salt;
    private long position = HEADER_BYTES;

    WriteAheadLog(Path database) {
        this.path = of(database);
    }

    static Path of(Path database) {
        return database.resolveSibling(database.getFileName() + "-wal");
    }

    /** The two bytes of page 1 that say whether the file has such a log. The engine's SQLite opens only files without. */
    static void mark(byte[] firstPage, boolean logged) {
        firstPage[18] = (byte) (logged ? 2 : 1);
        firstPage[19] = firstPage[18];
    }

    /** Returns what was committed since the last call. */
    Optional<Change> readCommits() throws IOException {
        if (!read(0, header.array(), HEADER_BYTES)) {
            return Optional.empty();
        }
        // After a checkpoint SQLite writes from the top again, under a new salt, over frames that are now stale.
        if (header.getLong(HEADER_SALT) != salt) {
            salt = header.getLong(HEADER_SALT);
            position = HEADER_BYTES;
        }
        TreeMap<Long, Long> committed = new TreeMap<>();
        Map<Long, Long> pending = new HashMap<>();
        long size = 0;
        for (long at = position;
                read(at, header.array(), FRAME_HEADER_BYTES) && header.getLong(FRAME_SALT) == salt;
                at += FRAME_BYTES) {
            pending.put(Integer.toUnsignedLong(header.getInt(0)), at + FRAME_HEADER_BYTES);
            if (header.getInt(FRAME_SIZE) != 0) {
                size = Integer.toUnsignedLong(header.getInt(FRAME_SIZE));
                committed.putAll(pending);
                pending.clear();
                position = at + FRAME_BYTES;
            }
        }
        return size == 0 ? Optional.empty() : Optional.of(new Change(committed.headMap(size, true), size));
    }

    /** Returns a page as the engine should store it. */
    byte[] page(Change change, long number) {
        byte[] page = new byte[PageStore.PAGE_BYTES];
        try {
            if (!read(requireNonNull(change.offsets.get(number)), page, page.length)) {
                throw new EOFException("The write-ahead log is cut short");
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        if (number == 1) {
            mark(page, false);
        }
        return page;
    }

    long frames() {
        return position / FRAME_BYTES;
    }

    /** Opens the log, which SQLite has made by the time that it has read the database. */
    void open() throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private boolean read(long offset, byte[] into, int length) throws IOException {
        RandomAccessFile log = requireNonNull(file);
        log.seek(offset);
        // Every commit reads up to the end, where readFully would build an exception.
        int done = 0;
        for (int count; done < length && (count = log.read(into, done, length - done)) > 0; ) {
            done += count;
        }
        return done == length;
    }
}
