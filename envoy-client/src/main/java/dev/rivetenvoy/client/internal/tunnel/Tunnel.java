package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.internal.engine.EngineLine;
import dev.rivetenvoy.client.internal.link.Outbox;
import dev.rivetenvoy.protocol.ToRivet;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import org.jspecify.annotations.Nullable;

/** One request or socket, from its admission to its last message. Belongs to the loop, unless a member says otherwise. */
abstract class Tunnel extends Outbox.Source {
    final long id;
    final TunnelServices services;
    final TunnelRouter router;
    final ActorTunnels actor;

    /** The line of the engine that opened this tunnel. */
    final EngineLine line;

    /** The actor's tunnels form a linked list through these fields, which saves an allocation for each. */
    @Nullable
    Tunnel previous;

    @Nullable
    Tunnel next;

    private int nextIndex;
    private boolean freed;

    Tunnel(long id, ActorTunnels actor, EngineLine line) {
        this.id = id;
        this.actor = actor;
        this.router = actor.router;
        this.services = router.services;
        this.line = line;
    }

    abstract void received(int index, TunnelDown message);

    /** The actor has started, so whatever was held can go to it. */
    abstract void serve();

    abstract void sessionEnded();

    /** Ends the tunnel now, with a last message: its generation cannot wait for it. */
    abstract void cutOff();

    /** Ends the tunnel and sends nothing, because the engine has already forgotten it. */
    abstract void drop();

    final void send(TunnelUp message) {
        services.outbox().send(new ToRivet.Tunnel(id, nextIndex, message));
        nextIndex = (nextIndex + 1) & 0xFFFF;
        if (line.stoppedOvertakesTunnels()) {
            actor.wroteOvertakableMessage();
        }
    }

    /** Tells the outbox that this tunnel has something to send. */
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
