package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.internal.kv.KvCalls;
import dev.rivetenvoy.client.internal.observe.ActorLog;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.internal.turn.Mailbox;

/** The generation that tunnels lead to. */
public interface TunnelTarget {
    ActorLog log();

    Mailbox mailbox();

    /** Valid in any turn that a tunnel gets. */
    ActorCallbacks callbacks();

    /** The library's own records in the actor's KV. */
    KvCalls records();

    StorageAccess storage();

    /** Restarts the actor's idle time. */
    void noteActivity();

    /** Says that something which a stop may be waiting for has ended. */
    void workEnded();
}
