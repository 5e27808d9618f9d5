package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.protocol.TunnelUp;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A response on its way to the engine, within the download window. Its methods are the loop's. */
abstract class ResponseOutput {
    /** The size at which a download is fastest. */
    static final int CHUNK_BYTES = 256 * 1024;

    /** The engine kills a tunnel when 128 messages wait, however small. */
    private static final int MAX_UNCREDITED_CHUNKS = 64;

    enum Progress {
        WAITING,
        MORE,
        DONE
    }

    final HttpTunnel tunnel;

    /** Where each uncredited chunk ends. */
    private @Nullable Queue<Long> chunkEnds;

    private long sent;
    private long credited;
    private boolean stalled;
    private boolean started;

    ResponseOutput(HttpTunnel tunnel) {
        this.tunnel = tunnel;
    }

    /** Sends one message, if one is ready and the window allows. */
    abstract Progress sendNext();

    /** The tunnel has ended. Called at least once. */
    abstract void release(String why);

    /** Returns false if the total is impossible. */
    final boolean credit(long consumed) {
        if (consumed > sent || consumed < credited) {
            return false;
        }
        credited = consumed;
        while (chunkEnds != null && !chunkEnds.isEmpty() && chunkEnds.element() <= consumed) {
            chunkEnds.remove();
        }
        return true;
    }

    final boolean hasStarted() {
        return started;
    }

    final boolean isStalled() {
        return stalled;
    }

    final boolean hasRoomFor(int bytes) {
        stalled = bytes > 0
                && (sent + bytes - credited > RequestBody.WINDOW_BYTES
                        || (chunkEnds != null && chunkEnds.size() >= MAX_UNCREDITED_CHUNKS));
        return !stalled;
    }

    /** Sends the next bytes of a streamed body. The first go with the status and headers. */
    final void sendPart(int status, Map<String, String> headers, byte[] bytes, boolean last) {
        tunnel.send(
                started
                        ? new TunnelUp.ResponseChunk(bytes, last)
                        : new TunnelUp.ResponseStart(status, headers, bytes, !last));
        started = true;
        if (!last && bytes.length > 0) {
            sent += bytes.length;
            if (chunkEnds == null) {
                chunkEnds = new ArrayDeque<>();
            }
            chunkEnds.add(sent);
        }
    }
}
