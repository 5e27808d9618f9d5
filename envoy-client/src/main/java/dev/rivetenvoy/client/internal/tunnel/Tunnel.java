package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.internal.link.Outbox;
import dev.rivetenvoy.client.internal.shared.Services;
import dev.rivetenvoy.protocol.ToRivet;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import org.jspecify.annotations.Nullable;

/** One request or socket, from its admission to its last message. Belongs to the loop, unless a member says otherwise. */
abstract class Tunnel extends Outbox.Source {
    final long id;
    final Services services;
    final TunnelRouter router;
    final ActorTunnels actor;

    /** Whether the engine named a generation. Engine 3 does, and then the tunnel ends with the session. */
    final boolean named;

    /** Links in the actor's list, which so costs no allocation. */
    @Nullable
    Tunnel previous;

    @Nullable
    Tunnel next;

    private int nextIndex;
    private boolean freed;

    Tunnel(long id, ActorTunnels actor, boolean named) {
        this.id = id;
        this.actor = actor;
        this.router = actor.router;
        this.services = router.services;
        this.named = named;
    }

    abstract void received(int index, TunnelDown message);

    /** The actor has started, so whatever was held can go to it. */
    abstract void serve();

    abstract void sessionEnded();

    /** Ends the tunnel now, with a last message: its generation cannot wait for it. */
    abstract void cutOff();

    /** Ends the tunnel without a word: the engine has forgotten it. */
    abstract void drop();

    final void send(TunnelUp message) {
        services.outbox().send(new ToRivet.Tunnel(id, nextIndex, message));
        nextIndex = (nextIndex + 1) & 0xFFFF;
        if (!named) {
            actor.wroteUnnamed();
        }
    }

    /** Asks for a turn on the link. */
    final void offer() {
        if (!freed) {
            services.outbox().offerTunnel(this);
        }
    }

    final boolean isFreed() {
        return freed;
    }

    final void free() {
        if (!freed) {
            freed = true;
            router.remove(this);
            actor.remove(this);
        }
    }
}
