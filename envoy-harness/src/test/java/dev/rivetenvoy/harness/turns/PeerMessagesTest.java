package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.harness.probe.Account;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Node;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Messages to an actor that the official SDK hosts, which gets each as an ordinary call, at least once. */
class PeerMessagesTest {
    public interface Payer {
        void pay();
    }

    @Test
    void theyArriveInOrderPastOneThatIsRefused() throws Exception {
        String pool = Engines.newPool();
        Process peer = Node.peer(Engines.v3(), pool);
        EnvoyConfig config = Engines.v3()
                .config()
                .pool(pool)
                .actor(TypedActor.of(Payer.class, context -> () -> {
                    context.send(Account.class, pool, account -> account.deposit("first", 1));
                    context.send(Account.class, pool, account -> account.depositThenRefuse("refused", 1));
                    context.send(Account.class, pool, account -> account.deposit("last", 1));
                }))
                .build();
        try (EnvoyClient envoy = EnvoyClient.start(config);
                ActorClient actors = ActorClient.create(config)) {
            envoy.started().join();
            actors.getOrCreate(Payer.class, pool).pay();
            Account account = actors.getOrCreate(Account.class, pool);
            // That SDK keeps what an action did before it threw.
            assertThat(await().atMost(Duration.ofMinutes(1))
                            .until(() -> account.audit().refs(), refs -> refs.contains("last")))
                    .containsSubsequence("first", "refused", "last");
        } finally {
            peer.destroyForcibly();
        }
    }
}
