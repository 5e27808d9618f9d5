package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.actors.internal.wire.ActorKeys;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** The receiver of a message: the name of its type, and the parts of its key. */
public record Receiver(String name, List<String> key) {
    /** The engine's limit, on the parts as they are joined. */
    private static final int MAX_KEY_BYTES = 1024;

    /** Throws now for a key that no delivery could ever use. */
    public Receiver {
        key = List.copyOf(key);
        StoreKey.checked("An actor's key", ActorKeys.join(key), MAX_KEY_BYTES);
    }

    static Receiver read(BareReader in) {
        return new Receiver(in.str(), in.list(BareReader::str));
    }

    BareWriter write(BareWriter out) {
        return out.str(name).list(key, BareWriter::str);
    }

    /** Returns a short name that no other receiver has. */
    String digest() {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256")
                    .digest(write(new BareWriter()).toByteArray());
            return HexFormat.of().formatHex(hash, 0, 16);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("Every JVM has SHA-256", impossible);
        }
    }
}
