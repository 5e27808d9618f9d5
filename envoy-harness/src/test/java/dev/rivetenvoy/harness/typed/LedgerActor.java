package dev.rivetenvoy.harness.typed;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.StateMap;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

public final class LedgerActor implements Ledger, ActorHooks {
    private final Context context;
    private final StateList<Line> lines;
    private final StateMap<Integer> index;
    private final State<Long> sum;
    private final State<String> blob;

    public LedgerActor(Context context) {
        this.context = context;
        lines = context.stateList("lines", Line.class);
        index = context.stateMap("index", Integer.class);
        sum = context.state("sum", Long.class, 0L);
        blob = context.state("blob", String.class, "");
    }

    public static void main(String[] args) {
        EnvoyClient.start(EnvoyConfig.fromEnvironment()
                        .actor(TypedActor.of(Ledger.class, LedgerActor::new))
                        .build())
                .stopped()
                .join();
    }

    @Override
    public int add(int count, int blobBytes) {
        Map<String, Integer> entries = new HashMap<>();
        for (int i = 0; i < count; i++) {
            int number = lines.size() + 1;
            lines.add(new Line(number, "line " + number));
            entries.put("k" + number, number);
            sum.update(total -> total + number);
        }
        index.putAll(entries);
        blob.set("x".repeat(blobBytes) + " " + lines.size());
        context.broadcast(Events.class).added(lines.size());
        return lines.size();
    }

    @Override
    public void addAndFail() {
        add(3, 0);
        addIn(Duration.ofDays(1));
        throw new UserError("failed", "It failed", new Line(7, "why"));
    }

    @Override
    public Totals totals() {
        String text = blob.get();
        return new Totals(
                lines.size(),
                index.size(),
                sum.get(),
                text.isEmpty() ? 0 : Integer.parseInt(text.substring(text.indexOf(' ') + 1)));
    }

    @Override
    public Line line(int at) {
        return lines.get(at);
    }

    @Override
    public void addIn(Duration delay) {
        context.schedule(Ledger.class).after(delay, ledger -> ledger.add(1, 0));
    }

    @Override
    public String askOther(String key, int hops) {
        String own = context.key().get(0);
        ActorHandle<Ledger> other = context.actors().directory(Ledger.class).getOrCreate(key);
        return own
                + (hops == 0
                        ? ""
                        : hops % 2 == 0
                                ? other.proxy().askOther(own, hops - 1)
                                : other.async(ledger -> ledger.askOther(own, hops - 1))
                                        .thenApply(String::strip)
                                        .join());
    }

    @Override
    public void hang(boolean stubbornly) {
        add(1, 0);
        for (long end = System.nanoTime() + 8_000_000_000L;
                System.nanoTime() < end && (!Thread.interrupted() || stubbornly); ) {
            LockSupport.parkNanos(10_000_000);
        }
    }

    @Override
    public Response onRequest(Request request) {
        return Response.json(request.method().equals("POST") ? add(1, 0) : lines);
    }

    @Override
    public void onWebSocket(WebSocket socket) {}

    @Override
    public void onMessage(WebSocket socket, WebSocketMessage message) {
        socket.send(message.text() + add(1, 0));
    }

    @Override
    public void onConnect(Connection connection) {
        if (connection.request().query("banned").isPresent()) {
            throw new UserError("banned", "Go away");
        }
    }
}
