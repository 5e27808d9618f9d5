package dev.rivetenvoy.sqlite.internal;

import dev.rivetenvoy.client.spi.PageStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The files of actors that are not running, kept so that a wake need not fetch them again. Thread-safe. */
final class FileCache {
    private static final int MAX_FILES = 100_000;

    /** No host is told when a sleeping actor is deleted, so its data must not stay here for ever. */
    private static final long MAX_AGE_NANOS = TimeUnit.HOURS.toNanos(24);

    /** Engine 3 gives a re-created actor its old id, and perhaps a head that the old one had. */
    private record Kept(Path file, Instant createdAt, PageStore.Version version, long checksum, long sinceNanos) {
        long bytes() {
            return version.pages() * PageStore.PAGE_BYTES;
        }
    }

    private final long maxBytes;
    private final LongSupplier nanos;

    /** By actor id, oldest first. */
    private final Map<String, Kept> files = new LinkedHashMap<>();

    private long bytes;

    FileCache(long maxBytes, LongSupplier nanos) {
        this.maxBytes = maxBytes;
        this.nanos = nanos;
    }

    /** Takes over a closed file that holds exactly this version. */
    void put(String actorId, Instant createdAt, PageStore.Version version, Path file) {
        Kept kept = new Kept(file, createdAt, version, checksum(file), nanos.getAsLong());
        if (kept.checksum < 0
                || kept.bytes() > maxBytes
                || file.toFile().length() != kept.bytes()
                || Files.exists(WriteAheadLog.of(file))) {
            PrivateFolder.delete(file);
            return;
        }
        synchronized (this) {
            remove(actorId);
            files.put(actorId, kept);
            bytes += kept.bytes();
            evict();
        }
    }

    /** Hands over the actor's file if it still holds this version, byte for byte. */
    Optional<Path> take(String actorId, Instant createdAt, PageStore.Version version) {
        Kept kept;
        synchronized (this) {
            evict();
            kept = forget(actorId);
        }
        if (kept == null) {
            return Optional.empty();
        }
        if (kept.createdAt.equals(createdAt) && kept.version.equals(version) && checksum(kept.file) == kept.checksum) {
            return Optional.of(kept.file);
        }
        PrivateFolder.delete(kept.file);
        return Optional.empty();
    }

    synchronized void remove(String actorId) {
        Kept kept = forget(actorId);
        if (kept != null) {
            PrivateFolder.delete(kept.file);
        }
    }

    private @Nullable Kept forget(String actorId) {
        Kept kept = files.remove(actorId);
        bytes -= kept == null ? 0 : kept.bytes();
        return kept;
    }

    private void evict() {
        while (!files.isEmpty()) {
            Map.Entry<String, Kept> oldest = files.entrySet().iterator().next();
            if (bytes <= maxBytes
                    && files.size() <= MAX_FILES
                    && nanos.getAsLong() - oldest.getValue().sinceNanos < MAX_AGE_NANOS) {
                return;
            }
            remove(oldest.getKey());
        }
    }

    /** Returns -1 for a file that cannot be read. */
    private static long checksum(Path file) {
        CRC32C sum = new CRC32C();
        byte[] block = new byte[64 * 1024];
        try (InputStream in = Files.newInputStream(file)) {
            for (int count; (count = in.read(block)) > 0; ) {
                sum.update(block, 0, count);
            }
            return sum.getValue();
        } catch (IOException unreadable) {
            return -1;
        }
    }
}
