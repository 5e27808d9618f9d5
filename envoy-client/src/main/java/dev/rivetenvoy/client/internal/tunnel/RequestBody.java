package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.http.BadRequestException;
import dev.rivetenvoy.client.internal.loop.ByteBudget;
import dev.rivetenvoy.client.internal.turn.Mailbox;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.protocol.TunnelUp;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A request's body. The loop adds chunks, and a handler's reading credits the engine's window. */
final class RequestBody extends InputStream {
    static final int WINDOW_BYTES = 1 << 20;
    private static final int CREDIT_BYTES = 256 * 1024;

    /** A body this small is taken even when the host's budget is spent, so that uploads cannot starve ordinary calls. */
    private static final int FREE_BYTES = 4096;

    private static final byte[] NONE = new byte[0];

    enum Added {
        TAKEN,
        OVER_WINDOW,
        OVER_BUDGET,
        AFTER_END
    }

    private final HttpTunnel tunnel;
    private final long declared;

    // Guarded by this.
    private final Queue<byte[]> chunks = new ArrayDeque<>(1);
    private long received;
    private long consumed;
    private long credited;
    private long unwindowed;
    private long charged;
    private boolean finished;
    private @Nullable String failure;
    private @Nullable Thread reader;

    // Only the reading thread uses these.
    private byte[] current = NONE;
    private int position;
    private byte @Nullable [] whole;

    RequestBody(HttpTunnel tunnel, long declared) {
        this.tunnel = tunnel;
        this.declared = declared;
    }

    synchronized Added add(byte @Nullable [] bytes, boolean windowed, boolean finish) {
        if (failure != null) {
            return Added.TAKEN;
        }
        if (finished) {
            return Added.AFTER_END;
        }
        if (bytes != null && bytes.length > 0) {
            received += bytes.length;
            unwindowed += windowed ? 0 : bytes.length;
            if (received - unwindowed - credited > WINDOW_BYTES) {
                return Added.OVER_WINDOW;
            }
            if (charged + bytes.length > FREE_BYTES && tunnel.services.inbound().isSpent()) {
                return Added.OVER_BUDGET;
            }
            charge(bytes.length + (long) ByteBudget.OVERHEAD);
            chunks.add(bytes);
        }
        if (finish && received < declared) {
            fail("it has " + received + " of the " + declared + " bytes that it declared");
        } else {
            finished = finish;
            tunnel.services.dispatcher().unpark(reader);
        }
        return Added.TAKEN;
    }

    synchronized boolean isSmallAndUnfinished(int limit) {
        return !finished && failure == null && received <= limit;
    }

    synchronized boolean isAwaited() {
        return reader != null;
    }

    synchronized void fail(String why) {
        if (failure == null) {
            failure = why;
        }
        chunks.clear();
        charge(-charged);
        tunnel.services.dispatcher().unpark(reader);
    }

    /** The tunnel has ended. A body that arrived whole stays readable, since a handler may be in the middle of it. */
    synchronized void release(String why) {
        if (finished) {
            charge(-charged);
        } else {
            fail(why);
        }
    }

    /** Returns all that has not been read. What is collected stays charged to the host until the request ends. */
    byte[] whole() throws IOException {
        if (whole == null) {
            int limit = tunnel.services.config().maxBodyBytes();
            refuseOver(declared, limit);
            whole = isFinished() ? collect(limit) : mailbox().outsideTurn(() -> collect(limit));
        }
        return whole;
    }

    @Override
    public int read() throws IOException {
        return fill(false) ? current[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length == 0) {
            return 0;
        }
        if (!fill(false)) {
            return -1;
        }
        int count = Math.min(length, current.length - position);
        System.arraycopy(current, position, into, offset, count);
        position += count;
        return count;
    }

    @Override
    public long transferTo(OutputStream out) throws IOException {
        long total = 0;
        while (true) {
            if (total > 0 && position == current.length && !isReady()) {
                out.flush();
            }
            if (!fill(false)) {
                return total;
            }
            int from = position;
            position = current.length;
            out.write(current, from, position - from);
            total += position - from;
        }
    }

    @Override
    public synchronized int available() {
        return current.length - position + (int) (failure == null ? received - consumed : 0);
    }

    @Override
    public void close() {
        boolean uploading;
        synchronized (this) {
            uploading = !finished && failure == null;
            fail("it was closed");
        }
        current = NONE;
        position = 0;
        if (uploading) {
            tell(new TunnelUp.RequestBodyCancel());
        }
    }

    private byte[] collect(int limit) throws IOException {
        List<byte[]> parts = new ArrayList<>(1);
        long size = 0;
        while (fill(true)) {
            size += current.length - position;
            refuseOver(size, limit);
            parts.add(position == 0 ? current : Arrays.copyOfRange(current, position, current.length));
            position = current.length;
        }
        if (parts.size() == 1) {
            return parts.get(0);
        }
        ByteBuffer all = ByteBuffer.allocate((int) size);
        parts.forEach(all::put);
        return all.array();
    }

    private static void refuseOver(long size, int limit) {
        if (size > limit) {
            throw new BadRequestException(
                    413, ErrorCodes.REQUEST_TOO_LARGE, "The body is larger than " + limit + " bytes", null);
        }
    }

    /** Makes {@link #current} hold unread bytes, and returns false at the body's end. */
    private boolean fill(boolean keepCharged) throws IOException {
        if (position < current.length) {
            return true;
        }
        if (!isReady()) {
            mailbox().outsideTurn(this::await);
        }
        synchronized (this) {
            if (failure != null) {
                throw new IOException("The request's body cannot be read: " + failure);
            }
            byte[] next = chunks.poll();
            if (next == null) {
                return false;
            }
            current = next;
            position = 0;
            consumed += next.length;
            charge(keepCharged ? 0 : -Math.min(charged, next.length + (long) ByteBudget.OVERHEAD));
            if (!finished && consumed - unwindowed - credited >= CREDIT_BYTES) {
                credited = consumed - unwindowed;
                tell(new TunnelUp.RequestWindow(credited));
            }
            return true;
        }
    }

    private boolean await() throws InterruptedIOException {
        try {
            synchronized (this) {
                reader = Thread.currentThread();
            }
            while (!isReady()) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("Interrupted while waiting for the request's body");
                }
                tunnel.services.dispatcher().park();
            }
            return true;
        } finally {
            synchronized (this) {
                reader = null;
            }
        }
    }

    private void tell(TunnelUp message) {
        tunnel.services.loop().post(() -> {
            if (!tunnel.isFreed() && !isFinished()) {
                tunnel.send(message);
            }
        });
    }

    private synchronized boolean isReady() {
        return !chunks.isEmpty() || finished || failure != null;
    }

    private synchronized boolean isFinished() {
        return finished;
    }

    private void charge(long bytes) {
        if (bytes != 0) {
            charged += bytes;
            tunnel.services.inbound().take(bytes);
        }
    }

    private Mailbox mailbox() {
        return tunnel.actor.target.mailbox();
    }
}
