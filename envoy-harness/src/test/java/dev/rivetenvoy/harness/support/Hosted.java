package dev.rivetenvoy.harness.support;

import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.Relay;
import dev.rivetenvoy.harness.probe.Probe;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A host in this JVM, behind a relay, in a pool of its own, with one actor whose context the test can use. */
public final class Hosted implements StorageHost {
    public final LocalEngine engine;
    public final String pool = Engines.newPool();
    public final Relay link;
    public final RemoteActor actor;
    public EnvoyClient envoy;

    private final EnvoyConfig config;
    private volatile ActorContext context;

    public Hosted(LocalEngine engine, ActorType.SqlMode mode) {
        this(engine, () -> mode, settings -> settings);
    }

    /** The mode is asked for at each start of the host. */
    public Hosted(LocalEngine engine, Supplier<ActorType.SqlMode> mode, UnaryOperator<EnvoyConfig.Builder> settings) {
        this.engine = engine;
        this.mode = mode;
        link = new Relay(engine.port());
        config = settings.apply(engine.config().endpoint(link.endpoint()).pool(pool))
                .build();
        envoy = start();
        actor = new Gateway(engine).create(pool, "probe");
    }

    private final Supplier<ActorType.SqlMode> mode;

    /** Creates an actor of a type that the settings added. */
    public RemoteActor create(String name) {
        return new Gateway(engine).create(pool, name);
    }

    @Override
    public ActorContext context() {
        if (context == null || context.isStopping()) {
            await().atMost(Gateway.TIMEOUT)
                    .pollDelay(Duration.ZERO)
                    .until(() -> actor.get("/ping").statusCode() == 200 && !context.isStopping());
        }
        return context;
    }

    @Override
    public void sleep() {
        ActorContext running = context();
        CompletableFuture<Boolean> finished = new CompletableFuture<>();
        running.onFinished(() -> finished.complete(true));
        running.sleep();
        finished.orTimeout(1, TimeUnit.MINUTES).join();
    }

    @Override
    public void cutLink() {
        link.cut();
    }

    @Override
    public void replaceHost() {
        EnvoyClient old = envoy;
        envoy = start();
        old.shutdownNow();
        old.close();
    }

    @Override
    public void close() {
        envoy.close();
        link.close();
    }

    private EnvoyClient start() {
        EnvoyClient started = EnvoyClient.start(config.toBuilder()
                .actor(ActorType.of("probe", given -> {
                            context = given;
                            return new Probe(given);
                        })
                        .sql(mode.get()))
                .build());
        started.started().orTimeout(1, TimeUnit.MINUTES).join();
        return started;
    }
}
