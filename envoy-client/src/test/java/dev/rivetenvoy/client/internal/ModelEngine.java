package dev.rivetenvoy.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.client.internal.link.Disconnect;
import dev.rivetenvoy.protocol.Checkpoint;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.CommandWrapper;
import dev.rivetenvoy.protocol.Event;
import dev.rivetenvoy.protocol.EventWrapper;
import dev.rivetenvoy.protocol.KvRequest;
import dev.rivetenvoy.protocol.KvResponse;
import dev.rivetenvoy.protocol.SqliteKind;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** An engine for the simulation. It places actors, keeps their data, and checks what hosts do against the promises. */
final class ModelEngine {
    static final long LOST_NANOS = 7_000_000_000L;
    private static final boolean TRACE = Boolean.getBoolean("trace");
    private static final long PING_NANOS = 3_000_000_000L;

    /** A host, as the engine knows it. */
    static final class Node {
        final FakeHost host;
        final Deque<ToEnvoy> down = new ArrayDeque<>();
        final List<CommandWrapper> unacknowledged = new ArrayList<>();
        final List<CommandWrapper> ofThisSession = new ArrayList<>();
        FakeWire wire;
        boolean open;
        boolean stopping;
        boolean stalled;
        boolean unreachable;
        long lastPingNanos;
        long nextPingNanos;

        Node(FakeHost host) {
            this.host = host;
        }
    }

    static final class Actor {
        final String id;
        final ModelStore store = new ModelStore();
        final Deque<Op> waiting = new ArrayDeque<>();
        Node node;
        long generation = -1;
        long commands;
        boolean toldToStop;
        boolean reported;
        boolean due;
        Long alarmMs;

        Actor(String id) {
            this.id = id;
        }
    }

    /** A client's request. */
    static final class Op {
        final int number;
        final Actor actor;
        final String kind;
        Node node;
        long generation;
        String answer;

        Op(int number, Actor actor, String kind) {
            this.number = number;
            this.actor = actor;
            this.kind = kind;
        }
    }

    final List<Node> nodes = new ArrayList<>();
    final List<Actor> actors = List.of(new Actor("a"), new Actor("b"), new Actor("c"));
    final List<Op> ops = new ArrayList<>();
    final List<String> violations = new ArrayList<>();

    private final World.Time time;
    private final SplittableRandom random;
    private final Set<String> applied = new HashSet<>();
    private final Set<String> lost = new HashSet<>();

    ModelEngine(World.Time time, SplittableRandom random) {
        this.time = time;
        this.random = random;
    }

    void request(Actor actor, String kind) {
        ops.add(new Op(ops.size(), actor, kind));
        actor.waiting.add(ops.get(ops.size() - 1));
    }

    void stop(Actor actor, Command.StopCause cause) {
        if (actor.node != null && !actor.toldToStop) {
            actor.toldToStop = true;
            command(actor, new Command.Stop(cause));
        }
    }

    /** Sends a command of this session again, whether or not it was acknowledged. */
    void replay(Node node) {
        if (node.open && !node.ofThisSession.isEmpty()) {
            node.down.add(
                    new ToEnvoy.Commands(List.of(node.ofThisSession.get(random.nextInt(node.ofThisSession.size())))));
        }
    }

    /** Ends the session. Unless {@code silently}, the host hears of it. */
    void cut(Node node, boolean silently) {
        FakeWire wire = node.wire;
        node.wire = null;
        node.open = false;
        node.down.clear();
        node.ofThisSession.clear();
        actors.stream().filter(actor -> node.equals(actor.node)).forEach(actor -> actor.store.dropConnection());
        ops.stream().filter(op -> node.equals(op.node) && op.answer == null).forEach(op -> op.answer = "lost");
        if (wire != null) {
            wire.closing = true;
            if (!silently) {
                node.host.world.driver.execute(() -> wire.events.ended(Disconnect.failure("connection.lost", "cut")));
            }
        }
    }

    /** Does what the engine does by itself: accepts sockets, pings, finds hosts lost, rings alarms and places actors. */
    void tick() {
        for (Node node : nodes) {
            if (node.wire != null && node.wire.abandoned && (node.wire.sent.isEmpty() || !node.wire.closing)) {
                cut(node, true);
            }
            if (time.nanos - node.lastPingNanos >= LOST_NANOS
                    && actors.stream().anyMatch(actor -> node.equals(actor.node))) {
                cut(node, true);
                node.unacknowledged.clear();
                actors.stream().filter(actor -> node.equals(actor.node)).forEach(actor -> {
                    trace(actor.id + " is lost");
                    lost.add(actor.id + "/" + actor.generation);
                    actor.node = null;
                });
            }
            accept(node);
            if (node.open && time.nanos >= node.nextPingNanos) {
                node.nextPingNanos = time.nanos + PING_NANOS;
                node.down.add(new ToEnvoy.Ping(time.nanos));
            }
        }
        actors.forEach(this::serve);
    }

