package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What outlives sleep of a hibernating socket. This is a stored format: the key is {@code 02} and the tunnel's id, and
 * the value is a version byte and the fields below, as {@link DataOutputStream} writes them.
 *
 * @param attachment JSON, or empty
 * @param generation the one that stored {@code lastIndex}, or -1
 * @param lastIndex the last message that was handled
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SocketRecord(
        long id, String target, Map<String, String> headers, byte[] attachment, long generation, int lastIndex) {
    public static final byte KEY_TAG = 2;
    private static final int VERSION = 1;

    static byte[] key(long id) {
        return ByteBuffer.allocate(1 + Long.BYTES).put(KEY_TAG).putLong(id).array();
    }

    KvEntry encode() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeByte(VERSION);
            out.writeUTF(target);
            out.writeShort(headers.size());
            for (Map.Entry<String, String> header : headers.entrySet()) {
                out.writeUTF(header.getKey());
                out.writeUTF(header.getValue());
            }
            out.writeLong(generation);
            out.writeShort(lastIndex);
            out.write(attachment);
        } catch (IOException tooLong) {
            throw new IllegalArgumentException(
                    "A socket whose path or a header has over 64 KiB cannot hibernate", tooLong);
        }
        if (bytes.size() > Kv.MAX_VALUE_BYTES) {
            throw new IllegalArgumentException("A hibernating socket's path, headers and attachment have "
                    + bytes.size() + " bytes, and the limit is " + Kv.MAX_VALUE_BYTES);
        }
        return KvEntry.of(key(id), bytes.toByteArray());
    }

    static SocketRecord decode(KvEntry entry) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(entry.value()))) {
            int version = in.readUnsignedByte();
            if (version != VERSION) {
                throw new IOException("it has format " + version + ", and this release reads " + VERSION);
            }
            String target = in.readUTF();
            Map<String, String> headers = new LinkedHashMap<>();
            for (int left = in.readUnsignedShort(); left > 0; left--) {
                headers.put(in.readUTF(), in.readUTF());
            }
            long generation = in.readLong();
            int lastIndex = in.readUnsignedShort();
            return new SocketRecord(
                    ByteBuffer.wrap(entry.key()).getLong(1), target, headers, in.readAllBytes(), generation, lastIndex);
        } catch (IOException unreadable) {
            throw new UncheckedIOException("A hibernating socket's record cannot be read", unreadable);
        }
    }
}
