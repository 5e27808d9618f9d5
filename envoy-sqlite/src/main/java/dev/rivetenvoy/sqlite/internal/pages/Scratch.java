package dev.rivetenvoy.sqlite.internal.pages;

import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.StorageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Semaphore;

/** A host's room for pages that the engine does not have yet: some heap, and then files. Thread-safe. */
public final class Scratch {
    private final Path folder;
    private final Semaphore heapPages;

    public Scratch(Path folder, int heapPages) {
        this.folder = folder;
        this.heapPages = new Semaphore(heapPages);
    }

    /** Returns the folder, which it makes if need be. */
    public Path folder() {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            return folder.toAbsolutePath();
        } catch (IOException failure) {
            throw failed(failure);
        }
    }

    /** Returns the error for a folder that let SQL down. */
    public StorageException failed(Exception cause) {
        return new StorageException(
                StorageException.Outcome.REFUSED,
                ErrorCodes.SQL_LOCAL_FILE,
                "The sqlFolder " + folder + " cannot be used: " + cause + "; the call had no effect",
                cause);
    }

    boolean takeHeapPage() {
        return heapPages.tryAcquire();
    }

    void releaseHeapPages(int count) {
        heapPages.release(count);
    }

    /** Returns a file that only this user can read, and that the system removes even if the process is killed. */
    FileChannel newFile() throws IOException {
        return FileChannel.open(
                Files.createTempFile(folder(), "rivet-commit-", ""),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }
}