    /** Moves one message to the host. */
    boolean deliver(Node node) {
        if (node.stalled || node.host.world.frozen || node.down.isEmpty()) {
            return false;
        }
        ToEnvoy message = node.down.remove();
        if (message instanceof ToEnvoy.Ping || message instanceof ToEnvoy.Init) {
            node.lastPingNanos = time.nanos;
        }
        FakeWire wire = node.wire;
        node.host.world.onLoop(() -> {
            wire.events.inputArrived();
            wire.events.received(message);
        });
        return true;
    }

    /** Moves one message to the engine. */
    boolean read(Node node) {
        if (node.stalled || node.wire == null || node.wire.sent.isEmpty()) {
            return false;
        }
        ToRivet message = node.wire.sent.remove();
        if (message instanceof ToRivet.Metadata && !node.open) {
            node.open = true;
            node.stopping = false;
            node.down.add(new ToEnvoy.Init(LOST_NANOS / 1_000_000, 30_000, 1 << 20));
            node.down.add(new ToEnvoy.Commands(List.copyOf(node.unacknowledged)));
        } else if (message instanceof ToRivet.Stopping) {
            node.stopping = true;
        } else if (message instanceof ToRivet.AckCommands acks) {
            acks.checkpoints()
                    .forEach(ack -> node.unacknowledged.removeIf(
                            command -> command.checkpoint().actorId().equals(ack.actorId())
                                    && command.checkpoint().generation() == ack.generation()
                                    && command.checkpoint().index() <= ack.index()));
        } else if (message instanceof ToRivet.Events batch) {
            batch.events().forEach(event -> event(node, event));
            if (random.nextBoolean()) {
                node.down.add(new ToEnvoy.AckEvents(
                        batch.events().stream().map(EventWrapper::checkpoint).toList()));
            }
        } else if (message instanceof ToRivet.Kv kv) {
            answer(node, new ToEnvoy.Kv(kv.requestId(), kv(node, kv)));
        } else if (message instanceof ToRivet.Sqlite sql) {
            SqliteRequest.Execute execute = (SqliteRequest.Execute) sql.request();
            Actor actor = actor(execute.actorId());
            answer(
                    node,
                    new ToEnvoy.Sqlite(
                            sql.requestId(),
                            node.equals(actor.node) && actor.generation == execute.generation()
                                    ? actor.store.answer(execute)
                                    : new SqliteResponse.Failure(
                                            SqliteKind.EXECUTE, "depot", "head_fence_mismatch", "ownership changed")));
        } else if (message instanceof ToRivet.Tunnel tunnel
                && tunnel.message() instanceof TunnelUp.ResponseStart response) {
            Op op = ops.get((int) tunnel.tunnelId());
            check(op.answer == null || op.answer.equals("lost"), "request " + op.number + " was answered twice");
            op.answer = response.status() == 200
                    ? new String(response.body(), UTF_8)
                    : response.status() == 503 ? "NEVER_SENT" : "UNKNOWN";
        }
        return true;
    }

    /** {@code -Dtrace} prints what happens. */
    void trace(Object what) {
        if (TRACE) {
            System.out.println(time.nanos / 1_000_000 + " ms: " + what);
        }
    }

    void check(boolean holds, String violation) {
        if (!holds) {
            violations.add(violation);
        }
    }

    boolean hasGivenUp(String actorId, long generation) {
        return lost.contains(actorId + "/" + generation);
    }

    boolean hasApplied(Op op) {
        return applied.contains("op" + op.number);
    }

