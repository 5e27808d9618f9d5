package dev.rivetenvoy.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorFactory;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.internal.link.Disconnect;
import dev.rivetenvoy.client.status.ConnectionState;
import dev.rivetenvoy.client.status.Diagnostics;
import dev.rivetenvoy.client.status.Status;
import dev.rivetenvoy.protocol.Checkpoint;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.CommandWrapper;
import dev.rivetenvoy.protocol.Event;
import dev.rivetenvoy.protocol.EventWrapper;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One host, and an engine that does only what the test says, apart from pings and, if allowed, storage. */
final class Rig extends FakeHost implements AutoCloseable {
    static final long LOST_MS = 40_000;

    final ModelStore store = new ModelStore();
    final List<Status> statuses;

    /** All that the host has sent, but pongs. */
    final List<ToRivet> heard = new ArrayList<>();

    boolean answersStorage = true;
    boolean pings = true;
    long commandIndex;

    private long tunnelIds;

    private Rig(EnvoyConfig.Builder config, List<Status> statuses) {
        super(new World.Time(), config.statusListener(statuses::add).build(), 1);
        this.statuses = statuses;
        settle();
    }

    static Rig dialling(EnvoyConfig.Builder config) {
        return new Rig(config, new ArrayList<>());
    }

    static Rig connected(EnvoyConfig.Builder config) {
        Rig rig = dialling(config);
        rig.accept();
        return rig;
    }

    /** Returns a host that runs generation 0 of actor {@code a}, whose type is {@code t}. */
    static Rig running(ActorFactory factory) {
        return running(EnvoyConfig.builder().actor("t", factory));
    }

    static Rig running(EnvoyConfig.Builder config) {
        Rig rig = connected(config);
        rig.start("a", 0);
        return rig;
    }

    static ActorFactory serving(Handler handler) {
        return context -> new ActorCallbacks() {
            @Override
            public Response onRequest(Request request) throws Exception {
                return handler.handle(context, request);
            }
        };
    }

    interface Handler {
        Response handle(ActorContext context, Request request) throws Exception;
    }

    void accept() {
        onLoop(() -> wire().events.opened());
        deliver(new ToEnvoy.Init(LOST_MS, 30_000, 32 << 20));
    }

    void end(Disconnect ending) {
        onLoop(() -> wire().events.ended(ending));
    }

    void cut() {
        end(Disconnect.failure("connection.lost", "cut"));
    }

    /** Returns how many milliseconds passed before the next attempt. */
    long awaitDial() {
        long start = world.time.nanos;
        for (int known = wires.size(); wires.size() == known; ) {
            assertThat(world.nextTimer()).as("another attempt").isLessThan(Long.MAX_VALUE);
            world.time.nanos = world.nextTimer();
            settle();
        }
        return (world.time.nanos - start) / 1_000_000;
    }

    void reconnect() {
        cut();
        awaitDial();
        store.dropConnection();
        accept();
    }

    void onLoop(Runnable task) {
        world.onLoop(task);
        settle();
    }

    void post(Runnable task) {
        core.loop.post(task);
        settle();
    }

    void deliver(ToEnvoy... messages) {
        onLoop(() -> Arrays.stream(messages).forEach(this::receive));
    }

    CommandWrapper command(String actor, long generation, Command command) {
        return new CommandWrapper(new Checkpoint(actor, generation, ++commandIndex), command);
    }

    static Command startOf(long createTs, Long... hibernating) {
        return new Command.Start("t", "key", createTs, null, List.of(hibernating), null);
    }

    CommandWrapper start(String actor, long generation, Long... hibernating) {
        CommandWrapper start = command(actor, generation, startOf(1, hibernating));
        commands(start);
        return start;
    }

    void stop(String actor, long generation, Command.StopCause cause) {
        commands(command(actor, generation, new Command.Stop(cause)));
    }

    void commands(CommandWrapper... commands) {
        deliver(new ToEnvoy.Commands(List.of(commands)));
    }

    /** Lets time pass, with a ping each three seconds. */
    void pass(long millis) {
        long end = world.time.nanos + millis * 1_000_000;
        while (world.time.nanos < end) {
            long ping = (world.time.nanos / 3_000_000_000L + 1) * 3_000_000_000L;
            world.time.nanos = Math.min(end, Math.min(ping, world.nextTimer()));
            if (pings
                    && world.time.nanos == ping
                    && !wire().abandoned
                    && core.diagnostics().connection().phase() == ConnectionState.Phase.OPEN) {
                deliver(new ToEnvoy.Ping(ping));
            }
            settle();
        }
    }

