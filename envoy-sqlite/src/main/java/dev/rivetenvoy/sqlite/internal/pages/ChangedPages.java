package dev.rivetenvoy.sqlite.internal.pages;

import static dev.rivetenvoy.client.spi.PageStore.MAX_COMMIT_PAGES;
import static dev.rivetenvoy.client.spi.PageStore.PAGE_BYTES;
import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pages that one or more commits have changed. For one thread at a time. */
final class ChangedPages implements AutoCloseable {
    /** So many stay on the heap even when the host has no room, so that a small commit never needs a file. */
    private static final int ALWAYS_ON_HEAP = 16;

    private final Scratch scratch;
    private final Map<Long, byte[]> onHeap = new HashMap<>();
    private final Map<Long, Long> fileOffsets = new HashMap<>();
    private @Nullable FileChannel file;
    private int heapPagesTaken;

    /** The database's size in pages after these changes. */
    long size;

    ChangedPages(Scratch scratch, long size) {
        this.scratch = scratch;
        this.size = size;
    }

    int count() {
        return onHeap.size() + fileOffsets.size();
    }

    boolean has(long number) {
        return onHeap.containsKey(number) || fileOffsets.containsKey(number);
    }

    /** Returns the numbers of the pages inside the database, ascending. */
    List<Long> numbers() {
        return Stream.concat(onHeap.keySet().stream(), fileOffsets.keySet().stream())
                .filter(number -> number <= size)
                .sorted()
                .toList();
    }

    Map<Long, byte[]> onHeap() {
        return onHeap;
    }

    /** Throws if it does not have the page, as after {@link #close}. */
    byte[] get(long number) {
        byte[] page = onHeap.get(number);
        if (page != null) {
            return page;
        }
        long offset = requireNonNull(fileOffsets.get(number));
        ByteBuffer buffer = ByteBuffer.allocate(PAGE_BYTES);
        // An interrupt would close the file, and these pages may be an earlier turn's.
        boolean interrupted = Thread.interrupted();
        try {
            while (buffer.hasRemaining()) {
                if (requireNonNull(file).read(buffer, offset + buffer.position()) < 0) {
                    throw new EOFException();
                }
            }
            return buffer.array();
        } catch (IOException failure) {
            throw scratch.failed(failure);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    void put(long number, byte[] page) {
        if (onHeap.containsKey(number) || (!fileOffsets.containsKey(number) && makeRoomOnHeap())) {
            onHeap.put(number, page);
            return;
        }
        long offset = fileOffsets.computeIfAbsent(number, unused -> (long) fileOffsets.size() * PAGE_BYTES);
        try {
            file = file == null ? scratch.newFile() : file;
            for (ByteBuffer buffer = ByteBuffer.wrap(page); buffer.hasRemaining(); ) {
                file.write(buffer, offset + buffer.position());
            }
        } catch (IOException failure) {
            throw scratch.failed(failure);
        }
    }

    /** Takes in a later commit, if that needs no file and the two still fit one commit on the engine. */
    boolean absorb(ChangedPages later) {
        if (later.file != null || count() + later.count() > MAX_COMMIT_PAGES || file != null) {
            return false;
        }
        onHeap.putAll(later.onHeap);
        size = later.size;
        int taken = heapPagesTaken + later.heapPagesTaken;
        heapPagesTaken = Math.min(taken, onHeap.size());
        scratch.releaseHeapPages(taken - heapPagesTaken);
        return true;
    }

    @Override
    public void close() {
        onHeap.clear();
        fileOffsets.clear();
        scratch.releaseHeapPages(heapPagesTaken);
        heapPagesTaken = 0;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException harmless) {
            // Nothing in the file is needed any more.
        }
    }

    private boolean makeRoomOnHeap() {
        if (onHeap.size() < ALWAYS_ON_HEAP) {
            return true;
        }
        boolean taken = scratch.takeHeapPage();
        heapPagesTaken += taken ? 1 : 0;
        return taken;
    }
}
