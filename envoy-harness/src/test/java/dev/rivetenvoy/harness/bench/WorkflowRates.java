package dev.rivetenvoy.harness.bench;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Gateway;
import dev.rivetenvoy.workflows.Flow;
import dev.rivetenvoy.workflows.Workflow;
import dev.rivetenvoy.workflows.Workflows;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Five-step runs in one actor, whose callers each start a run with a new id and wait for its result. */
public final class WorkflowRates {
    private static final int STEPS = 5;
    private static final int ROUNDS = 3;

    public interface Runner {
        int run(String id);
    }

    /** The host, in a process of its own. */
    public static final class Host {
        private Host() {}

        public static void main(String[] args) {
            ActorType type = TypedActor.of(Runner.class, context -> {
                Workflow<Integer, Integer> five =
                        Workflows.of(context).define("five", Integer.class, Integer.class, Host::count);
                return id -> five.start(id, 0).await();
            });
            try (EnvoyClient envoy =
                    EnvoyClient.start(EnvoyConfig.fromEnvironment().actor(type).build())) {
                envoy.stopped().join();
            }
        }

        private static int count(Flow flow, int start) {
            int sum = start;
            for (int i = 0; i < STEPS; i++) {
                sum += flow.step("step " + i, Integer.class, step -> 1);
            }
            return sum;
        }
    }

    private WorkflowRates() {}

    /** Takes the length of a round in milliseconds. */
    @SuppressWarnings("try") // The host only has to run.
    public static void main(String[] args) throws Exception {
        long roundMs = args.length == 0 ? 5000 : Long.parseLong(args[0]);
        LocalEngine engine = Engines.v3();
        String pool = Engines.newPool();
        try (ChildHost host = ChildHost.start(Host.class, engine, pool);
                ActorClient client =
                        ActorClient.create(engine.config().pool(pool).build())) {
            new Gateway(engine).awaitHosts(pool, 1);
            rate(client.getOrCreate(Runner.class, "warm-up"), 32, ROUNDS * roundMs);
            System.out.println("| At a time | Runs a second | Host CPU for each, in us |\n| --: | --: | --: |");
            for (int callers : new int[] {32, 1}) {
                Runner runner = client.getOrCreate(Runner.class, "by-" + callers);
                double[] rates = new double[ROUNDS];
                Duration before = cpuOf(host);
                for (int round = 0; round < ROUNDS; round++) {
                    rates[round] = rate(runner, callers, roundMs);
                }
                double runs = Arrays.stream(rates).sum() * roundMs / 1000;
                double cpuUs = cpuOf(host).minus(before).toNanos() / 1000.0 / runs;
                Arrays.sort(rates);
                System.out.printf("| %d | %,.0f | %,.0f |%n", callers, rates[ROUNDS / 2], cpuUs);
            }
        }
        System.exit(0);
    }

    private static Duration cpuOf(ChildHost host) {
        return ProcessHandle.of(host.pid())
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow();
    }

    private static double rate(Runner runner, int callers, long ms) throws Exception {
        long start = System.nanoTime();
        Callable<Long> caller = () -> {
            long runs = 0;
            for (; System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(ms); runs++) {
                if (runner.run(UUID.randomUUID().toString()) != STEPS) {
                    throw new IllegalStateException("A run gave a wrong result");
                }
            }
            return runs;
        };
        ExecutorService threads = Executors.newFixedThreadPool(callers);
        try {
            long runs = 0;
            for (Future<Long> each : threads.invokeAll(Collections.nCopies(callers, caller))) {
                runs += each.get();
            }
            return runs * 1e9 / (System.nanoTime() - start);
        } finally {
            threads.shutdown();
        }
    }
}
