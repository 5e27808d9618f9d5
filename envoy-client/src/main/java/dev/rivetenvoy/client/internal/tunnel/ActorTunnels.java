package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.internal.engine.EngineLimits;
import dev.rivetenvoy.client.storage.KvEntry;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One generation's tunnels. Belongs to the loop, unless a member says otherwise. */
public final class ActorTunnels {
    /** Cancelled requests leave their jobs in the mailbox of an actor that is stuck, so its length needs a bound too. */
    private static final int MAX_MAILBOX_BACKLOG = 100_000;

    private enum State {
        HOLDING,
        SERVING,
        REFUSING
    }

    final TunnelRouter router;
    final TunnelTarget target;
    final OpenSockets open = new OpenSockets();
    private State state = State.HOLDING;
    private @Nullable Tunnel first;
    private @Nullable Tunnel last;
    private volatile int requests;
    private int sockets;
    private boolean wroteOvertakable;
    private long safeToStopNanos;

    public ActorTunnels(TunnelRouter router, TunnelTarget target) {
        this.router = router;
        this.target = target;
    }

    /** Binds the sockets that hibernated to this generation, given their records and the ids that the engine lists. */
    public void restore(List<KvEntry> records, List<Long> listed) {
        if (records.isEmpty() && listed.isEmpty()) {
            return;
        }
        Set<Long> unbound = new LinkedHashSet<>(listed);
        for (KvEntry entry : records) {
            SocketRecord record = SocketRecord.decode(entry);
            router.add(new SocketTunnel(this, record, unbound.remove(record.id())));
        }
        unbound.forEach(id -> router.add(new ForgottenSocket(id, this)));
    }

    /** Hands the actor what was held while it started, in order. */
    public void serve() {
        if (state == State.HOLDING) {
            state = State.SERVING;
            all().forEach(Tunnel::serve);
        }
    }

    /** Sockets that hibernate take no more messages. The engine keeps those for the next generation. */
    public void pauseHibernating() {
        sockets().filter(SocketTunnel::hibernates).forEach(SocketTunnel::pause);
    }

    /** Admits nothing more: no request, socket or message. */
    public void refuse() {
        state = State.REFUSING;
        sockets().forEach(SocketTunnel::pause);
    }

    /** Closes each socket behind its messages, or leaves it to hibernate. */
    public void closeSockets(boolean destroyed) {
        for (Tunnel tunnel : all()) {
            if (tunnel instanceof SocketTunnel socket) {
                socket.stop(destroyed);
            } else if (tunnel instanceof ForgottenSocket) {
                tunnel.drop();
            }
        }
    }

    public void cutOffRequests() {
        all().stream().filter(HttpTunnel.class::isInstance).forEach(Tunnel::cutOff);
    }

    public void cutOffAll() {
        state = State.REFUSING;
        all().forEach(Tunnel::cutOff);
        open.discardUndelivered();
    }

    public boolean isEmpty() {
        return first == null;
    }

    /** Returns true if a request is open, or a socket that neither hibernates nor allows sleep. */
    public boolean keepsAwake() {
        return requests > 0 || (sockets > 0 && sockets().anyMatch(SocketTunnel::keepsAwake));
    }

    /** From any thread. */
    public int requests() {
        return requests;
    }

    /** From any thread. */
    public List<WebSocket> webSockets() {
        return open.snapshot();
    }

    /** From any thread: counts the sockets, but for those that callers merely keep in a pool. */
    public int openSockets() {
        return (int) open.snapshot().stream()
                .filter(socket -> !(socket instanceof ActorWebSocket own && own.allowsSleep()))
                .count();
    }

    /** From any thread: the open socket no longer keeps the actor awake. */
    public void allowSleepWhileOpen(WebSocket socket) {
        if (!(socket instanceof ActorWebSocket own)) {
            throw new IllegalArgumentException("Expected a WebSocket that the host gave to onWebSocket, but got a "
                    + socket.getClass().getName());
        }
        own.allowSleep();
    }

    /** Returns how much longer a Stopped event could overtake this actor's last tunnel message. It may be negative. */
    public long nanosUntilSafeToStop() {
        return wroteOvertakable ? safeToStopNanos - router.services.loop().nanos() : 0;
    }

    boolean isServing() {
        return state == State.SERVING;
    }

    boolean isRefusing() {
        return state == State.REFUSING;
    }

    boolean isFull() {
        int waiting = state == State.HOLDING ? requests + sockets : requests;
        return waiting >= router.services.config().maxRequestsPerActor()
                || target.mailbox().size() >= MAX_MAILBOX_BACKLOG + sockets + requests;
    }

    void wroteOvertakableMessage() {
        wroteOvertakable = true;
        safeToStopNanos = router.services.loop().nanos() + EngineLimits.STOPPED_OVERTAKES.toNanos();
    }

    void add(Tunnel tunnel) {
        tunnel.previous = last;
        if (last == null) {
            first = tunnel;
        } else {
            last.next = tunnel;
        }
        last = tunnel;
        count(tunnel, 1);
    }

    void remove(Tunnel tunnel) {
        if (tunnel.previous == null) {
            first = tunnel.next;
        } else {
            tunnel.previous.next = tunnel.next;
        }
        if (tunnel.next == null) {
            last = tunnel.previous;
        } else {
            tunnel.next.previous = tunnel.previous;
        }
        tunnel.previous = null;
        tunnel.next = null;
        count(tunnel, -1);
        if (!(tunnel instanceof SocketTunnel ended && ended.socket.allowsSleep())) {
            target.noteActivity();
        }
        target.workEnded();
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the loop writes.
    private void count(Tunnel tunnel, int change) {
        if (tunnel instanceof HttpTunnel) {
            requests += change;
        } else if (tunnel instanceof SocketTunnel) {
            sockets += change;
        }
    }

    private Stream<SocketTunnel> sockets() {
        return all().stream().filter(SocketTunnel.class::isInstance).map(SocketTunnel.class::cast);
    }

    private List<Tunnel> all() {
        List<Tunnel> all = new ArrayList<>();
        for (Tunnel tunnel = first; tunnel != null; tunnel = tunnel.next) {
            all.add(tunnel);
        }
        return all;
    }
}
