package dev.rivetenvoy.harness.simulation;

import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.devkit.internal.engine.Computer;
import dev.rivetenvoy.devkit.internal.engine.ModelEngine;
import dev.rivetenvoy.devkit.internal.engine.Weather;
import dev.rivetenvoy.devkit.internal.world.World;
import dev.rivetenvoy.protocol.ToRivet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** The faults of one run. Each run has its own mix, so that some have many of one kind and others hardly any. */
final class Storm implements Weather {
    private static final boolean TRACE = Boolean.getBoolean("trace");
    private static final long MILLISECOND = 1_000_000;
    private static final int MAX_FAULTS = 10;
    private static final int FAULTS_THAT_WEAR_OUT = 4;

    final List<String> violations = new ArrayList<>();

    /** Counts the moments just before and just after each storage call. */
    int storageMoments;

    private final World world;
    private final RandomGenerator random;
    private final int crashAtMoment;
    private final double faultsAtStorage;
    private final double overloads;
    private final double delays;
    private ModelEngine engine;
    private Fleet fleet;
    private int faults;
    private int lesserFaults;
    private boolean raging = true;

    /** With {@code crashAtMoment} of zero or more, that crash is the only fault. */
    Storm(World world, RandomGenerator random, int crashAtMoment) {
        this.world = world;
        this.random = random;
        this.crashAtMoment = crashAtMoment;
        faultsAtStorage = hasOneCrash() ? 0 : pick(0, 0.005, 0.02, 0.08);
        overloads = hasOneCrash() ? 0 : pick(0, 0, 0.05);
        delays = pick(0, 0.1, 0.5);
    }

    void over(ModelEngine engine, Fleet fleet) {
        this.engine = engine;
        this.fleet = fleet;
    }

    boolean hasOneCrash() {
        return crashAtMoment >= 0;
    }

    /** A caller gives up after a few lost attempts or failed starts. */
    boolean mayHaveWornOutACaller() {
        return faults + lesserFaults >= FAULTS_THAT_WEAR_OUT;
    }

    /** Does something to one of the hosts, or to the clients' connections. */
    void strike(Computer clients) {
        if (hasOneCrash()) {
            return;
        }
        switch (random.nextInt(8)) {
            case 0 -> {
                lesserFaults++;
                engine.evict(random);
            }
            case 1 -> engine.repeatCommands(random);
            case 2 -> {
                lesserFaults++;
                trace(clients, "cut");
                clients.cut(true);
            }
            default -> {
                if (!fleet.serving.isEmpty()) {
                    hit(fleet.serving.get(random.nextInt(fleet.serving.size())).computer());
                }
            }
        }
    }

    void end() {
        raging = false;
        engine.vouchForHealthyLinks(true);
    }

    @Override
    public long latencyNanos() {
        return raging && random.nextDouble() < delays ? random.nextLong(8 * MILLISECOND) : 0;
    }

    @Override
    public long replyDelayNanos() {
        return latencyNanos();
    }

    @Override
    public boolean isOverloaded() {
        return raging && random.nextDouble() < overloads;
    }

    @Override
    public boolean acknowledgesEvents() {
        return !raging || random.nextBoolean();
    }

    @Override
    public void beforeStorage(Computer from, ToRivet request) {
        atStorage(from);
    }

    @Override
    public void afterStorage(Computer from, ToRivet request) {
        atStorage(from);
    }

    @Override
    public void violated(String rule) {
        violations.add(rule);
    }

    @Override
    public void trace(Computer host, Object message) {
        if (TRACE) {
            System.out.printf("%.3f ms, %s: %s%n", world.nanos() / 1e6, host, Transcript.of(message));
        }
    }

    private void atStorage(Computer host) {
        if (!raging) {
            return;
        }
        if (storageMoments++ == crashAtMoment) {
            kill(host);
        } else if (random.nextDouble() < faultsAtStorage) {
            hit(host);
        }
    }

    private void hit(Computer host) {
        if (faults++ >= MAX_FAULTS) {
            return;
        }
        switch (random.nextInt(12)) {
            case 0, 1, 2 -> kill(host);
            case 3, 4, 5 -> once(host, "cut", () -> host.cut(true));
            case 6 -> once(host, "cut unnoticed", () -> host.cut(false));
            case 7 -> awhile(host, "stalled", host::stall);
            case 8 -> awhile(host, "frozen", host::freeze);
            case 9 ->
                awhile(host, "unreachable", on -> {
                    host.refuse(on);
                    if (on) {
                        host.cut(true);
                    }
                });
            case 10 -> once(host, "drains", () -> fleet.retire(host, EnvoyClient::shutdown));
            default -> once(host, "stops at once", () -> fleet.retire(host, EnvoyClient::shutdownNow));
        }
    }

    private void kill(Computer host) {
        once(host, "killed", () -> fleet.kill(host));
    }

    private void once(Computer host, String what, Runnable fault) {
        trace(host, what);
        fault.run();
    }

    /** Half of these end in a moment, and the others either side of the lost threshold. */
    private void awhile(Computer host, String what, Consumer<Boolean> fault) {
        once(host, what, () -> fault.accept(true));
        engine.machine()
                .schedule(
                        random.nextLong(random.nextBoolean() ? 200 * MILLISECOND : Simulation.LONGEST_FAULT),
                        () -> once(host, "no longer " + what, () -> fault.accept(false)));
    }

    private double pick(double... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
