package dev.rivetenvoy.harness.simulation;

import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.internal.engine.Computer;
import dev.rivetenvoy.devkit.internal.engine.ModelEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** The hosts of one run. One that is killed or drained is soon replaced. */
final class Fleet {
    record Host(Computer computer, EnvoyClient envoy) {}

    final List<Host> all = new ArrayList<>();
    final List<Host> serving = new ArrayList<>();

    private final ModelEngine engine;
    private final Workload workload;
    private final RandomGenerator random;

    Fleet(ModelEngine engine, Workload workload, RandomGenerator random) {
        this.engine = engine;
        this.workload = workload;
        this.random = random;
    }

    void add() {
        Computer computer = engine.newComputer("host " + all.size());
        EnvoyConfig.Builder settings = ModelEngine.config(computer);
        workload.host(settings);
        Host host = new Host(computer, EnvoyClient.start(settings.build()));
        all.add(host);
        serving.add(host);
    }

    /** The engine hears nothing more from the host. It is shut down only so that its threads end. */
    void kill(Computer computer) {
        computer.unplug();
        computer.freeze(false);
        retire(computer, EnvoyClient::shutdownNow);
    }

    void retire(Computer computer, Consumer<EnvoyClient> how) {
        for (Host host : all) {
            if (host.computer.equals(computer)) {
                how.accept(host.envoy);
                if (serving.remove(host)) {
                    engine.machine().schedule(random.nextLong(Simulation.SECOND), this::add);
                }
            }
        }
    }
}
