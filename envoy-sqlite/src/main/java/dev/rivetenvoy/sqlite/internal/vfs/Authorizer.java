package dev.rivetenvoy.sqlite.internal.vfs;

import com.sun.jna.Pointer;
import java.util.Locale;
import java.util.Set;

/** Hears from SQLite what each statement will do, and refuses what would get around the file system. */
final class Authorizer {
    static final int DENY = 1;
    private static final int INSERT = 18;
    private static final int PRAGMA = 19;
    private static final int ATTACH = 24;

    private static final Set<String> RELIED_ON = Set.of(
            "cache_spill", "journal_mode", "locking_mode", "max_page_count", "mmap_size", "page_size", "temp_store");

    private Authorizer() {}

    /** The arguments are addresses of text, or 0. */
    static int decide(OpenFile connection, int action, long first, long second, long database) {
        // Whatever creates a temporary object inserts it into the temporary schema.
        connection.hasTemporaryObjects |= action == INSERT && text(database).equals("temp");
        boolean denied = switch (action) {
            case ATTACH -> first == 0 || !text(first).isEmpty(); // VACUUM attaches a nameless database.
            case PRAGMA ->
                connection.sealed
                        && second != 0
                        && RELIED_ON.contains(text(first).toLowerCase(Locale.ROOT));
            default -> false;
        };
        return denied ? DENY : OpenFile.OK;
    }

    private static String text(long address) {
        return address == 0 ? "" : new Pointer(address).getString(0);
    }
}
