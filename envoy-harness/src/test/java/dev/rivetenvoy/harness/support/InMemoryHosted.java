package dev.rivetenvoy.harness.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.devkit.internal.engine.Computer;
import dev.rivetenvoy.devkit.internal.engine.ModelEngine;
import dev.rivetenvoy.devkit.internal.engine.Weather;
import dev.rivetenvoy.devkit.internal.jdk.Exchange;
import dev.rivetenvoy.devkit.internal.world.Pacer;
import dev.rivetenvoy.devkit.internal.world.World;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** What {@link Hosted} is on a real engine. */
public final class InMemoryHosted implements StorageHost {
    private final World world = new World(0, task -> new Thread(task).start(), ready -> 0);
    private final ModelEngine engine = new ModelEngine(world, new Weather() {}, Duration.ofSeconds(40), 0);
    private final Computer computer = engine.newComputer("host");
    private final Supplier<ActorType.SqlMode> mode;
    private EnvoyClient envoy;
    private volatile ActorContext context;

    /** The mode is asked for at each start of the host. */
    public InMemoryHosted(Supplier<ActorType.SqlMode> mode) {
        this.mode = mode;
        Pacer.start(world);
        envoy = start();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The request only wakes the actor.
    public ActorContext context() {
        if (context == null || context.isStopping()) {
            URI wake = URI.create("http://engine/gateway/plain/request?rvt-method=getOrCreate");
            Exchange.send(
                    computer,
                    HttpRequest.newBuilder(wake)
                            .header("x-rivet-token", ModelEngine.TOKEN)
                            .build(),
                    HttpResponse.BodyHandlers.discarding());
            settle();
        }
        return context;
    }

    @Override
    public void sleep() {
        context().sleep();
        settle();
    }

    @Override
    public void cutLink() {
        computer.execute(() -> computer.cut(true));
    }

    @Override
    public void replaceHost() {
        envoy.shutdownNow();
        envoy.close();
        envoy = start();
    }

    @Override
    public void close() {
        envoy.close();
        world.close();
        assertThat(world.failure()).isEmpty();
    }

    private EnvoyClient start() {
        return EnvoyClient.start(ModelEngine.config(computer)
                .actor(ActorType.of("plain", given -> {
                            context = given;
                            return new ActorCallbacks() {};
                        })
                        .sql(mode.get()))
                .build());
    }

    private void settle() {
        org.junit.jupiter.api.Assertions.assertDoesNotThrow(() -> world.advance(TimeUnit.SECONDS.toNanos(1)));
    }
}
