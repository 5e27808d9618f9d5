package dev.rivetenvoy.client.internal.netty;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rivetenvoy.client.internal.engine.EngineLimits;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.protocol.EnvoyCodec;
import dev.rivetenvoy.protocol.ToRivet;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Frames outgoing messages straight into shared buffers. Netty's encoder would take a buffer, a promise and a trip down
 * the pipeline for each message, which together cost more than a small message does.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The listener hears each result.
final class FrameWriter {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** Small enough that a slow link still shows progress within the write deadline. */
    private static final int MAX_BUFFER_BYTES = 320 * 1024;

    private static final int MIN_BUFFER_BYTES = 16 * 1024;
    private static final int MAX_HEADER_BYTES = 14;
    private static final int FINAL = 0x80;
    private static final int MASKED = 0x80;
    private static final int CONTINUATION = 0;
    private static final int BINARY = 2;
    private static final int CLOSE = 8;
    private static final int PONG = 10;

    private final Runnable onProgress;
    private final BareWriter scratch = new BareWriter();
    private @Nullable Channel channel;
    private @Nullable ByteBuf buffer;
    private long backlog;

    FrameWriter(Runnable onProgress) {
        this.onProgress = onProgress;
    }

    void attach(Channel open) {
        channel = open;
    }

    void message(ToRivet message) {
        scratch.reset();
        EnvoyCodec.encode(message, scratch);
        int size = scratch.size();
        if (size > EngineLimits.MAX_MESSAGE_BYTES) {
            throw new IllegalStateException("A message of " + size + " bytes passed the checks of its sender");
        }
        for (int at = 0; at < size; at += EngineLimits.MAX_FRAME_BYTES) {
            int length = Math.min(EngineLimits.MAX_FRAME_BYTES, size - at);
            frame((at == 0 ? BINARY : CONTINUATION) | (at + length == size ? FINAL : 0), scratch.array(), at, length);
        }
        scratch.reset();
    }

    void pong(byte[] payload) {
        frame(PONG | FINAL, payload, 0, payload.length);
    }

    void close(int code, String reason) {
        byte[] payload = ByteBuffer.allocate(2 + reason.length())
                .putShort((short) code)
                .put(reason.getBytes(US_ASCII))
                .array();
        frame(CLOSE | FINAL, payload, 0, payload.length);
    }

    void flush() {
        if (channel != null) {
            handOver(channel);
            channel.flush();
        }
    }

    long backlog() {
        return backlog;
    }

    void release() {
        channel = null;
        if (buffer != null) {
            buffer.release();
            buffer = null;
        }
    }

    /** Masks the payload where it is. */
    private void frame(int firstByte, byte[] payload, int offset, int length) {
        Channel open = channel;
        if (open == null) {
            return;
        }
        ByteBuf out = room(open, MAX_HEADER_BYTES, length);
        int start = out.writerIndex();
        out.writeByte(firstByte);
        if (length < 126) {
            out.writeByte(MASKED | length);
        } else if (length <= 0xFFFF) {
            out.writeByte(MASKED | 126).writeShort(length);
        } else {
            out.writeByte(MASKED | 127).writeLong(length);
        }
        int mask = ThreadLocalRandom.current().nextInt();
        out.writeInt(mask);
        backlog += out.writerIndex() - start + (long) length;
        mask(payload, offset, length, mask);
        for (int done = 0; done < length; ) {
            out = room(open, 1, length - done);
            int part = Math.min(length - done, out.writableBytes());
            out.writeBytes(payload, offset + done, part);
            done += part;
        }
    }

    private ByteBuf room(Channel open, int needed, int following) {
        if (buffer == null || buffer.writableBytes() < needed) {
            handOver(open);
            int size = Math.min(MAX_BUFFER_BYTES, Math.max(MIN_BUFFER_BYTES, needed + following));
            buffer = open.alloc().ioBuffer(size, size);
        }
        return buffer;
    }

    private void handOver(Channel open) {
        ByteBuf full = buffer;
        if (full != null) {
            buffer = null;
            int bytes = full.readableBytes();
            open.write(full).addListener(written -> {
                backlog -= bytes;
                if (written.isSuccess()) {
                    onProgress.run();
                } else {
                    open.close();
                }
            });
        }
    }

    private static void mask(byte[] bytes, int offset, int length, int mask) {
        long wide = (long) mask << 32 | Integer.toUnsignedLong(mask);
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            LONGS.set(bytes, offset + at, (long) LONGS.get(bytes, offset + at) ^ wide);
        }
        for (; at < length; at++) {
            bytes[offset + at] ^= (byte) (mask >>> (24 - 8 * (at & 3)));
        }
    }
}
