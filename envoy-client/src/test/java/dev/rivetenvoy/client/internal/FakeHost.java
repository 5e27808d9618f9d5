package dev.rivetenvoy.client.internal;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.connection.Ending;
import dev.rivetenvoy.client.internal.connection.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The real client on a fake clock, fake threads and fake sockets. */
class FakeHost implements Transport {
    final World world;
    final Core core;
    final List<FakeWire> wires = new ArrayList<>();
    final List<Consumer<Optional<Ending>>> poolCalls = new ArrayList<>();

    FakeHost(World.Time time, EnvoyConfig config, long seed) {
        world = new World(time);
        core = new Core(config, world.scheduler, this, world, new SplittableRandom(seed));
        world.onBug = core::bug;
        core.start();
    }

    FakeWire wire() {
        return wires.get(wires.size() - 1);
    }

    @Override
    public Wire dial(Events events) {
        wires.add(new FakeWire(events));
        return wire();
    }

    @Override
    public Handle createPool(boolean engine2, Consumer<Optional<Ending>> done) {
        poolCalls.add(done);
        return () -> {};
    }
}
