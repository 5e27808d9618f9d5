package dev.rivetenvoy.client.internal;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.link.Disconnect;
import dev.rivetenvoy.client.internal.link.LinkTransport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The real client on a fake clock, fake threads and fake sockets. */
class FakeHost implements LinkTransport {
    final World world;
    final HostCore core;
    final List<FakeWire> wires = new ArrayList<>();
    final List<Consumer<Optional<Disconnect>>> poolCalls = new ArrayList<>();

    FakeHost(World.Time time, EnvoyConfig config, long seed) {
        world = new World(time);
        core = new HostCore(config, world.driver, this, world, new SplittableRandom(seed));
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
    public Handle createPool(boolean engine2, Consumer<Optional<Disconnect>> done) {
        poolCalls.add(done);
        return () -> {};
    }
}
