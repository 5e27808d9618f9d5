package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.support.Engines;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Adding an actor type to a host that is already running. */
class LateRegistrationTest {
    public interface Gate {
        int pass();
    }

    public interface Greeter {
        String greet();
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void theNewTypeAnswersWhileTheSessionAndACallInFlightGoOn(LocalEngine engine) throws Exception {
        CompletableFuture<Boolean> entered = new CompletableFuture<>();
        CompletableFuture<Boolean> open = new CompletableFuture<>();
        AtomicInteger runs = new AtomicInteger();
        Gate gate = () -> {
            entered.complete(true);
            open.join();
            return runs.incrementAndGet();
        };
        EnvoyConfig config = engine.config()
                .pool(Engines.newPool())
                .actor(TypedActor.of(Gate.class, context -> gate))
                .build();
        try (EnvoyClient envoy = EnvoyClient.start(config);
                ActorClient actors = ActorClient.create(config)) {
            envoy.started().get(1, TimeUnit.MINUTES);
            CompletableFuture<Integer> inFlight =
                    CompletableFuture.supplyAsync(actors.getOrCreate(Gate.class, config.pool())::pass);
            try {
                entered.get(1, TimeUnit.MINUTES);
                envoy.register(TypedActor.of(Greeter.class, context -> () -> "hello"));
                assertThat(actors.getOrCreate(Greeter.class, config.pool()).greet())
                        .isEqualTo("hello");
            } finally {
                open.complete(true);
            }
            assertThat(inFlight.get(1, TimeUnit.MINUTES)).isOne();
            assertThat(envoy.diagnostics().connection().sessions()).isOne();
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void aTypeRegisteredWhileTheHostConnectsNeedsNoSecondSession(LocalEngine engine) throws Exception {
        EnvoyConfig config = engine.config().pool(Engines.newPool()).build();
        try (EnvoyClient envoy = EnvoyClient.start(config);
                ActorClient actors = ActorClient.create(config)) {
            envoy.register(TypedActor.of(Greeter.class, context -> () -> "hello"));
            envoy.started().get(1, TimeUnit.MINUTES);
            assertThat(actors.getOrCreate(Greeter.class, config.pool()).greet()).isEqualTo("hello");
            assertThat(envoy.diagnostics().connection().sessions()).isOne();
        }
    }
}
