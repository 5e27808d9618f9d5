package dev.rivetenvoy.actors.internal.store;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Makes writes atomic when one put cannot hold them. They are first stored as a log, which one small put of a marker
 * commits. Then they are made, and the marker is deleted. A start that finds the marker makes them again.
 */
final class RedoLog {
    /** How many pieces of the log a recovery reads, and applies, before it records its progress. */
    private static final int PIECES_PER_STEP = 4;

    private static final int PIECE_BYTES = Kv.MAX_VALUE_BYTES;

    /**
     * @param format 1 for a list of the library's own keys and values, 2 for an encoded {@link WriteSet}
     * @param applied how many bytes of the log need not be applied again
     */
    private record Marker(int pieces, byte format, long applied) {
        static Marker decode(byte[] stored) {
            ByteBuffer in = ByteBuffer.wrap(stored);
            int pieces = in.getInt();
            return in.hasRemaining() ? new Marker(pieces, in.get(), in.getLong()) : new Marker(pieces, (byte) 1, 0);
        }

        byte[] encode() {
            return ByteBuffer.allocate(13)
                    .putInt(pieces)
                    .put(format)
                    .putLong(applied)
                    .array();
        }
    }

    private RedoLog() {}

    /** Completes once the writes are durable. {@link #apply} must follow before any other write. */
    static CompletableFuture<Void> commit(KvWriter writer, WriteSet writes) {
        BareWriter log = new BareWriter();
        writes.encode(log, () -> {});
        List<KvEntry> pieces = new ArrayList<>();
        for (int at = 0; at < log.size(); at += PIECE_BYTES) {
            pieces.add(KvEntry.of(
                    pieceKey(pieces.size()),
                    Arrays.copyOfRange(log.array(), at, Math.min(log.size(), at + PIECE_BYTES))));
        }
        // The last piece goes with the marker, so that a short log takes one round trip.
        List<KvEntry> last = List.of(
                pieces.get(pieces.size() - 1),
                KvEntry.of(Layout.REDO_MARKER.bytes, new Marker(pieces.size(), (byte) 2, 0).encode()));
        return writer.putAll(pieces.subList(0, pieces.size() - 1)).thenCompose(done -> writer.putAll(last));
    }

    static CompletableFuture<Void> apply(KvWriter writer, WriteSet writes) {
        return writer.apply(writes).thenCompose(done -> discard(writer));
    }

    /**
     * Finishes a log that an earlier start committed. It blocks, and records its progress, so that a log which is too long
     * for one start is finished by the next.
     */
    static void recover(ActorContext actor, Kv kv, KvWriter writer, byte[] storedMarker) {
        Marker marker = Marker.decode(storedMarker);
        for (boolean atEnd = false; !atEnd; ) {
            int first = (int) (marker.applied / PIECE_BYTES);
            int end = Math.min(marker.pieces, first + PIECES_PER_STEP);
            ByteArrayOutputStream log = new ByteArrayOutputStream();
            kv.getAll(IntStream.range(first, end).mapToObj(RedoLog::pieceKey).toList())
                    .forEach(piece -> log.writeBytes(piece.orElseThrow(
                            () -> new IllegalStateException("Part of the redo log of " + actor + " is missing"))));
            atEnd = end == marker.pieces;

            int skipped = (int) (marker.applied % PIECE_BYTES);
            BareReader in = new BareReader(ByteBuffer.wrap(log.toByteArray(), skipped, log.size() - skipped));
            WriteSet writes = decode(in, marker, atEnd ? 0 : WriteSet.MAX_ENCODED_WRITE);
            actor.await(writer.apply(writes).thenCompose(done -> writer.collectGarbage(writes)));

            marker = new Marker(marker.pieces, marker.format, (long) first * PIECE_BYTES + log.size() - in.remaining());
            actor.await(atEnd ? discard(writer) : writer.put(Layout.REDO_MARKER, marker.encode()));
        }
    }

    /** Stops {@code margin} bytes short of the end, where a write may go on in a piece that has not been read. */
    private static WriteSet decode(BareReader in, Marker marker, int margin) {
        WriteSet writes = new WriteSet(0);
        if (marker.format == 1 && marker.applied == 0) {
            in.varint(); // The list's length.
        }
        while (in.remaining() > margin) {
            if (marker.format == 1) {
                writes.put(Layout.SPACE.with(in.data()), in.data());
            } else {
                writes.decodeNext(in);
            }
        }
        return writes;
    }

    private static CompletableFuture<Void> discard(KvWriter writer) {
        WriteSet log = new WriteSet(0);
        log.abandonExactly(KeyRange.under(Layout.REDO_LOG));
        return writer.delete(Layout.REDO_MARKER).thenCompose(done -> writer.collectGarbage(log));
    }

    private static byte[] pieceKey(int number) {
        return Layout.REDO_LOG.withNumber(number).bytes;
    }
}
