package dev.rivetenvoy.harness.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.spi.EngineTransport;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.devkit.internal.engine.ModelEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plain actors: a write's outcome is told truly, a start runs once, turns never overlap, and no alarm is lost. */
final class PlainWorkload implements Workload {
    private static final List<String> KEYS = List.of("a", "b", "c");
    private static final List<String> KINDS =
            List.of("put", "put", "put", "sql", "sql", "sql", "slow", "alarm", "sleep", "crash");
    private static final int PARTS = 3;

    private final class Call implements EngineTransport.ResponseListener {
        final String key;
        final String kind;
        final int number = calls.size();
        String answer;

        Call(String key, String kind) {
            this.key = key;
            this.kind = kind;
            String target = "/gateway/worker/" + kind + "/" + number + "?rvt-method=getOrCreate&rvt-key=" + key;
            engine.send(
                    new EngineTransport.Request("GET", target, Map.of("x-rivet-token", ModelEngine.TOKEN), new byte[0]),
                    this);
        }

        @Override
        public void responded(EngineTransport.Response response) {
            answer = response.status() == 200 ? new String(response.body(), UTF_8) : "UNKNOWN";
        }

        @Override
        public void failed(EngineTransport.Failure failure, Throwable cause) {
            answer = "UNKNOWN";
        }
    }

    private final RandomGenerator random;
    private final Storm storm;
    private final EngineTransport engine;
    private final List<Call> calls = new ArrayList<>();
    private final Map<String, Call> audits = new HashMap<>();
    private final Set<String> starts = new HashSet<>();
    private final Map<String, Integer> rings = new HashMap<>();
    private final Set<String> alarmsOwed = new HashSet<>();

    PlainWorkload(Simulation.Setting setting) {
        random = setting.random();
        storm = setting.storm();
        engine = setting.clients().openEngineTransport();
    }

    @Override
    public void host(EnvoyConfig.Builder settings) {
        settings.actor(ActorType.of("worker", Worker::new).sql(ActorType.SqlMode.REMOTE));
    }

    @Override
    public void call() {
        calls.add(new Call(KEYS.get(random.nextInt(KEYS.size())), KINDS.get(random.nextInt(KINDS.size()))));
    }

    @Override
    public void beginAudit() {
        assertThat(alarmsOwed).as("alarms that never rang").isEmpty();
        KEYS.forEach(key -> audits.put(key, new Call(key, "audit")));
    }

    @Override
    public int finishAudit() {
        audits.values()
                .forEach(audit ->
                        assertThat(audit.answer).as("a read after the faults").startsWith("holds"));
        int acknowledged = 0;
        for (Call call : calls) {
            assertThat(call.answer).as("the answer to request %d", call.number).isNotNull();
            if (call.kind.equals("put") || call.kind.equals("sql")) {
                int parts = Collections.frequency(
                        List.of(audits.get(call.key).answer.split(" ")), Integer.toString(call.number));
                List<Integer> allowed = switch (call.answer) {
                    case "ok" -> List.of(PARTS);
                    case "NEVER_SENT", "REFUSED" -> List.of(0);
                    default -> List.of(0, PARTS);
                };
                assertThat(parts)
                        .as("stored parts of %s %d, which was answered %s", call.kind, call.number, call.answer)
                        .isIn(allowed);
                acknowledged += call.answer.equals("ok") ? 1 : 0;
            }
        }
        return acknowledged;
    }

    private final class Worker implements ActorCallbacks {
        private final ActorContext context;
        private boolean inTurn;

        Worker(ActorContext context) {
            this.context = context;
            if (!starts.add(context.id() + "/" + context.generation())) {
                storm.violated(context + " was started twice");
            }
        }

        @Override
        public Response onRequest(Request request) {
            if (inTurn) {
                storm.violated("Two turns of " + context + " overlap");
            }
            inTurn = true;
            try {
                return Response.text(
                        work(request.segments().get(0), request.segments().get(1)));
            } catch (StorageException failure) {
                return Response.text(failure.outcome().name());
            } finally {
                inTurn = false;
            }
        }

        @Override
        public void onAlarm() {
            alarmsOwed.remove(context.id());
            rings.merge(context.id(), 1, Integer::sum);
        }

        private String work(String kind, String number) {
            switch (kind) {
                case "put" ->
                    context.kv()
                            .putAll(IntStream.range(0, PARTS)
                                    .mapToObj(part -> KvEntry.of(number + "/" + part, number))
                                    .toList());
                case "sql" ->
                    context.sql().runInTransaction(() -> {
                        createTable();
                        for (int part = 0; part < PARTS; part++) {
                            context.sql().execute("INSERT INTO parts VALUES (?)", number);
                            pause(random.nextInt(30));
                        }
                    });
                case "slow" -> {
                    inTurn = false;
                    context.runOutsideTurn(() -> pause(random.nextInt(3000)));
                }
                case "alarm" -> {
                    Integer rangBefore = rings.get(context.id());
                    context.setAlarm(context.now().plusMillis(random.nextInt(25_000)));
                    // A frozen host may hear of its success only after another has rung the alarm.
                    if (Objects.equals(rangBefore, rings.get(context.id()))) {
                        alarmsOwed.add(context.id());
                    }
                }
                case "sleep" -> context.sleep();
                case "crash" -> context.crash(new IllegalStateException("asked to"));
                default -> {
                    createTable();
                    return Stream.concat(
                                    context.kv().scan(KvRange.all()).map(KvEntry::valueString),
                                    context.sql().query(String.class, "SELECT * FROM parts").stream())
                            .collect(Collectors.joining(" ", "holds ", ""));
                }
            }
            return "ok";
        }

        private void createTable() {
            context.sql().execute("CREATE TABLE IF NOT EXISTS parts (number TEXT)");
        }

        private void pause(long millis) {
            CompletableFuture<Boolean> over = new CompletableFuture<>();
            context.afterOutsideTurn(Duration.ofMillis(millis), () -> over.complete(true));
            context.onFinished(() -> over.complete(true));
            context.await(over);
        }
    }
}
