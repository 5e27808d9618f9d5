package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;

/**
 * The pages of one generation's database on the engine. Calls come from any thread and are carried out one at a time, in
 * order. Their futures may complete on the loop, and fail with a {@link StorageException}.
 */
public interface PageStore {
    /** The size of every page. */
    int PAGE_BYTES = 4096;

    /** The most pages that the engine takes in one commit. */
    int MAX_COMMIT_PAGES = 32_768;

    /**
     * A version of the database.
     *
     * @param head the engine's name for it
     * @param pages its size, which is 0 if it is empty
     */
    record Version(long head, long pages) {}

    /**
     * Pages that were read.
     *
     * @param version the version that they belong to
     * @param pages their bytes by number, without those past the end, and with any that the engine added
     */
    record Fetched(Version version, Map<Long, byte[]> pages) {}

    /** Returns the size in pages that a database's first page states. */
    static long sizeOf(byte[] firstPage) {
        return Integer.toUnsignedLong(ByteBuffer.wrap(firstPage).getInt(28));
    }

    /** Reads the first page of the current version, which later calls are then fenced by. */
    CompletableFuture<Fetched> open();

    /** Reads up to 512 pages. */
    CompletableFuture<Fetched> read(List<Long> numbers);

    /**
     * Commits pages atomically. An answer that is lost is looked into. After a failure, call {@link #open}.
     *
     * @param numbers the pages that changed, ascending
     * @param page gives a page's bytes, perhaps more than once and on the loop
     * @param size the database's new size in pages
     */
    CompletableFuture<Version> commit(List<Long> numbers, LongFunction<byte[]> page, long size);
}
