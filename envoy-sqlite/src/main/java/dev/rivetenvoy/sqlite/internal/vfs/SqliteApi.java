package dev.rivetenvoy.sqlite.internal.vfs;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.SymbolProvider;
import java.util.Map;

/** The C functions of SQLite that the driver does not offer. */
final class SqliteApi {
    /** Each function's place in {@code sqlite3_api_routines}, which never changes. */
    private static final Map<String, Integer> SLOTS = Map.of(
            "getAutocommit", 60,
            "lastInsertRowId", 65,
            "setAuthorizer", 91,
            "vfsRegister", 142,
            "dbConfig", 163,
            "dbStatus", 165,
            "setLastInsertRowId", 216);

    /** JNA's fast, direct calls cannot pass variable arguments. */
    interface Variadic extends Library {
        int dbConfig(long connection, int option, Object... arguments);
    }

    private SqliteApi() {}

    /** Makes the native methods callable. */
    static Variadic bind(ApiTable table) {
        SymbolProvider symbols = (library, name, parent) -> table.function(requireNonNull(SLOTS.get(name)));
        Map<String, Object> options = Map.of(Library.OPTION_SYMBOL_PROVIDER, symbols);
        Native.register(SqliteApi.class, NativeLibrary.getProcess(options));
        return Native.load(Variadic.class, options);
    }

    static native int getAutocommit(long connection);

    static native long lastInsertRowId(long connection);

    static native void setLastInsertRowId(long connection, long rowId);

    static native int setAuthorizer(long connection, long callback, long argument);

    static native int vfsRegister(long vfs, int makeDefault);

    static native int dbStatus(long connection, int counter, long current, long highest, int reset);
}
