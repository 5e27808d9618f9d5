package dev.rivetenvoy.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.protocol.Command;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** One seed: real hosts against the model engine, with faults, and then a calm in which everything must come right. */
final class Simulation {
    private static final int STEPS = 500;
    private static final List<String> KINDS =
            List.of("put", "put", "put", "sql", "sql", "sql", "slow", "alarm", "sleep", "crash");

    private final World.Time time = new World.Time();
    private final SplittableRandom random;
    private final ModelEngine engine;
    private final Set<String> starts = new HashSet<>();
    private final Map<String, Integer> rings = new HashMap<>();
    private final Map<String, Long> alarmsOwed = new HashMap<>();

    Simulation(long seed) {
        random = new SplittableRandom(seed);
        engine = new ModelEngine(time, random);
    }

    /** Returns how many writes were acknowledged. */
    long run() {
        try {
            addHost();
            addHost();
            for (int i = 0; i < STEPS; i++) {
                step();
                audit();
            }
            calm();
        } finally {
            engine.nodes.forEach(node -> node.host.core.loop.post(node.host.core::shutdownNow));
            engine.nodes.forEach(node -> node.host.world.frozen = false);
            pass(2000);
        }
        for (ModelEngine.Node node : engine.nodes) {
            assertThat(node.host.core.ended).isCompleted();
            assertThat(node.host.world.liveThreads() + node.host.world.timers())
                    .as("threads and timers left")
                    .isZero();
        }
        return engine.ops.stream().filter(op -> "ok".equals(op.answer)).count();
    }

    private void step() {
        ModelEngine.Node node =
                engine.nodes.get(engine.nodes.size() - 1 - random.nextInt(Math.min(3, engine.nodes.size())));
        ModelEngine.Actor actor = engine.actors.get(random.nextInt(engine.actors.size()));
        int roll = random.nextInt(1000);
        if (roll < 120) {
            engine.request(actor, KINDS.get(random.nextInt(KINDS.size())));
        } else if (roll < 140) {
            engine.cut(node, random.nextInt(5) == 0);
        } else if (roll < 155) {
            engine.replay(node);
        } else if (roll < 160) {
            engine.stop(actor, Command.StopCause.GOING_AWAY);
        } else if (roll < 164) {
            node.stalled = true;
        } else if (roll < 168) {
            node.host.world.frozen = true;
        } else if (roll < 173) {
            node.unreachable = true;
            engine.cut(node, false);
        } else if (roll < 205) {
            heal(node);
        } else if (roll < 208) {
            node.host.core.loop.post(random.nextInt(3) == 0 ? node.host.core::shutdownNow : node.host.core::shutdown);
            addHost();
        } else if (roll < 220) {
            pass(random.nextInt(9000));
        } else if (roll < 300) {
            time.nanos += random.nextLong(40_000_000);
        } else {
            for (int i = random.nextInt(8); i >= 0; i--) {
                int choice = random.nextInt(4);
                boolean unused = choice == 0
                        ? engine.deliver(node)
                        : choice == 1 ? engine.read(node) : node.host.world.step(random.nextInt(1024));
            }
        }
        engine.tick();
    }

    private void audit() {
        for (ModelEngine.Op op : engine.ops) {
            if (op.answer != null && (op.kind.equals("put") || op.kind.equals("sql"))) {
                int parts = op.kind.equals("put")
                        ? (engine.hasApplied(op) ? 3 : 0)
                        : Collections.frequency(op.actor.store.rows, (long) op.number);
                boolean sound = switch (op.answer) {
                    case "ok" -> parts == 3;
                    case "NEVER_SENT", "REFUSED" -> parts == 0;
                    default -> parts == 0 || parts == 3;
                };
                if (!sound) {
                    engine.violations.add(op.kind + " " + op.number + " was answered " + op.answer + ", and " + parts
                            + " of its 3 parts are stored");
                }
            }
        }
        for (ModelEngine.Node node : engine.nodes) {
            engine.check(!node.host.core.ended.isCompletedExceptionally(), "a host failed");
            engine.check(node.host.core.diagnostics().retainedEvents() < 1000, "events pile up");
        }
        if (!engine.violations.isEmpty()) {
            engine.nodes.forEach(node -> node.host.core.ended.getNow(null));
            throw new AssertionError(engine.violations.toString());
        }
    }

