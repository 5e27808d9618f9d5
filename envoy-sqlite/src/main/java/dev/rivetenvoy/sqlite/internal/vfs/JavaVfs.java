package dev.rivetenvoy.sqlite.internal.vfs;

import static dev.rivetenvoy.client.spi.PageStore.PAGE_BYTES;
import static dev.rivetenvoy.sqlite.internal.vfs.OpenFile.OK;
import static java.util.Objects.requireNonNull;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An SQLite file system whose files are {@link PagedFile}s, named by number. It opens only a connection's main database.
 * SQLite keeps its address for good, so its native memory is never freed.
 *
 * <p>A JNA callback that throws returns 0, which SQLite takes for success. So each one catches everything.
 */
final class JavaVfs {
    private static final int NOT_FOUND = 12;
    private static final int CANNOT_OPEN = 14;
    private static final int READ_FAILED = 266;
    private static final int WRITE_FAILED = 778;
    private static final int OPEN_MAIN_DATABASE = 0x100;

    private static final int VFS_NEXT = 16;
    private static final int VFS_OPEN = 40;

    /** Where an {@code sqlite3_file} holds our number for it, behind the address of its methods. */
    private static final int FILE_ID = 8;

    interface Constant extends Callback {
        int invoke();
    }

    interface Open extends Callback {
        int invoke(long vfs, long name, long file, int flags, long flagsOut);
    }

    /** Both {@code xAccess} and {@code xFullPathname}. */
    interface AboutName extends Callback {
        int invoke(long vfs, long name, int argument, long out);
    }

    interface Transfer extends Callback {
        int invoke(long file, long buffer, int length, long offset);
    }

    interface AboutFile extends Callback {
        int invoke(long file, long argument);
    }

    interface Authorize extends Callback {
        int invoke(long id, int action, long first, long second, long database, long trigger);
    }

    final String name;
    final long authorizer;

    private final Map<Long, OpenFile> files = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();

    /** JNA frees a callback's native half once the callback is unreachable. */
    private final List<Callback> callbacks = new ArrayList<>();

    private final Pointer methods;

    JavaVfs(ApiTable table) {
        Constant zero = () -> OK;
        methods = allocate(13 * Long.BYTES);
        methods.setInt(0, 1);
        fill(
                methods,
                Long.BYTES,
                zero, // xClose
                (Transfer) this::read,
                (Transfer) this::write,
                (AboutFile) this::truncate,
                zero, // xSync
                (AboutFile) this::size,
                zero, // xLock
                zero, // xUnlock
                (AboutFile) (file, reserved) -> answerNo(reserved),
                (Constant) () -> NOT_FOUND, // xFileControl
                zero, // xSectorSize
                zero); // xDeviceCharacteristics

        Pointer vfs = allocate(ApiTable.VFS_BYTES);
        vfs.write(0, new Pointer(table.systemVfs()).getByteArray(0, ApiTable.VFS_BYTES), 0, ApiTable.VFS_BYTES);
        // Two class loaders can share one SQLite, so the name is made unique.
        name = "rivet" + Long.toHexString(Pointer.nativeValue(vfs));
        Pointer nativeName = allocate(name.length() + 1);
        nativeName.setString(0, name);
        vfs.setLong(VFS_NEXT, 0);
        vfs.setPointer(ApiTable.VFS_NAME, nativeName);
        fill(
                vfs,
                VFS_OPEN,
                (Open) this::open,
                zero, // xDelete
                (AboutName) (self, path, flags, exists) -> answerNo(exists),
                (AboutName) JavaVfs::fullName);
        authorizer = Pointer.nativeValue(keep((Authorize) this::authorize));
        ApiTable.check(SqliteApi.vfsRegister(Pointer.nativeValue(vfs), 0) == OK, "SQLite refused the file system");
    }

    /** Returns the number under which SQLite can open the file. */
    long add(OpenFile file) {
        long id = ids.incrementAndGet();
        files.put(id, file);
        return id;
    }

    void remove(long id) {
        files.remove(id);
    }

    private int open(long vfs, long path, long file, int flags, long flagsOut) {
        try {
            new Pointer(file).setLong(0, 0);
            if ((flags & OPEN_MAIN_DATABASE) == 0 || path == 0) {
                return CANNOT_OPEN;
            }
            new Pointer(file).setLong(FILE_ID, Long.parseLong(new Pointer(path).getString(0)));
            if (flagsOut != 0) {
                new Pointer(flagsOut).setInt(0, flags);
            }
            new Pointer(file).setPointer(0, methods);
            return OK;
        } catch (Throwable failure) {
            return CANNOT_OPEN;
        }
    }

    private int read(long file, long buffer, int length, long offset) {
        OpenFile open = null;
        try {
            open = find(file);
            return open.read(new Pointer(buffer), length, offset);
        } catch (Throwable failure) {
            if (open != null) {
                open.failure = failure;
            }
            return READ_FAILED;
        }
    }

    private int write(long file, long buffer, int length, long offset) {
        OpenFile open = null;
        try {
            open = find(file);
            return open.write(new Pointer(buffer), length, offset);
        } catch (Throwable failure) {
            if (open != null && open.failure == null) {
                open.failure = failure;
            }
            return WRITE_FAILED;
        }
    }

    private int truncate(long file, long bytes) {
        try {
            find(file).file.truncate(bytes / PAGE_BYTES);
            return OK;
        } catch (Throwable failure) {
            return WRITE_FAILED;
        }
    }

    private int size(long file, long out) {
        try {
            new Pointer(out).setLong(0, find(file).file.size() * PAGE_BYTES);
            return OK;
        } catch (Throwable failure) {
            return READ_FAILED;
        }
    }

    private int authorize(long id, int action, long first, long second, long database, long trigger) {
        try {
            return Authorizer.decide(requireNonNull(files.get(id)), action, first, second, database);
        } catch (Throwable failure) {
            return Authorizer.DENY;
        }
    }

    private static int fullName(long vfs, long path, int capacity, long out) {
        try {
            new Pointer(out).setString(0, Long.toString(Long.parseLong(new Pointer(path).getString(0))));
            return OK;
        } catch (Throwable failure) {
            return CANNOT_OPEN;
        }
    }

    private static int answerNo(long out) {
        try {
            new Pointer(out).setInt(0, 0);
            return OK;
        } catch (Throwable failure) {
            return READ_FAILED;
        }
    }

    private OpenFile find(long file) {
        return requireNonNull(files.get(new Pointer(file).getLong(FILE_ID)));
    }

    private void fill(Pointer struct, int offset, Callback... functions) {
        for (int i = 0; i < functions.length; i++) {
            struct.setPointer(offset + (long) i * Long.BYTES, keep(functions[i]));
        }
    }

    private Pointer keep(Callback callback) {
        callbacks.add(callback);
        return CallbackReference.getFunctionPointer(callback);
    }

    private static Pointer allocate(int bytes) {
        long address = Native.malloc(bytes);
        ApiTable.check(address != 0, "native memory ran out");
        Pointer memory = new Pointer(address);
        memory.clear(bytes);
        return memory;
    }
}
