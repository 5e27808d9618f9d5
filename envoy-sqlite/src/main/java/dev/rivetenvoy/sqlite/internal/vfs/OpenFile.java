package dev.rivetenvoy.sqlite.internal.vfs;

import static dev.rivetenvoy.client.spi.PageStore.PAGE_BYTES;

import com.sun.jna.Pointer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the callbacks know of one connection. Only the thread that is inside the connection uses it. */
final class OpenFile {
    static final int OK = 0;
    private static final int SHORT_READ = 522;

    /** Where the first page says which kind of journal the database has. 1 is a rollback journal, and 2 a log. */
    private static final int JOURNAL_KIND_OFFSET = 18;

    final PagedFile file;

    /** Whole pages that have been read and written, to compare with SQLite's own counts. */
    int reads;

    int writes;

    /** What a callback threw. */
    @Nullable
    Throwable failure;

    boolean hasTemporaryObjects;

    /** Set once the connection is set up, after which the pragmas that it relies on stay as they are. */
    boolean sealed;

    OpenFile(PagedFile file) {
        this.file = file;
    }

    int read(Pointer buffer, int length, long offset) {
        long number = offset / PAGE_BYTES + 1;
        if (number > file.size()) {
            buffer.clear(length);
            reads += length / PAGE_BYTES;
            return SHORT_READ;
        }
        byte[] page = file.read(number);
        if (number == 1 && page[JOURNAL_KIND_OFFSET] == 2) {
            // A write-ahead log needs shared memory, which this file system does not have.
            page = page.clone();
            page[JOURNAL_KIND_OFFSET] = 1;
            page[JOURNAL_KIND_OFFSET + 1] = 1;
        }
        int start = (int) (offset % PAGE_BYTES);
        Objects.checkFromIndexSize(start, length, page.length);
        buffer.write(0, page, start, length);
        reads += length / PAGE_BYTES;
        return OK;
    }

    int write(Pointer buffer, int length, long offset) {
        if (length != PAGE_BYTES || offset % PAGE_BYTES != 0) {
            throw new IllegalStateException("SQLite wrote " + length + " bytes that are not one page of 4 KiB");
        }
        file.write(offset / PAGE_BYTES + 1, buffer.getByteArray(0, length));
        writes++;
        return OK;
    }
}
