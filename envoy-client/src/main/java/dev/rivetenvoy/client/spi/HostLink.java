package dev.rivetenvoy.client.spi;

import java.nio.ByteBuffer;

/** A host's socket to the engine on a {@link Platform}. Both directions are used on the event thread only. */
public interface HostLink {
    /** Sends one message of the envoy protocol. The bytes are only valid during the call. */
    void send(ByteBuffer message);

    /** Drops the link, and perhaps what was sent last. */
    void abandon();

    /** Ends the link once all that was sent has arrived. The listener hears when. */
    void close();

    /**
     * Who is connecting.
     *
     * @param key ties a host's actors to it across reconnects
     * @param pool the pool that it joins
     * @param version new actors go to the highest in the pool
     */
    record Identity(String key, String pool, long version) {}

    /** What becomes of a link. */
    interface Listener {
        /** The link can be used. */
        void opened();

        /** One message of the envoy protocol has come. The bytes are only valid during the call. */
        void received(ByteBuffer message);

        /**
         * Says whether the engine vouches for the link. While it does, it will not give this host up, so the host expects
         * no pings and keeps no timers for them. That lets a month pass in one step.
         */
        void vouched(boolean vouched);

        /** The link is over, or could not be opened. */
        void ended(String reason);
    }
}
