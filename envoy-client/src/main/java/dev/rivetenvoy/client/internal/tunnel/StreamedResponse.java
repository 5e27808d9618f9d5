package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.http.BodyWriter;
import dev.rivetenvoy.client.internal.http.HeaderRules;
import dev.rivetenvoy.client.internal.loop.ByteBudget;
import dev.rivetenvoy.client.internal.turn.Interruptible;
import dev.rivetenvoy.protocol.AbortReason;
import dev.rivetenvoy.protocol.TunnelUp;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A response that a writer fills from its own thread. Writes merge into one pending chunk, which the loop takes when it
 * is flushed or full and the window has room. The writer waits while it is full.
 */
final class StreamedResponse extends ResponseOutput {
    /** A buffer may grow to this whatever the host's budget says, so that every stream makes progress. */
    private static final int FREE_BYTES = 8 * 1024;

    private final int status;
    private final Map<String, String> headers;
    private final long declared;
    private final Interruptible writing;
    private final Runnable notice = this::noticed;

    // Guarded by this.
    private byte[] buffer = new byte[0];
    private int count;
    private long written;
    private long charged;
    private boolean flushed;
    private boolean finished;
    private boolean brokenOff;
    private boolean noticePosted;
    private boolean handedOver;
    private @Nullable String failure;
    private @Nullable Thread waiter;

    StreamedResponse(HttpTunnel tunnel, int status, Map<String, String> headers) {
        super(tunnel);
        this.status = status;
        this.headers = headers;
        this.declared = HeaderRules.length(headers.get("content-length"));
        this.writing = new Interruptible(tunnel.services.dispatcher());
    }

    static IOException tooLargeToBuffer(HttpTunnel tunnel) {
        return new IOException("This engine cannot stream, and takes a response of at most "
                + tunnel.services.engine().maxBodyBytes() + " bytes");
    }

    /** Runs the writer on this thread, and ends the body when it returns. */
    void writeWith(BodyWriter writer) throws Exception {
        writing.run(() -> writer.write(new Output()));
        synchronized (this) {
            check();
            if (declared >= 0 && written != declared) {
                throw new IOException("The response has " + written + " of the " + declared
                        + " bytes that its content-length declares");
            }
            finished = true;
            tellLoop();
        }
    }

    /** The writer failed. Returns true if nothing was flushed, so that another response can take this one's place. */
    synchronized boolean breakOff() {
        if (!handedOver) {
            release("its writer failed");
            return true;
        }
        brokenOff = true;
        tellLoop();
        return false;
    }

    @Override
    synchronized Progress sendNext() {
        boolean due = finished || (flushed && (count > 0 || !hasStarted()));
        if (due && (!tunnel.canStream || hasRoomFor(count))) {
            if (finished && !hasStarted()) {
                headers.put("content-length", Integer.toString(count));
            }
            // Sending encodes at once, so a full buffer needs no copy.
            sendPart(status, headers, count == buffer.length ? buffer : Arrays.copyOf(buffer, count), finished);
            count = 0;
            flushed = false;
            tunnel.services.dispatcher().unpark(waiter);
            return finished ? Progress.DONE : brokenOff ? Progress.MORE : Progress.WAITING;
        }
        if (brokenOff) {
            tunnel.send(
                    hasStarted()
                            ? new TunnelUp.ResponseAbort(new AbortReason(AbortReason.Kind.HANDLER_ERROR, null))
                            : Refusal.HANDLER_FAILED.toResponse());
            return Progress.DONE;
        }
        return Progress.WAITING;
    }

    @Override
    synchronized void release(String why) {
        if (failure == null) {
            failure = why;
        }
        buffer = new byte[0];
        count = 0;
        tunnel.services.responses().give(charged);
        charged = 0;
        tunnel.services.dispatcher().unpark(waiter);
        writing.interrupt();
    }

    /** Returns how many bytes fitted. If none did, the caller must park. */
    private synchronized int append(byte[] bytes, int offset, int length) throws IOException {
        check();
        if (declared >= 0 && written + length > declared) {
            throw fail(new IOException(
                    "The response is longer than the " + declared + " bytes that its content-length declares"));
        }
        if (length > buffer.length - count) {
            grow((long) count + length);
        }
        int fitted = Math.min(length, buffer.length - count);
        System.arraycopy(bytes, offset, buffer, count, fitted);
        count += fitted;
        written += fitted;
        waiter = fitted == 0 ? Thread.currentThread() : null;
        if (fitted < length || (count == CHUNK_BYTES && tunnel.canStream)) {
            flush();
        }
        return fitted;
    }

    private synchronized boolean isFull() {
        return count == buffer.length && failure == null;
    }

    private void grow(long needed) throws IOException {
        int limit = tunnel.canStream ? CHUNK_BYTES : tunnel.services.engine().maxBodyBytes();
        if (!tunnel.canStream && needed > limit) {
            throw fail(tooLargeToBuffer(tunnel));
        }
        int size = (int) Math.min(limit, Math.max(needed, 2L * buffer.length));
        ByteBudget budget = tunnel.services.responses();
        if (size > FREE_BYTES && size > buffer.length) {
            if (tunnel.canStream ? budget.tryTakeSpare(size - charged) : budget.tryTake(size - charged)) {
                charged = size;
            } else if (tunnel.canStream) {
                size = FREE_BYTES;
            } else {
                throw fail(
                        new IOException("This engine cannot stream, and the host has no room to buffer the response"));
            }
        }
        if (size > buffer.length) {
            buffer = Arrays.copyOf(buffer, size);
        }
    }

    private synchronized void flush() throws IOException {
        check();
        if (tunnel.canStream && !flushed && (count > 0 || !handedOver)) {
            flushed = true;
            tellLoop();
        }
    }

    /** A writer that swallows the exception must still not end its body as if it were whole. */
    private IOException fail(IOException cause) {
        failure = cause.getMessage();
        return cause;
    }

    private void check() throws IOException {
        if (failure != null || finished) {
            throw new IOException(
                    "The response cannot be written: " + (failure != null ? failure : "its writer has returned"));
        }
    }

    private void tellLoop() {
        handedOver = true;
        if (!noticePosted) {
            noticePosted = true;
            tunnel.services.loop().post(notice);
        }
    }

    private void noticed() {
        synchronized (this) {
            noticePosted = false;
        }
        tunnel.answer(this);
    }

    private final class Output extends OutputStream {
        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            for (int done = 0; done < length; ) {
                int fitted = append(bytes, offset + done, length - done);
                done += fitted;
                if (fitted == 0) {
                    awaitRoom();
                }
            }
        }

        @Override
        public void flush() throws IOException {
            StreamedResponse.this.flush();
        }

        // close() does nothing: try-with-resources closes a stream on the way out of a failure too.

        private void awaitRoom() throws IOException {
            if (Thread.currentThread().isInterrupted()) {
                synchronized (StreamedResponse.this) {
                    check();
                    throw fail(new InterruptedIOException("Interrupted while waiting for the client to read"));
                }
            }
            // A writer inside inTurn must not let a slow client hold up the actor.
            tunnel.actor.target.mailbox().outsideTurn(() -> {
                if (isFull()) {
                    tunnel.services.dispatcher().park();
                }
                return this;
            });
        }
    }
}
