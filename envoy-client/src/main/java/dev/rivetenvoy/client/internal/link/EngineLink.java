package dev.rivetenvoy.client.internal.link;

import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.status.ConnectionState;
import dev.rivetenvoy.client.status.Status;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import java.util.List;

/**
 * Keeps a session with the engine: dials, answers pings, watches the deadlines and the lease, and tries again. Every
 * method, and every call to the listener, is on the loop. No method calls the listener before it returns, except {@link
 * #checkLease}. When the link has room again, it asks the loop for a tick.
 */
public interface EngineLink {
    /** Hears of the current session only. Whatever a replaced socket delivers late never comes here. */
    interface Listener {
        /** Returns what to send first on a new socket, before the init. */
        List<ToRivet> greeting();

        /** The engine accepted this host. A session has begun, and {@link EngineLink#send} works. */
        void sessionBegan();

        /** Gives the engine's limits just before a session begins, and again if the engine repeats them during one. */
        void limitsAnnounced(ToEnvoy.Init init);

        /** Gives each message of the session but its inits and pings. The lease has been checked. */
        void received(ToEnvoy message);

        /** A ping came in this session, and was answered. */
        void pinged();

        /** The session is over. Another attempt follows, unless {@link #failed} does. */
        void sessionEnded();

        /** The lease ran out, so the engine may be running these actors elsewhere. The session has already ended. */
        void leaseEnded();

        /** One of connecting, connected, suspect and retrying; only when it changes. */
        void statusChanged(Status status);

        /** A refusal is final. The session has already ended, and no attempt follows. */
        void failed(EnvoyException reason);

        /** Decides the longest wait between attempts. */
        boolean hasLiveActors();
    }

    void start();

    /**
     * Encodes the message at once, so that its arrays can be reused, and queues it for the next flush. It never refuses
     * for lack of room: the caller holds bulk data back while the link is not writable. Outside a session it does
     * nothing.
     */
    void send(ToRivet message);

    void flush();

    /** Returns false outside a session, and while 512 KiB or more that were sent have not reached the socket. */
    boolean writable();

    /** Ends the session and the lease now, through the listener, if the lease has run out. */
    void checkLease();

    /** From any thread: returns false once the engine may be running this host's actors elsewhere. */
    boolean holdsLease();

    void reconnectNow();

    ConnectionState state();

    /**
     * Cancels any attempt or wait, flushes, closes with 1000 {@code envoy.shutdown}, and runs {@code done} within a
     * second. The listener hears nothing more.
     */
    void close(Runnable done);
}
