package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.internal.engine.EngineLine;
import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A host's tunnels: routes the engine's messages to them, and decides on new ones. Belongs to the loop. */
public final class TunnelRouter {
    /** Finds the tunnels of an actor's newest generation here. */
    public interface Directory {
        @Nullable
        ActorTunnels find(String actorId);
    }

    private static final long SWEEP_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final int MAX_EARLY_ENDS = 4096;

    final TunnelServices services;
    private final Directory directory;
    private final Map<Long, Tunnel> tunnels = new HashMap<>();

    /** Aborts that overtook their start, oldest first, with their times. */
    private final Map<Long, Long> earlyEnds = new LinkedHashMap<>();

    private final Deadline sweep;
    private int requests;
    private int sockets;

    public TunnelRouter(TunnelServices services, Directory directory) {
        this.services = services;
        this.directory = directory;
        this.sweep = new Deadline(services.loop(), this::sweep);
    }

    public void sessionEnded() {
        List.copyOf(tunnels.values()).forEach(Tunnel::sessionEnded);
    }

    public void received(ToEnvoy.Tunnel envelope) {
        long id = envelope.tunnelId();
        TunnelDown message = envelope.message();
        Tunnel tunnel = tunnels.get(id);
        if (message instanceof TunnelDown.RequestStart start) {
            request(id, start, tunnel);
        } else if (message instanceof TunnelDown.SocketOpen open) {
            socket(id, open, tunnel);
        } else if (tunnel != null) {
            tunnel.received(envelope.index(), message);
        } else if (message instanceof TunnelDown.RequestAbort
                || (message instanceof TunnelDown.SocketClose && envelope.index() == 1)) {
            rememberEarlyEnd(id);
        } else if (message instanceof TunnelDown.SocketMessage) {
            // Chunks and window updates after a response's end are normal, and not counted.
            services.counters().count(Counters.Kind.DROPPED_STRAY_TUNNEL_MESSAGE);
        }
    }

    public void close() {
        sweep.cancel();
        earlyEnds.clear();
        List.copyOf(tunnels.values()).forEach(Tunnel::drop);
    }

    public int requests() {
        return requests;
    }

    public int sockets() {
        return sockets;
    }

    void add(Tunnel tunnel) {
        Tunnel replaced = tunnels.get(tunnel.id);
        if (replaced != null) {
            replaced.drop();
        }
        tunnels.put(tunnel.id, tunnel);
        tunnel.actor.add(tunnel);
        count(tunnel, 1);
        if (tunnel instanceof HttpTunnel) {
            armSweep();
        }
    }

    void remove(Tunnel tunnel) {
        tunnels.remove(tunnel.id);
        count(tunnel, -1);
    }

    private void count(Tunnel tunnel, int change) {
        if (tunnel instanceof HttpTunnel) {
            requests += change;
        } else if (tunnel instanceof SocketTunnel) {
            sockets += change;
        }
    }

    private void request(long id, TunnelDown.RequestStart start, @Nullable Tunnel earlier) {
        if (earlier != null) {
            earlier.drop();
        }
        if (endedEarly(id, start.generation())) {
            return;
        }
        ActorTunnels actor = directory.find(start.actorId());
        Refusal refusal = refusal(
                actor,
                start.generation(),
                requests >= services.config().maxRequests()
                        || services.responses().isSpent());
        if (actor != null && refusal == null) {
            HttpTunnel tunnel = new HttpTunnel(id, actor, start);
            add(tunnel);
            tunnel.begin(start);
        } else if (refusal != null) {
            Refusal answer = refusal.asUnderstoodBy(EngineLine.ofTunnel(start.generation()));
            services.outbox().send(new ToRivet.Tunnel(id, 0, answer.toResponse()));
        }
    }

    private void socket(long id, TunnelDown.SocketOpen open, @Nullable Tunnel earlier) {
        if (earlier instanceof SocketTunnel same && same.reopen()) {
            return;
        }
        if (earlier != null) {
            earlier.drop();
        }
        if (endedEarly(id, open.generation())) {
            return;
        }
        ActorTunnels actor = directory.find(open.actorId());
        Refusal refusal =
                refusal(actor, open.generation(), sockets >= services.config().maxSockets());
        if (actor != null && refusal == null) {
            SocketTunnel tunnel = new SocketTunnel(id, actor, open);
            add(tunnel);
            if (actor.isServing()) {
                tunnel.serve();
            }
        } else if (refusal != null) {
            services.outbox().send(new ToRivet.Tunnel(id, 0, new TunnelUp.SocketClose(1011, refusal.code(), false)));
        }
    }

    private @Nullable Refusal refusal(@Nullable ActorTunnels actor, @Nullable Long generation, boolean hostFull) {
        if (actor == null
                || actor.isRefusing()
                || (generation != null && generation != actor.target.log().generation())) {
            services.counters().count(Counters.Kind.REFUSED_NOT_HERE);
            return actor == null ? Refusal.NOT_FOUND : Refusal.WRONG_GENERATION;
        }
        if (actor.isFull()) {
            services.counters().count(Counters.Kind.REFUSED_ACTOR_OVERLOADED);
            return Refusal.ACTOR_OVERLOADED;
        }
        if (hostFull || services.dispatcher().isSaturated()) {
            services.counters().count(Counters.Kind.REFUSED_HOST_OVERLOADED);
            return Refusal.HOST_OVERLOADED;
        }
        return null;
    }

    /** Returns true if this tunnel's abort arrived before its start. */
    private boolean endedEarly(long id, @Nullable Long generation) {
        boolean ended = !earlyEnds.isEmpty()
                && earlyEnds.remove(id) != null
                && !EngineLine.ofTunnel(generation).reusesTunnelIds();
        if (ended) {
            services.counters().count(Counters.Kind.DROPPED_CANCELLED_REQUEST);
        }
        return ended;
    }

    private void rememberEarlyEnd(long id) {
        if (earlyEnds.size() >= MAX_EARLY_ENDS) {
            earlyEnds.remove(earlyEnds.keySet().iterator().next());
        }
        earlyEnds.put(id, services.loop().nanos());
        armSweep();
    }

    private void armSweep() {
        if (!sweep.isSet()) {
            sweep.set(SWEEP_NANOS);
        }
    }

    private void sweep() {
        long now = services.loop().nanos();
        earlyEnds.values().removeIf(since -> now - since >= SWEEP_NANOS);
        tunnels.values().stream()
                .filter(HttpTunnel.class::isInstance)
                .map(HttpTunnel.class::cast)
                .toList()
                .forEach(HttpTunnel::minutePassed);
        if (requests > 0 || !earlyEnds.isEmpty()) {
            armSweep();
        }
    }
}
