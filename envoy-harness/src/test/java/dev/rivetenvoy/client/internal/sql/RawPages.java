package dev.rivetenvoy.client.internal.sql;

import static dev.rivetenvoy.client.spi.PageStore.PAGE_BYTES;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.PageStore;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.platform.commons.support.ReflectionSupport;

/** Puts a database file's pages on the engine as they are, with no SQLite involved. */
public final class RawPages {
    private RawPages() {}

    /** The actor must not have used its database. */
    public static void store(ActorContext context, byte[] file) {
        PageStore pages = new EnginePages(storageOf(context));
        pages.open().join();
        pages.commit(
                        LongStream.rangeClosed(1, file.length / PAGE_BYTES)
                                .boxed()
                                .toList(),
                        number -> Arrays.copyOfRange(file, (int) (number - 1) * PAGE_BYTES, (int) number * PAGE_BYTES),
                        PageStore.sizeOf(file))
                .join();
    }

    private static StorageAccess storageOf(ActorContext context) {
        return (StorageAccess) Arrays.stream(context.getClass().getDeclaredFields())
                .filter(field -> StorageAccess.class.isAssignableFrom(field.getType()))
                .map(field ->
                        ReflectionSupport.tryToReadFieldValue(field, context).getOrThrow(IllegalStateException::new))
                .findFirst()
                .orElseThrow();
    }
}