    private void calm() {
        engine.nodes.forEach(this::heal);
        pass(75_000);
        engine.nodes.forEach(node -> node.host
                .core
                .actors
                .describe()
                .forEach(actor -> engine.check(
                        !engine.hasGivenUp(actor.id(), actor.generation()),
                        actor.id() + "/" + actor.generation() + " still runs after the engine gave it up")));
        audit();
        assertThat(engine.ops).as("requests with no answer").noneMatch(op -> op.answer == null);
        assertThat(alarmsOwed).as("alarms that never rang").isEmpty();
        for (ModelEngine.Actor actor : engine.actors) {
            engine.request(actor, "put");
            pass(500);
            assertThat(engine.ops.get(engine.ops.size() - 1).answer)
                    .as("a write after the faults")
                    .isEqualTo("ok");
        }
        engine.nodes.forEach(node -> node.host.core.loop.post(node.host.core::shutdown));
        pass(2000);
        audit();
        assertThat(engine.nodes).as("hosts that did not drain").allMatch(node -> node.host.core.ended.isDone());
    }

    private void heal(ModelEngine.Node node) {
        node.stalled = false;
        node.unreachable = false;
        node.host.world.frozen = false;
    }

    /** Lets everything that is not stalled or frozen run. */
    private void pass(long millis) {
        long end = time.nanos + millis * 1_000_000;
        while (true) {
            for (boolean busy = true; busy; ) {
                engine.tick();
                busy = false;
                for (ModelEngine.Node node : engine.nodes) {
                    busy |= engine.deliver(node);
                    busy |= node.host.world.step(random.nextInt(1024));
                    busy |= engine.read(node);
                }
            }
            if (time.nanos >= end) {
                return;
            }
            long next = engine.nodes.stream()
                    .mapToLong(node -> node.host.world.nextTimer())
                    .min()
                    .orElseThrow();
            time.nanos = Math.max(
                    time.nanos,
                    Math.min(Math.min(end, time.nanos + 500_000_000), Math.min(next, engine.nextDeadline())));
        }
    }

    private void addHost() {
        engine.nodes.add(new ModelEngine.Node(
                new FakeHost(time, EnvoyConfig.builder().actor("t", Worker::new).build(), random.nextLong())));
    }

    private final class Worker implements ActorCallbacks {
        private final ActorContext context;
        private boolean inTurn;

        Worker(ActorContext context) {
            this.context = context;
            engine.check(starts.add(context.id() + "/" + context.generation()), context + " was started twice");
        }

        @Override
        public Response onRequest(Request request) {
            engine.check(!inTurn, "two turns of " + context + " overlap");
            inTurn = true;
            try {
                work(
                        request.segments().get(0),
                        Long.parseLong(request.segments().get(1)));
                return Response.text("ok");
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
            engine.trace(context + " rings");
        }

        private void work(String kind, long number) {
            switch (kind) {
                case "put" -> context.kv().put("op" + number, Long.toString(context.generation()));
                case "sql" ->
                    context.sql().runInTransaction(() -> {
                        for (int i = 0; i < 3; i++) {
                            context.sql().execute("INSERT INTO t VALUES (?)", number);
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
                        alarmsOwed.put(context.id(), number);
                    }
                    engine.trace(context + " has set its alarm");
                }
                case "sleep" -> context.sleep();
                default -> context.crash(new IllegalStateException("asked to"));
            }
        }

        private void pause(long millis) {
            CompletableFuture<Boolean> over = new CompletableFuture<>();
            context.afterOutsideTurn(Duration.ofMillis(millis), () -> over.complete(true));
            context.onFinished(() -> over.complete(true));
            context.await(over);
        }
    }
}
