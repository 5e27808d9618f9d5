package dev.rivetenvoy.sqlite.internal.pages;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.sqlite.internal.vfs.PagedFile;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The file that one connection sees. SQLite writes to it only while it commits, and what it wrote counts only once {@link
 * #keep} says that the commit went well.
 */
public final class WorkingFile implements PagedFile {
    /** Surrounds each wait for the engine. */
    public interface Waits {
        byte[] forPage(Supplier<byte[]> fetch);
    }

    private final CommittedPages committed;
    private final Scratch scratch;
    private final Waits waits;
    private @Nullable ChangedPages written;
    private boolean mayCommit = true;

    public WorkingFile(CommittedPages committed, Scratch scratch, Waits waits) {
        this.committed = committed;
        this.scratch = scratch;
        this.waits = waits;
    }

    /** Says whether the next statement can commit. A write at any other time means that SQLite's cache has overflowed. */
    public void mayCommit(boolean value) {
        mayCommit = value;
    }

    public boolean hasWrites() {
        return written != null;
    }

    /** Makes what was written the next commit. */
    public void keep() {
        ChangedPages commit = written;
        if (commit != null) {
            // The engine needs the size to be the one that the first page states.
            commit.size = commit.has(1) ? PageStore.sizeOf(commit.get(1)) : committed.size();
            committed.add(commit);
            written = null;
        }
    }

    public void discard() {
        if (written != null) {
            written.close();
            written = null;
        }
    }

    @Override
    public long size() {
        return written != null ? written.size : committed.size();
    }

    @Override
    public byte[] read(long number) {
        if (written != null && written.has(number)) {
            return written.get(number);
        }
        byte[] page = committed.atHand(number);
        return page != null ? page : waits.forPage(() -> committed.fetch(number));
    }

    @Override
    public void write(long number, byte[] page) {
        ChangedPages changes = changes();
        if (!mayCommit || (changes.count() == PageStore.MAX_COMMIT_PAGES && !changes.has(number))) {
            throw new StorageException(
                    StorageException.Outcome.REFUSED,
                    ErrorCodes.STORAGE_TOO_LARGE,
                    "The transaction is too large: the limit is " + PageStore.MAX_COMMIT_PAGES
                            + " changed pages of 4 KiB, or 128 MiB; it was rolled back");
        }
        changes.put(number, page);
        changes.size = Math.max(changes.size, number);
    }

    @Override
    public void truncate(long size) {
        changes().size = size;
    }

    private ChangedPages changes() {
        if (written == null) {
            written = new ChangedPages(scratch, committed.size());
        }
        return written;
    }
}
