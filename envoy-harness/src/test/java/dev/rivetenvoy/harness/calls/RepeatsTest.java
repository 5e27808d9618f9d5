package dev.rivetenvoy.harness.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.Relay;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.calls.TransportsTest.Way;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls whose answer is lost on a real engine, because the link between the caller and the engine breaks. */
@RivetTest
class RepeatsTest {
    private final TillActor.Probe probe = new TillActor.Probe();
    private TestHost host;
    private Relay link;
    private ActorClient client;
    private ActorHandle<Till> till;
    private Till direct;

    @BeforeEach
    void start(TestHost given) {
        host = given.configure(settings -> settings.peerSecret(TransportsTest.SECRET));
        direct = host.register(Till.class, context -> new TillActor(context, probe))
                .getOrCreate("t")
                .proxy();
        direct.total();
        link = new Relay(host.engine().port());
        client = ActorClient.create(
                host.config().toBuilder().endpoint(link.endpoint()).build());
        till = client.directory(Till.class).get("t");
        AtomicBoolean first = new AtomicBoolean(true);
        probe.onChange = () -> {
            if (first.getAndSet(false)) {
                link.stall();
            }
        };
    }

    @AfterEach
    void stop() {
        probe.goOn.complete(null);
        client.close();
        link.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theNextHostGivesTheSavedAnswer(boolean onSocket) {
        if (onSocket) {
            TransportsTest.warm(till, Way.SOCKET);
        }
        CompletableFuture<Long> sum = till.async(each -> each.add(5));
        until(() -> direct.total() == 5);
        direct.add(1);
        host.crash();
        loseTheAnswer();
        assertThat(sum.join()).isEqualTo(5);
        assertThat(direct.total()).isEqualTo(6);
    }

    @Test
    @RivetTest(engine = LocalEngine.VERSION_2)
    void onEngine2TheNextStartGivesIt() {
        TransportsTest.warm(till, Way.SOCKET);
        CompletableFuture<Long> sum = till.async(each -> each.add(5));
        until(() -> direct.total() == 5);
        host.sleep(host.actors().directory(Till.class).get("t").id());
        loseTheAnswer();
        assertThat(sum.join()).isEqualTo(5);
        assertThat(direct.total()).isEqualTo(5);
    }

    @Test
    void anEventIsNotSentTwice() {
        CompletableFuture<Void> done = till.runAsync(Till::announce);
        until(() -> probe.count("announce") == 1);
        loseTheAnswer();
        done.join();
        assertThat(probe.count("announce")).isOne();
    }

    @Test
    void aRepeatWaitsForAnActionThatHasGivenUpItsTurn() {
        CompletableFuture<Long> sum = till.async(each -> each.addThenWait(5));
        until(() -> probe.count("waiting") == 1);
        loseTheAnswer();
        until(() -> probe.count("connect /action/addThenWait") == 2);
        probe.goOn.complete(null);
        assertThat(sum.join()).isEqualTo(5);
        assertThat(probe.count("add")).isOne();
    }

    @Test
    void anActionThatACrashCutInTwoIsNotRunAgain() {
        CompletableFuture<Long> sum = till.async(each -> each.addThenWait(5));
        until(() -> probe.count("waiting") == 1);
        host.crash();
        loseTheAnswer();
        assertThatThrownBy(sum::join).cause().isInstanceOfSatisfying(ActorCallException.class, failure -> {
            assertThat(failure.code()).isEqualTo("actor.call_interrupted");
            assertThat(failure.outcomeUnknown()).isTrue();
        });
        assertThat(direct.total()).isEqualTo(5);
    }

    @Test
    void theHeaderAndTheJavaKeyAreOne() {
        probe.onChange = () -> {};
        assertThat(post("order 1", "add", "[5.0]").body()).isEqualTo("{\"output\":5}");
        assertThat(till.withIdempotencyKey("order 1").proxy().add(5)).isEqualTo(5);
        assertThat(post("order 1", "add", "[5]").body()).isEqualTo("{\"output\":5}");
        HttpResponse<String> reused = post("order 1", "add", "[6]");
        assertThat(reused.statusCode()).isEqualTo(422);
        assertThat(reused.body()).contains("idempotency_key_reused");
        assertThat(post("k".repeat(256), "add", "[6]").body()).contains("1 to 255");
        assertThat(post("open", "vault", "[]").statusCode()).isEqualTo(403);
        assertThat(direct.total()).isEqualTo(5);
    }

    @Test
    void aSocketDoesNotOutliveAScopedToken() {
        String token = till.issueToken(Duration.ofSeconds(5));
        try (ActorClient scoped =
                ActorClient.create(host.config().toBuilder().token(token).build())) {
            Till limited = TransportsTest.warm(scoped.directory(Till.class).byId(till.id()), Way.SOCKET)
                    .proxy();
            // The engine itself goes on taking the token for a while, so only the way shows that it has expired.
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> limited.transport().equals("http"));
        }
    }

    private HttpResponse<String> post(String key, String action, String arguments) {
        String id = till.id();
        return host.send(host.request(id, "/")
                .uri(URI.create(host.config().endpoint() + "/gateway/" + id + "/action/" + action))
                .header("Idempotency-Key", key)
                .POST(HttpRequest.BodyPublishers.ofString("{\"args\":" + arguments + "}")));
    }

    private void loseTheAnswer() {
        link.cut();
        link.resume();
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(1)).until(condition);
    }
}
