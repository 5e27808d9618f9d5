package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.storage.StorageException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** The pages of one generation's database on the engine. Calls block, come one at a time, and fail with a {@link StorageException}. */
public interface PageStore {
    /** The size of every page. */
    int PAGE_BYTES = 4096;

    /**
     * A version of the database.
     *
     * @param head the engine's name for it
     * @param pages its size, which is 0 if it is empty
     */
    record Version(long head, long pages) {}

    /** Reads the current version, which later calls are then fenced by. */
    Version open();

    /** Gives each of the first {@code count} pages to the consumer, in order. */
    void read(long count, Consumer<byte[]> consumer);

    /**
     * Commits pages atomically. An answer that is lost is looked into; a failure of unknown outcome calls for {@link #open}.
     *
     * @param numbers the pages that changed, ascending
     * @param page gives a page's bytes, perhaps more than once
     * @param size the database's new size in pages
     * @return the new version
     */
    Version commit(List<Long> numbers, LongFunction<byte[]> page, long size);
}
