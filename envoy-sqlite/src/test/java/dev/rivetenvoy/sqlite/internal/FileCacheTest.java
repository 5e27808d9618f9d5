package dev.rivetenvoy.sqlite.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.spi.PageStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileCacheTest {
    private static final PageStore.Version ONE_PAGE = new PageStore.Version(7, 1);

    @TempDir
    Path folder;

    private long nanos;
    private final FileCache cache = new FileCache(2 * PageStore.PAGE_BYTES, () -> nanos);

    private Path put(String actor) throws IOException {
        Path file = Files.write(folder.resolve(actor), new byte[PageStore.PAGE_BYTES]);
        cache.put(actor, Instant.EPOCH, ONE_PAGE, file);
        return file;
    }

    @Test
    void theOldestGoWhenItIsFullOrADayHasPassed() throws IOException {
        List<Path> files = List.of(put("a"), put("b"), put("c"));
        assertThat(files.get(0)).doesNotExist();
        assertThat(cache.take("b", Instant.EPOCH, ONE_PAGE)).contains(files.get(1));
        nanos += TimeUnit.HOURS.toNanos(24);
        assertThat(cache.take("c", Instant.EPOCH, ONE_PAGE)).isEmpty();
        assertThat(files.get(2)).doesNotExist();
    }

    @Test
    void anotherHeadOrAnotherActorWithThatIdGetsNothing() throws IOException {
        put("a");
        put("b");
        assertThat(cache.take("a", Instant.EPOCH, new PageStore.Version(8, 1))).isEmpty();
        assertThat(cache.take("b", Instant.ofEpochMilli(1), ONE_PAGE)).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }
}
