package dev.rivetenvoy.harness.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.status.HostedActor;
import dev.rivetenvoy.devkit.internal.engine.Computer;
import dev.rivetenvoy.devkit.internal.engine.ModelEngine;
import dev.rivetenvoy.devkit.internal.world.World;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** One seed: real hosts and callers on the in-memory engine, with faults, and then a calm in which all must come right. */
final class Simulation {
    static final long SECOND = 1_000_000_000;
    static final long LONGEST_FAULT = 12 * SECOND;

    private static final Duration LOST_THRESHOLD = Duration.ofSeconds(7);
    private static final long EPOCH_MS = 1_800_000_000_000L;
    private static final long STORM = 30 * SECOND;
    private static final long BURST = 60_000_000;
    private static final int MAX_BURSTS = 3;
    private static final int MAX_CALLS_PER_BURST = 7;

    /** Longer than any call's deadline and any retry's wait. */
    private static final long CALM = 600 * SECOND;

    /** What a run needs to make its workload. */
    record Setting(Computer clients, RandomGenerator random, Storm storm) {}

    /** What a run did, which is the same each time that its seed is run. */
    record Outcome(int acknowledged, int storageMoments, long fingerprint) {}

    private final SplittableRandom random;
    private final World world;
    private final Storm storm;
    private final ModelEngine engine;
    private final Computer clients;
    private final Workload workload;
    private final Fleet fleet;
    private long fingerprint;
    private int acknowledged;

    /** With {@code crashAtMoment} of zero or more, the only fault is a crash at that point among the storage calls. */
    Simulation(long seed, int crashAtMoment, Executor threads, Function<Setting, Workload> workloads) {
        random = new SplittableRandom(seed);
        SplittableRandom order = random.split();
        world = new World(EPOCH_MS, threads, ready -> {
            fingerprint = fingerprint * 31 + ready;
            return order.nextInt(ready);
        });
        storm = new Storm(world, random.split(), crashAtMoment);
        engine = new ModelEngine(world, storm, LOST_THRESHOLD, random.nextLong());
        clients = engine.newComputer("clients");
        workload = workloads.apply(new Setting(clients, random.split(), storm));
        fleet = new Fleet(engine, workload, random.split());
        storm.over(engine, fleet);
    }

    Outcome run() throws InterruptedException {
        try (world) {
            phase(this::planStorm, STORM);
            phase(storm::end, CALM);
            phase(workload::beginAudit, SECOND);
            phase(this::audit, 0);
            phase(() -> fleet.serving.forEach(host -> host.envoy().shutdown()), 60 * SECOND);
            phase(this::checkNothingIsLeft, 0);
        }
        return new Outcome(acknowledged, storm.storageMoments, fingerprint);
    }

    /** Everything happens in events, because what this thread did would race with them. */
    private void phase(Runnable start, long nanos) throws InterruptedException {
        clients.execute(start);
        world.advance(nanos);
        world.failure().ifPresent(failure -> {
            throw new AssertionError(failure.getMessage(), failure);
        });
        if (!storm.violations.isEmpty()) {
            throw new AssertionError(storm.violations);
        }
    }

    /** Calls come in bursts, and most faults fall among them, where there is something to break. */
    private void planStorm() {
        engine.vouchForHealthyLinks(false);
        for (int hosts = 1 + random.nextInt(2); hosts > 0; hosts--) {
            fleet.add();
        }
        int bursts = storm.hasOneCrash() ? MAX_BURSTS : 1 + random.nextInt(MAX_BURSTS);
        for (int burst = 0; burst < bursts; burst++) {
            long start = burst == 0 ? 0 : random.nextLong(STORM - LONGEST_FAULT);
            for (int call = 2 + random.nextInt(MAX_CALLS_PER_BURST - 1); call > 0; call--) {
                clients.schedule(start + random.nextLong(BURST), workload::call);
            }
            for (int fault = random.nextInt(4); fault > 0; fault--) {
                long delay = random.nextLong(random.nextInt(4) == 0 ? LONGEST_FAULT : 2 * BURST);
                clients.schedule(start + delay, () -> storm.strike(clients));
            }
        }
    }

    private void audit() {
        acknowledged = workload.finishAudit();
        for (Fleet.Host host : fleet.all) {
            for (HostedActor actor : host.envoy().actors()) {
                assertThat(engine.isCurrent(actor.id(), actor.generation()))
                        .as("%s still runs after the engine gave it up", actor)
                        .isTrue();
            }
        }
    }

    private void checkNothingIsLeft() {
        engine.closeDatabases();
        for (Fleet.Host host : fleet.all) {
            assertThat(host.envoy().stopped())
                    .as("the stop of %s", host.computer())
                    .isCompleted();
            assertThat(world.leftovers(host.computer().machine()))
                    .as("threads and timers left on %s", host.computer())
                    .isZero();
        }
    }
}
