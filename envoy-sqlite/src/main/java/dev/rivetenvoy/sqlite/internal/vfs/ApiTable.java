package dev.rivetenvoy.sqlite.internal.vfs;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.lang.ref.Reference;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import org.sqlite.SQLiteConnection;
import org.sqlite.core.CoreStatement;
import org.sqlite.jdbc4.JDBC4Connection;

/**
 * Finds SQLite's C functions inside sqlite-jdbc's library, which exports none of them. SQLite hands their table to every
 * extension, so this poses as one.
 *
 * <p>It relies on two facts that are not public API: a statement begins with the address of its connection, and a
 * connection with the address of its file system. Both are checked by comparison before a pointer is followed.
 *
 * @param address the {@code sqlite3_api_routines}
 * @param systemVfs the operating system's {@code sqlite3_vfs}
 */
record ApiTable(long address, long systemVfs) {
    static final int VFS_BYTES = 168;
    static final int VFS_NAME = 24;
    private static final int VFS_DL_OPEN = 72;
    private static final int VFS_DL_SYM = 88;
    private static final int SLOT_DB_HANDLE = 49;
    private static final int SLOT_VFS_FIND = 141;

    /** Tells SQLite never to unload the extension. */
    private static final int LOAD_PERMANENTLY = 256;

    interface Constant extends Callback {
        long invoke();
    }

    interface EntryPoint extends Callback {
        int invoke(long connection, long error, long table);
    }

    /** Throws {@link IllegalStateException}, naming the check, if SQLite is not laid out as expected. */
    static ApiTable find() throws SQLException {
        check(Native.POINTER_SIZE == Long.BYTES, "the JVM is not a 64-bit one");
        String otherVfs = Platform.isWindows() ? "win32-none" : "unix-none";
        try (SQLiteConnection first = inMemory("");
                SQLiteConnection second = inMemory("");
                SQLiteConnection other = inMemory("&vfs=" + otherVfs);
                PreparedStatement statement = first.prepareStatement("SELECT 1")) {
            long connection = firstWord(addressOf(statement));
            check(
                    connection != 0 && connection == handleOf(first) && connection != handleOf(second),
                    "a statement does not begin with its connection");
            long vfs = firstWord(connection);
            check(
                    vfs != 0 && vfs == firstWord(handleOf(second)) && vfs != firstWord(handleOf(other)),
                    "a connection does not begin with its file system");
            check(new Pointer(vfs).getInt(0) == 3, "the file system has an unknown version");
            String name = new Pointer(vfs).getPointer(VFS_NAME).getString(0);
            check(name.equals("unix") || name.equals("win32"), "the file system has an unknown name");

            ApiTable table = new ApiTable(poseAsExtension(first, connection, vfs), vfs);
            check(
                    table.address != 0
                            && table.call(SLOT_DB_HANDLE, addressOf(statement)) == connection
                            && table.call(SLOT_VFS_FIND, 0) == vfs,
                    "the table of functions is not in the expected order");
            return table;
        }
    }

    /** Returns the address of a connection's {@code sqlite3}. */
    static long handleOf(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT 1")) {
            return firstWord(addressOf(statement));
        }
    }

    /** Makes a connection open its further files through this file system. */
    static void setVfs(long connection, long vfs) {
        new Pointer(connection).setLong(0, vfs);
    }

    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    long function(int slot) {
        return firstWord(address + (long) slot * Long.BYTES);
    }

    private long call(int slot, long argument) {
        return Function.getFunction(new Pointer(function(slot))).invokeLong(new Object[] {argument});
    }

    /** Lends the connection a file system whose only loadable library is a Java callback. */
    private static long poseAsExtension(SQLiteConnection throwaway, long connection, long vfs) throws SQLException {
        AtomicLong table = new AtomicLong();
        EntryPoint entry = (db, error, routines) -> {
            table.set(routines);
            return LOAD_PERMANENTLY;
        };
        long entryAddress = Pointer.nativeValue(CallbackReference.getFunctionPointer(entry));
        Constant library = () -> entryAddress;
        try (Memory copy = new Memory(VFS_BYTES);
                Statement load = throwaway.createStatement()) {
            copy.write(0, new Pointer(vfs).getByteArray(0, VFS_BYTES), 0, VFS_BYTES);
            copy.setPointer(VFS_DL_OPEN, CallbackReference.getFunctionPointer(library));
            copy.setPointer(VFS_DL_SYM, CallbackReference.getFunctionPointer(library));
            throwaway.getDatabase().enable_load_extension(true);
            setVfs(connection, Pointer.nativeValue(copy));
            try {
                load.executeUpdate("SELECT load_extension('x', 'x')");
            } finally {
                setVfs(connection, vfs);
                Reference.reachabilityFence(entry);
                Reference.reachabilityFence(library);
            }
        }
        return table.get();
    }

    private static SQLiteConnection inMemory(String parameters) throws SQLException {
        return new JDBC4Connection("jdbc:sqlite:", "file::memory:?cache=private" + parameters, new Properties());
    }

    private static long addressOf(PreparedStatement statement) throws SQLException {
        return ((CoreStatement) statement).pointer.safeRunLong((db, pointer) -> pointer);
    }

    private static long firstWord(long address) {
        return new Pointer(address).getLong(0);
    }
}