    void settle() {
        do {
            world.settle();
            for (ToRivet message; !wires.isEmpty() && (message = wire().sent.poll()) != null; ) {
                if (!(message instanceof ToRivet.Pong)) {
                    heard.add(message);
                }
                if (answersStorage) {
                    answer(message);
                }
            }
        } while (world.step(0) || (!wires.isEmpty() && !wire().sent.isEmpty()));
    }

    <T> List<T> heard(Class<T> type) {
        return heard.stream().filter(type::isInstance).map(type::cast).toList();
    }

    List<Event> events(String actor, long generation) {
        return heard(ToRivet.Events.class).stream()
                .flatMap(batch -> batch.events().stream())
                .filter(event -> event.checkpoint().actorId().equals(actor)
                        && event.checkpoint().generation() == generation)
                .map(EventWrapper::event)
                .toList();
    }

    List<Event> events() {
        return events("a", 0);
    }

    /** Returns the last event of actor {@code a}, if it is a Stopped. */
    Event.Stopped stopped() {
        return !events().isEmpty() && events().get(events().size() - 1) instanceof Event.Stopped last ? last : null;
    }

    /** Sends a whole request to generation 0 of actor {@code a}, as engine 3 would. */
    Tunnel get(String path) {
        Tunnel tunnel = request("a", 0L, "GET", path, Map.of());
        tunnel.send(new TunnelDown.RequestChunk(new byte[0], true));
        return tunnel;
    }

    /** With no generation the request is as engine 2 sends it. */
    Tunnel request(String actor, Long generation, String method, String path, Map<String, String> headers) {
        return tunnel().send(new TunnelDown.RequestStart(
                actor, generation, method, "/request" + path, headers, null, generation != null, generation != null));
    }

    Tunnel socket(Long generation) {
        return tunnel().send(new TunnelDown.SocketOpen("a", generation, "/websocket/x", Map.of()));
    }

    Tunnel tunnel() {
        return new Tunnel(++tunnelIds);
    }

    @Override
    public void close() {
        post(core::shutdownNow);
        pass(1500);
        world.close();
        Diagnostics left = core.diagnostics();
        assertThat(core.ended).isDone();
        assertThat(List.of(
                        left.actors(),
                        left.requests(),
                        left.sockets(),
                        left.storageCalls(),
                        left.retainedEvents(),
                        left.rememberedGenerations(),
                        (int) left.inboundBytes(),
                        (int) left.outboundBytes(),
                        world.timers(),
                        world.liveThreads()))
                .as("what is left of %s", left)
                .containsOnly(0);
    }

    private void answer(ToRivet message) {
        if (message instanceof ToRivet.Kv kv) {
            world.onLoop(() -> receive(new ToEnvoy.Kv(kv.requestId(), store.answer(kv.request()))));
        } else if (message instanceof ToRivet.Sqlite sql) {
            world.onLoop(() -> receive(new ToEnvoy.Sqlite(sql.requestId(), store.answer(sql.request()))));
        }
    }

    private void receive(ToEnvoy message) {
        wire().events.inputArrived();
        wire().events.received(message);
    }

    /** The gateway's end of a request or a socket. */
    final class Tunnel {
        final long id;
        int index;

        Tunnel(long id) {
            this.id = id;
        }

        Tunnel send(TunnelDown message) {
            return send(index++, message);
        }

        Tunnel send(int at, TunnelDown message) {
            deliver(new ToEnvoy.Tunnel(id, at & 0xFFFF, message));
            return this;
        }

        List<TunnelUp> answers() {
            return heard(ToRivet.Tunnel.class).stream()
                    .filter(message -> message.tunnelId() == id)
                    .map(ToRivet.Tunnel::message)
                    .toList();
        }

        TunnelUp last() {
            return answers().get(answers().size() - 1);
        }

        TunnelUp.ResponseStart head() {
            return (TunnelUp.ResponseStart) answers().stream()
                    .filter(TunnelUp.ResponseStart.class::isInstance)
                    .findFirst()
                    .orElseThrow();
        }

        String text() {
            return answers().stream()
                    .map(message -> message instanceof TunnelUp.ResponseStart start && start.body() != null
                            ? start.body()
                            : message instanceof TunnelUp.ResponseChunk chunk ? chunk.body() : new byte[0])
                    .map(bytes -> new String(bytes, UTF_8))
                    .collect(joining());
        }

        List<String> messages() {
            return answers().stream()
                    .filter(TunnelUp.SocketMessage.class::isInstance)
                    .map(message -> new String(((TunnelUp.SocketMessage) message).data(), UTF_8))
                    .toList();
        }
    }
}