    long nextDeadline() {
        return nodes.stream()
                .filter(node -> node.open)
                .mapToLong(node -> node.nextPingNanos)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    private void accept(Node node) {
        FakeWire dialled = node.host.wires.isEmpty() ? null : node.host.wire();
        if (dialled == null
                || dialled.equals(node.wire)
                || dialled.abandoned
                || dialled.closing
                || node.host.world.frozen
                || node.stalled) {
            return;
        }
        cut(node, true);
        node.wire = dialled;
        if (node.unreachable) {
            cut(node, false);
            return;
        }
        dialled.onSend = this::checkAtSend;
        node.host.world.onLoop(dialled.events::opened);
    }

    /** KV names no generation, so the host alone keeps an old one from writing. The actors put theirs into each value. */
    private void checkAtSend(ToRivet message) {
        if (message instanceof ToRivet.Kv kv
                && kv.request() instanceof KvRequest.Put put
                && put.keys().get(0)[0] == 4) {
            String writer = kv.actorId() + "/" + new String(put.values().get(0), UTF_8);
            check(!lost.contains(writer), writer + " acted after the engine had given it up");
        }
    }

    private KvResponse kv(Node node, ToRivet.Kv kv) {
        Actor actor = actor(kv.actorId());
        if (!node.equals(actor.node)) {
            return new KvResponse.Failure("actor is not running on this envoy");
        }
        if (random.nextInt(20) == 0) {
            return new KvResponse.Failure("depot.overloaded: retry_after_ms=20");
        }
        if (kv.request() instanceof KvRequest.Put put && put.keys().get(0)[0] == 4) {
            String key = new String(put.keys().get(0), UTF_8).substring(1);
            check(applied.add(key), key + " was applied twice");
            check(
                    new String(put.values().get(0), UTF_8).equals(Long.toString(actor.generation)),
                    key + " was written by an old generation");
        }
        return actor.store.answer(kv.request());
    }

    /** Replies may overtake each other. */
    private void answer(Node node, ToEnvoy reply) {
        ToEnvoy last = node.down.peekLast();
        boolean overtakes = (last instanceof ToEnvoy.Kv || last instanceof ToEnvoy.Sqlite) && random.nextBoolean();
        if (overtakes) {
            node.down.removeLast();
        }
        node.down.add(reply);
        if (overtakes) {
            node.down.add(last);
        }
    }

    private void event(Node node, EventWrapper wrapper) {
        Actor actor = actor(wrapper.checkpoint().actorId());
        if (!node.equals(actor.node) || actor.generation != wrapper.checkpoint().generation()) {
            return;
        }
        Event event = wrapper.event();
        trace(wrapper);
        actor.due &= actor.reported;
        actor.reported = true;
        check(!(event instanceof Event.StopIntent), actor.id + " asked to be destroyed");
        if (event instanceof Event.SleepIntent) {
            stop(actor, Command.StopCause.SLEEP_INTENT);
        } else if (event instanceof Event.SetAlarm alarm) {
            actor.alarmMs = alarm.alarmTs();
        } else if (event instanceof Event.Stopped stopped) {
            check(
                    !stopped.ok() || actor.toldToStop,
                    actor.id + " stopped cleanly unasked, which destroys it on engine 2");
            ops.stream()
                    .filter(op -> op.actor.equals(actor) && op.node != null && op.answer == null)
                    .forEach(op -> op.answer = "lost");
            actor.node = null;
            actor.store.dropConnection();
        }
    }

    private void serve(Actor actor) {
        if (actor.alarmMs != null && actor.alarmMs <= World.EPOCH_MS + time.nanos / 1_000_000) {
            // As on engine 3, an alarm is discarded if the actor seems to be running. Unlike there, it is kept until
            // the
            // host has said anything of this start: no host can guard a start that it never heard of.
            actor.due |= actor.node == null || actor.toldToStop || !actor.node.open || !actor.reported;
            trace(actor.id + "'s alarm falls due, and wakes it: " + actor.due);
            actor.alarmMs = null;
        }
        List<Node> candidates = nodes.stream()
                .filter(node -> node.open && !node.stopping && time.nanos - node.lastPingNanos <= PING_NANOS)
                .toList();
        if (actor.node == null && (actor.due || !actor.waiting.isEmpty()) && !candidates.isEmpty()) {
            actor.node = candidates.get(random.nextInt(candidates.size()));
            actor.generation++;
            actor.toldToStop = false;
            actor.reported = false;
            command(actor, Rig.startOf(1));
        }
        while (actor.node != null && actor.node.open && !actor.toldToStop && !actor.waiting.isEmpty()) {
            Op op = actor.waiting.remove();
            op.node = actor.node;
            op.generation = actor.generation;
            actor.node.down.add(new ToEnvoy.Tunnel(
                    op.number,
                    0,
                    new TunnelDown.RequestStart(
                            actor.id,
                            actor.generation,
                            "GET",
                            "/" + op.kind + "/" + op.number,
                            Map.of(),
                            null,
                            false,
                            true)));
        }
    }

    private void command(Actor actor, Command command) {
        CommandWrapper wrapper =
                new CommandWrapper(new Checkpoint(actor.id, actor.generation, ++actor.commands), command);
        trace(wrapper);
        actor.node.unacknowledged.add(wrapper);
        if (actor.node.open) {
            actor.node.ofThisSession.add(wrapper);
            actor.node.down.add(new ToEnvoy.Commands(List.of(wrapper)));
        }
    }

    private Actor actor(String id) {
        return actors.get(id.charAt(0) - 'a');
    }
}
