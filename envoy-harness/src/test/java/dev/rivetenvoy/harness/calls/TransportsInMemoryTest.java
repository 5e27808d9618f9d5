package dev.rivetenvoy.harness.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.ActorsOnly;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.devkit.junit.RivetTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same tests, and those that need much time to pass. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class TransportsInMemoryTest extends TransportsTest {
    public interface Vault {
        void sendOpen();

        @ActorsOnly
        void open();

        void retryAll();
    }

    @Override
    void awaitStart(EnvoyClient envoy) {
        host.advance(Duration.ofMillis(500));
        assertThat(envoy.started()).isCompleted();
    }

    @ParameterizedTest
    @EnumSource
    void beingCalledOftenKeepsNoActorAwakeAfterwards(Way way) {
        ActorHandle<Till> till = till(way);
        host.advance(Duration.ofSeconds(12));
        assertThat(host.envoy().actor(till.id())).isEmpty();
        assertThat(till.proxy().add(1)).isOne();
    }

    @ParameterizedTest
    @EnumSource(names = {"HTTP", "SOCKET"})
    void callsToAFrozenHostTakeEffectOnceOnAnother(Way way) {
        ActorHandle<Till> till = till(way);
        try (EnvoyClient second = secondHost(settings -> settings)) {
            probe.onChange = host.link()::stall;
            assertEachTookEffectOnce(addMany(till, 10), till);
            assertThat(second.actor(till.id())).isPresent();
        }
    }

    @Test
    void aHostThatHasLostItsLeaseAnswersNothingFromMemory() {
        ActorHandle<Till> local = till(Way.LOCAL);
        try (EnvoyClient second = secondHost(settings -> settings)) {
            host.link().stall();
            host.advance(Duration.ofSeconds(60));
            assertThat(host.actors().getOrCreate(Till.class, "t").add(4)).isEqualTo(4);
            assertThat(second.actors()).hasSize(1);
            host.link().resume();
            assertThat(local.proxy().total()).isEqualTo(4);
        }
    }

    @Test
    void aSocketDoesNotOutliveItsToken() {
        ActorHandle<Till> till = till(Way.SOCKET);
        String token = till.issueToken(Duration.ofSeconds(5));
        try (ActorClient scoped =
                ActorClient.create(host.config().toBuilder().token(token).build())) {
            Till limited = warm(scoped.directory(Till.class).byId(till.id()), Way.SOCKET)
                    .proxy();
            host.advance(Duration.ofSeconds(6));
            assertFails(() -> limited.add(1), "auth.token_expired");
        }
    }

    @Test
    void noCallLeavesTheSocketsWhileOneReplacesAnother() {
        Till till = till(Way.SOCKET).proxy();
        for (int i = 0; i < 2000; i++) {
            assertThat(till.transport()).isEqualTo("socket");
        }
    }

    @Test
    void aKeyIsKeptForADayAndThenForgotten() {
        ActorHandle<Till> till = till(Way.SOCKET);
        till.withIdempotencyKey("first").proxy().add(1);
        host.advance(Duration.ofHours(23));
        till.withIdempotencyKey("second").proxy().add(1);
        assertThat(till.withIdempotencyKey("first").proxy().add(1)).isOne();
        host.advance(Duration.ofHours(8));
        till.withIdempotencyKey("third").proxy().add(1);
        assertThat(till.withIdempotencyKey("second").proxy().add(1)).isEqualTo(2);
        assertThat(till.withIdempotencyKey("first").proxy().add(1)).isEqualTo(4);
        assertThatThrownBy(() -> till.withIdempotencyKey("é")).hasMessageContaining("printable ASCII");
    }

    @Test
    void aMessageComesFromItsSenderEvenWhenItsDeadLetterIsRetried() {
        List<String> senders = new CopyOnWriteArrayList<>();
        host.register(TypedActor.builder(Vault.class, context -> new Vault() {
                    @Override
                    public void sendOpen() {
                        context.send(Vault.class, "to", Vault::open);
                    }

                    @Override
                    public void open() {
                        senders.add(context.callingActor().orElseThrow().key().get(0));
                        if (senders.size() == 1) {
                            throw new IllegalStateException("The first attempt fails");
                        }
                    }

                    @Override
                    public void retryAll() {
                        context.deadLetters().stream()
                                .toList()
                                .forEach(letter -> context.deadLetters().retry(letter.id()));
                    }
                })
                .retry(RetryPolicy.ofAttempts(1))
                .build());
        host.actors().getOrCreate(Vault.class, "from").sendOpen();
        host.advance(Duration.ofMinutes(1));
        assertThat(senders).containsExactly("from");
        host.actors().get(Vault.class, "to").retryAll();
        host.advance(Duration.ofMinutes(1));
        assertThat(senders).containsExactly("from", "from");
    }

    @Test
    void aHostWithNoSecretRefusesActionsForActors() {
        assertThatThrownBy(() -> EnvoyClient.start(
                        host.config().toBuilder().actor(tillType).build()))
                .hasMessageContaining("RIVET_PEER_SECRET");
    }
}
