package dev.rivetenvoy.harness.simulation;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Runs simulations by name and seed, for {@link SimulationTest} and for {@code tools/simulate}. */
public final class Seeds implements AutoCloseable {
    static final int NO_CRASH_PLANNED = -1;

    private final TypedWorkload.Types types = new TypedWorkload.Types();
    private final FlowWorkload.Type flowType = new FlowWorkload.Type();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "simulation");
        thread.setDaemon(true);
        return thread;
    });

    /** Takes a workload, how many seeds, the first seed, and perhaps the moment of a crash. */
    public static void main(String[] arguments) {
        long began = System.nanoTime();
        long count = Long.parseLong(arguments[1]);
        long first = arguments.length > 2 ? Long.parseLong(arguments[2]) : 0;
        try (Seeds seeds = new Seeds()) {
            long acknowledged = arguments.length > 3
                    ? seeds.run(arguments[0], first, Integer.parseInt(arguments[3]))
                            .acknowledged()
                    : seeds.runMany(arguments[0], first, count);
            System.out.printf(
                    "%,d runs kept every promise, with %,d acknowledged writes, in %d s%n",
                    count, acknowledged, TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began));
        }
    }

    /** Returns how many writes were acknowledged. */
    long runMany(String workload, long first, long count) {
        return LongStream.range(first, first + count)
                .map(seed -> run(workload, seed, NO_CRASH_PLANNED).acknowledged())
                .sum();
    }

    Simulation.Outcome run(String workload, long seed, int crashAtMoment) {
        try {
            return new Simulation(seed, crashAtMoment, threads, setting -> make(workload, setting)).run();
        } catch (AssertionError | RuntimeException | InterruptedException failure) {
            String command = "simulate " + workload + " 1 " + seed + (crashAtMoment < 0 ? "" : " " + crashAtMoment);
            throw new AssertionError("Repeat with \"" + command + "\": " + failure.getMessage(), failure);
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    private Workload make(String workload, Simulation.Setting setting) {
        if (workload.equals("plain")) {
            return new PlainWorkload(setting);
        }
        if (workload.equals("flows")) {
            return new FlowWorkload(setting, flowType);
        }
        TypedWorkload.Mix mix = TypedWorkload.Mix.draw(setting.random());
        TypedWorkload.Storage storage = switch (workload) {
            case "typed" -> mix.storage();
            case "kv" -> TypedWorkload.Storage.KV_ONLY;
            case "local-sql" -> TypedWorkload.Storage.LOCAL_SQL;
            case "remote-sql" -> TypedWorkload.Storage.REMOTE_SQL;
            default -> throw new IllegalArgumentException("There is no workload named " + workload);
        };
        return new TypedWorkload(
                setting,
                types,
                setting.storm().hasOneCrash()
                        ? new TypedWorkload.Mix(storage, 2, Entry.Size.WIDE)
                        : new TypedWorkload.Mix(storage, mix.actors(), mix.largest()));
    }
}
