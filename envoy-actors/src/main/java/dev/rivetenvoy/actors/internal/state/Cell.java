package dev.rivetenvoy.actors.internal.state;

import dev.rivetenvoy.client.storage.Kv;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What the store knows of one key. A KV value is a count of further pieces and then the first piece; an empty one is a deletion. */
final class Cell {
    static final int PIECE_BYTES = Kv.MAX_VALUE_BYTES - 1;

    /** The count has one byte. */
    static final int MAX_BYTES = 256 * PIECE_BYTES;

    /** Null if the key is absent. */
    final byte @Nullable [] bytes;

    /** What the bytes stand for, once someone has needed it. */
    @Nullable
    Object decoded;

    /** The save that makes this durable: 0 if it was read from storage, and the maximum while its turn runs. */
    long save;

    Cell(byte @Nullable [] bytes, @Nullable Object decoded, long save) {
        this.bytes = bytes;
        this.decoded = decoded;
        this.save = save;
    }

    int morePieces() {
        return bytes == null ? 0 : Math.max(0, bytes.length - 1) / PIECE_BYTES;
    }

    byte[] piece(int number) {
        if (bytes == null) {
            return new byte[0];
        }
        int start = number * PIECE_BYTES;
        int length = Math.min(PIECE_BYTES, bytes.length - start);
        return ByteBuffer.allocate(1 + length)
                .put((byte) (morePieces() - number))
                .put(bytes, start, length)
                .array();
    }

    long weight() {
        return 160L + (bytes == null ? 0 : bytes.length);
    }
}
