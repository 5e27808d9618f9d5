package dev.rivetenvoy.client.internal.link;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.status.ConnectionState;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import java.util.Optional;
import java.util.function.Consumer;

/** Reaches the engine. Every method, and every callback, is on the loop, and no callback comes before its call returns. */
public interface LinkTransport {
    /** What becomes of one socket. It may go on after the socket was abandoned. */
    interface Events {
        void reached(ConnectionState.Phase phase);

        /** The upgrade succeeded. */
        void opened();

        /** Bytes came, perhaps only part of a message. */
        void inputArrived();

        void received(ToEnvoy message);

        /** Bytes have left for the network. This alone may come from inside {@link Wire#flush}. */
        void wrote();

        /** Whether the engine promises not to give this host up. Only an engine in the same process can. */
        void vouched(boolean vouched);

        void ended(Disconnect disconnect);
    }

    /** One socket. */
    interface Wire {
        /** Encodes the message now, and queues it for the next flush. */
        void send(ToRivet message);

        void flush();

        /** Returns how many bytes were sent and have not left for the network. */
        long backlog();

        /** Drops the socket, or the attempt to open it, without flushing. */
        void abandon();

        /** Flushes and begins the closing handshake. */
        void close();
    }

    Wire dial(Events events);

    /** Creates the pool unless it exists, through engine 2's API or engine 3's. The callback gets the failure, if any. */
    Handle createPool(boolean engine2, Consumer<Optional<Disconnect>> done);
}
