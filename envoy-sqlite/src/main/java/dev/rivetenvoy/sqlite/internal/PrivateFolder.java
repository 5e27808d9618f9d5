package dev.rivetenvoy.sqlite.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's folder, which only its user can read. A lock on a file inside marks it as in use, so the next host that
 * needs a folder can remove those of hosts that crashed. Thread-safe.
 */
final class PrivateFolder {
    private static final Logger LOG = LoggerFactory.getLogger(PrivateFolder.class);
    private static final String PREFIX = "rivet-sqlite-";
    private static final String LOCK = "lock";

    private final Path parent;
    private @Nullable Path folder;
    private @Nullable FileChannel lock;
    private long files;
    private boolean closed;

    PrivateFolder(Path parent) {
        this.parent = parent;
    }

    /** Returns a name that has never been used. */
    synchronized Path newFile() throws IOException {
        if (closed) {
            throw new IOException("The client has stopped");
        }
        if (folder == null || !Files.isDirectory(folder)) {
            folder = create();
        }
        return folder.resolve(++files + ".db");
    }

    synchronized void close() {
        closed = true;
        try {
            if (folder != null) {
                deleteAll(folder);
            }
            if (lock != null) {
                lock.close();
            }
        } catch (IOException failure) {
            LOG.warn("The folder of local databases could not be removed", failure);
        }
    }

    static void delete(Path database) {
        try {
            Files.deleteIfExists(database);
            Files.deleteIfExists(WriteAheadLog.of(database));
        } catch (IOException failure) {
            LOG.warn("A local database could not be removed", failure);
        }
    }

    private Path create() throws IOException {
        // In a container every run has the same process id, so the start time is part of the name.
        ProcessHandle self = ProcessHandle.current();
        String ours = PREFIX + self.pid() + "-"
                + self.info().startInstant().map(Instant::toEpochMilli).orElse(0L) + "-";
        Path made = Files.createTempDirectory(Files.createDirectories(parent), ours);
        if (lock != null) {
            lock.close();
        }
        // Locked under another name first, so that no other host sees the file unlocked.
        lock = FileChannel.open(made.resolve("new"), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        requireNonNull(lock.tryLock());
        Files.move(made.resolve("new"), made.resolve(LOCK));
        try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path other : others) {
                // Merely closing a second channel to one of this process's lock files would release its lock.
                if (!other.getFileName().toString().startsWith(ours)) {
                    removeIfAbandoned(other, Files.getOwner(made));
                }
            }
        }
        return made;
    }

    private static void removeIfAbandoned(Path other, UserPrincipal user) {
        try {
            if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(other).equals(user)) {
                try (FileChannel theirs = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                    if (theirs.tryLock() != null) {
                        deleteAll(other);
                    }
                }
            }
        } catch (IOException | OverlappingFileLockException inUse) {
            LOG.debug("Left {} alone: {}", other, inUse.toString());
        }
    }

    private static void deleteAll(Path folder) throws IOException {
        try (DirectoryStream<Path> inside = Files.newDirectoryStream(folder)) {
            for (Path file : inside) {
                Files.deleteIfExists(file);
            }
        }
        Files.delete(folder);
    }
}
