package dev.rivetenvoy.harness.typed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.harness.support.RealEngineOnly;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.reflect.Proxy;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a client has seen is durable. */
@RivetTest
class DurabilityTest {
    private static void assertWhole(Ledger.Totals totals) {
        assertThat(totals)
                .isEqualTo(new Ledger.Totals(
                        totals.lines(), totals.lines(), totals.lines() * (totals.lines() + 1L) / 2, totals.lines()));
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    @RealEngineOnly("hosts in other processes")
    void aHostKilledAgainAndAgainLosesNoAnswerAndNoEventAndSavesNoHalfTurn(TestHost test) throws Exception {
        Map<String, String> environment =
                ChildHost.environment(test.engine(), test.config().pool());
        environment.put("RIVET_NAMESPACE", test.config().namespace());
        ActorHandle<Ledger> ledger = test.actors().directory(Ledger.class).getOrCreate("kills");
        AtomicInteger seen = new AtomicInteger();
        Random random = new Random(3);
        for (int round = 0; round < Integer.getInteger("kills", 5); round++) {
            try (ChildHost host = ChildHost.start(LedgerActor.class, environment);
                    ActorConnection<Ledger> connection =
                            ledger.connect(Ledger.Events.class, number -> seen.accumulateAndGet(number, Math::max))) {
                connection.opened().get(2, TimeUnit.MINUTES);
                Ledger.Totals found = connection.proxy().totals();
                assertWhole(found);
                assertThat(found.lines()).isGreaterThanOrEqualTo(seen.get());
                CountDownLatch answers = new CountDownLatch(6 + random.nextInt(10));
                // Small saves, saves of more keys than one put takes, and saves of more bytes.
                for (int[] size : new int[][] {{1, 10}, {1, 10}, {150, 10}, {2, 1_500_000}}) {
                    keepAdding(connection, size, seen, answers);
                }
                assertThat(answers.await(1, TimeUnit.MINUTES)).isTrue();
                LockSupport.parkNanos(random.nextInt(60_000_000));
                host.kill();
            }
        }
        test.register(Ledger.class, LedgerActor::new);
        Ledger.Totals last = await().atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .until(ledger.proxy()::totals, Objects::nonNull);
        assertWhole(last);
        assertThat(last.lines()).isGreaterThanOrEqualTo(seen.get());
        JsonNode lines = new ObjectMapper()
                .readTree(HttpClient.newHttpClient()
                        .send(test.request(ledger.id(), "/").build(), HttpResponse.BodyHandlers.ofString())
                        .body());
        assertThat(lines.findValuesAsText("number"))
                .isEqualTo(IntStream.rangeClosed(1, last.lines())
                        .mapToObj(Integer::toString)
                        .toList());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the host.
    private static void keepAdding(
            ActorConnection<Ledger> connection, int[] size, AtomicInteger seen, CountDownLatch answers) {
        connection.async(ledger -> ledger.add(size[0], size[1])).thenAccept(count -> {
            seen.accumulateAndGet(count, Math::max);
            answers.countDown();
            keepAdding(connection, size, seen, answers);
        });
    }

    @Test
    void anActionThatThrowsLeavesNoStateScheduleOrEvent(TestHost host) {
        ActorHandle<Ledger> ledger =
                host.register(Ledger.class, LedgerActor::new).getOrCreate("a");
        List<Integer> events = new CopyOnWriteArrayList<>();
        try (ActorConnection<Ledger> connection = ledger.connect(Ledger.Events.class, events::add)) {
            connection.proxy().add(1, 0);
            assertThatThrownBy(connection.proxy()::addAndFail)
                    .isInstanceOfSatisfying(ActorCallException.class, failure -> {
                        assertThat(failure.code() + " " + failure.outcomeUnknown())
                                .isEqualTo("user.failed false");
                        assertThat(failure.metadata(Ledger.Line.class)).contains(new Ledger.Line(7, "why"));
                    });
            connection.proxy().add(1, 0);
            await().untilAsserted(() -> assertThat(events).containsExactly(1, 2));
        }
        host.crash();
        assertThat(ledger.proxy().totals()).isEqualTo(new Ledger.Totals(2, 2, 3, 2));
        assertThat(host.runNextSchedule(ledger.id())).isFalse();
    }

    @Test
    void aSaveWhoseAnswerWasLostIsSentAgain(TestHost host) throws Exception {
        CompletableFuture<Context> started = new CompletableFuture<>();
        CompletableFuture<Ledger> actor = new CompletableFuture<>();
        ActorHandle<Ledger> ledger = host.register(Ledger.class, context -> {
                    started.complete(context);
                    Ledger made = new LedgerActor(context);
                    actor.complete(made);
                    return made;
                })
                .getOrCreate("a");
        ledger.proxy().add(1, 0);
        host.link().stall();
        CompletableFuture<Integer> saved = CompletableFuture.supplyAsync(
                () -> started.join().inTurn(() -> actor.join().add(1, 0)));
        await().until(() -> host.envoy().diagnostics().storageCalls() > 0);
        assertThat(saved).isNotDone();
        host.link().cut();
        host.link().resume();
        assertThat(saved.get(1, TimeUnit.MINUTES)).isEqualTo(2);
        host.crash();
        assertThat(ledger.proxy().totals().lines()).isEqualTo(2);
    }

    @Test
    @RealEngineOnly("a stall that ends by the wall clock")
    void aSaveThatFailsForGoodRestartsTheActorAndOnlyACallWithAnIdSurvivesThat(TestHost host) {
        AtomicInteger starts = new AtomicInteger();
        AtomicBoolean stallNext = new AtomicBoolean();
        host.configure(settings -> settings.storageTimeout(Duration.ofSeconds(1)));
        ActorHandle<Ledger> handle = host.register(Ledger.class, context -> {
                    starts.incrementAndGet();
                    Ledger real = new LedgerActor(context);
                    return (Ledger) Proxy.newProxyInstance(
                            getClass().getClassLoader(), new Class<?>[] {Ledger.class}, (proxy, method, arguments) -> {
                                if (stallNext.getAndSet(false)) {
                                    host.link().stall();
                                    CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS)
                                            .execute(host.link()::resume);
                                }
                                return method.invoke(real, arguments);
                            });
                })
                .getOrCreate("a");
        Ledger ledger = handle.proxy();
        ledger.add(1, 0);
        stallNext.set(true);
        assertThat(ledger.add(0, 3)).isEqualTo(1);
        assertThat(starts).hasValue(2);
        stallNext.set(true);
        // Calls on a connection carry no id.
        try (ActorConnection<Ledger> connection = handle.connect()) {
            assertThatThrownBy(() -> connection.proxy().add(0, 5))
                    .isInstanceOfSatisfying(
                            ActorCallException.class,
                            failure -> assertThat(failure.code() + " " + failure.outcomeUnknown())
                                    .isEqualTo("actor.outcome_unknown true"));
        }
        assertWhole(await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(ledger::totals, Objects::nonNull));
        assertThat(starts).hasValue(3);
    }

    @Test
    void aLongListIsNotReadAtAWakeOrAnAppend(TestHost host) {
        MeterRegistry meters = new SimpleMeterRegistry();
        ActorHandle<Ledger> ledger = host.configure(settings -> settings.meterRegistry(meters))
                .register(Ledger.class, LedgerActor::new)
                .getOrCreate("a");
        ledger.proxy().add(5000, 0);
        host.sleep(ledger.id());
        LongSupplier calls = () -> meters.find("rivet.storage.calls").timers().stream()
                .mapToLong(Timer::count)
                .sum();
        long before = calls.getAsLong();
        assertThat(ledger.proxy().add(1, 0)).isEqualTo(5001);
        // The start's two reads, the call's receipt, the key that the ledger adds to its map, and the save.
        assertThat(calls.getAsLong() - before).isLessThanOrEqualTo(5);
        before = calls.getAsLong();
        assertThat(ledger.proxy().line(2500).number()).isEqualTo(2501);
        // A branch of the list's tree, and a leaf.
        assertThat(calls.getAsLong() - before).isLessThanOrEqualTo(2);
    }

    @Test
    void aScheduleWakesItsActorOnAnotherHost(TestHost host) {
        ActorHandle<Ledger> ledger =
                host.register(Ledger.class, LedgerActor::new).getOrCreate("a");
        ledger.proxy().addIn(Duration.ofSeconds(2));
        host.crash();
        if (host.config().platform().isPresent()) {
            host.advance(Duration.ofSeconds(31));
        }
        await().atMost(Duration.ofMinutes(1)).until(() -> !host.envoy().actors().isEmpty());
        await().until(() -> ledger.proxy().totals().lines() == 1);
    }

    @Test
    @RealEngineOnly("an action that spins by the wall clock")
    void anActionThatTimesOutIsRolledBackAndAStubbornOneCrashesItsActor(TestHost host) {
        host.register(TypedActor.builder(Ledger.class, LedgerActor::new)
                .actionTimeout(Duration.ofSeconds(1))
                .build());
        Ledger ledger = host.actors().getOrCreate(Ledger.class, "a");
        assertThatThrownBy(() -> ledger.hang(false)).hasMessageContaining("took over 1000 ms");
        // The caller's repeat is told so, and does not crash the actor again.
        assertThatThrownBy(() -> ledger.hang(true)).hasMessageContaining("ignored its interrupt");
        assertThat(await().atMost(Duration.ofMinutes(1))
                        .ignoreExceptions()
                        .until(ledger::totals, Objects::nonNull)
                        .lines())
                .isZero();
    }
}
