package dev.rivetenvoy.harness.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The three ways that a call can travel behave the same. {@link TransportsInMemoryTest} runs this again. */
@RivetTest
class TransportsTest {
    static final String SECRET = "a secret that only these tests use";

    enum Way {
        HTTP,
        SOCKET,
        LOCAL
    }

    /** An actor that lends its client to the test. */
    public interface Lender {
        void lend();
    }

    final TillActor.Probe probe = new TillActor.Probe();
    TestHost host;
    ActorType tillType;

    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final AtomicReference<ActorClient> lent = new AtomicReference<>();

    @BeforeEach
    void register(TestHost given) {
        host = given.configure(settings -> settings.peerSecret(SECRET).meterRegistry(meters));
        tillType = TypedActor.builder(Till.class, context -> new TillActor(context, probe))
                .intercept(call -> {
                    probe.log.add("intercept " + call.method().getName());
                    return call.proceed();
                })
                .maxOutgoingBytes(2048)
                .sleepAfterIdle(Duration.ofSeconds(10))
                .build();
        host.register(tillType);
        host.register(Lender.class, context -> () -> lent.set(context.actors()));
    }

    @ParameterizedTest
    @EnumSource
    void hooksAndInterceptorsRunForEveryCall(Way way) {
        Till till = till(way).proxy();
        assertThat(till.connections()).isZero();
        probe.log.clear();
        assertThat(till.add(2)).isEqualTo(2);
        assertThat(probe.log).containsExactly("connect /action/add", "intercept add", "add", "disconnect");
    }

    @ParameterizedTest
    @EnumSource
    void theConnectHookRefusesOneCallAndNotTheNext(Way way) {
        Till till = till(way).proxy();
        assertFails(() -> tills(way, "banned").get("t").proxy().add(1), "user.banned");
        probe.locked = true;
        assertFails(() -> till.add(1), "user.banned");
        probe.locked = false;
        assertThat(till.total()).isZero();
        assertThat(till.transport()).isEqualTo(name(way));
    }

    @ParameterizedTest
    @EnumSource
    void aFailureIsUndoneAndReported(Way way) {
        Till till = till(way).proxy();
        assertThat(assertFails(() -> till.addThenRefuse(5), "user.refused").metadata(Map.class))
                .contains(Map.of("amount", 5L));
        assertFails(() -> till.swap(List.of("x".repeat(70_000))), "message.incoming_too_long");
        till.swap(List.of("x".repeat(3000)));
        assertFails(() -> till.swap(List.of()), "message.outgoing_too_long");
        probe.onChange = () -> {
            throw new IllegalStateException("private");
        };
        assertThat(assertFails(() -> till.add(1), "rivetkit.internal_error")).hasMessageNotContaining("private");
        assertThat(till.total()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aCallThatChangesNothingStoresNothing(Way way) {
        Till till = till(way).proxy();
        long atStart = storageCalls();
        till.add(1);
        long before = storageCalls();
        assertThat(before).isGreaterThan(atStart);
        for (int i = 0; i < 10; i++) {
            assertThat(till.total()).isOne();
        }
        assertThat(storageCalls()).isEqualTo(before);
    }

    @ParameterizedTest
    @EnumSource
    void theTwoSidesShareNothing(Way way) {
        Till till = till(way).proxy();
        List<String> mine = new ArrayList<>(List.of("tea"));
        till.swap(mine);
        mine.add("changed later");
        assertThat(till.swap(List.of())).containsExactly("tea");
    }

    @ParameterizedTest
    @EnumSource
    void anAnsweredChangeSurvivesACrash(Way way) {
        till(way).proxy().add(3);
        host.crash();
        assertThat(till(way).proxy().total()).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource
    void callsGoOnThroughSleeps(Way way) {
        ActorHandle<Till> till = till(way);
        String id = till.id();
        List<CompletableFuture<Long>> sums = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            sums.add(till.async(each -> each.add(1)));
            if (i % 15 == 7) {
                sums.get(i - 5).join();
                host.envoy().sleep(id);
            }
        }
        assertEachTookEffectOnce(sums, till);
    }

    @ParameterizedTest
    @EnumSource
    void callsGoOnThroughACutLink(Way way) {
        ActorHandle<Till> till = till(way);
        AtomicBoolean first = new AtomicBoolean(true);
        probe.onChange = () -> {
            if (probe.count("add") > 5 && first.getAndSet(false)) {
                host.link().cut();
            }
        };
        assertEachTookEffectOnce(addMany(till, 20), till);
    }

    @ParameterizedTest
    @EnumSource(names = {"HTTP", "SOCKET"})
    void callsFollowAnActorThatADrainMoves(Way way) {
        ActorHandle<Till> till = till(way);
        try (EnvoyClient second = secondHost(settings -> settings)) {
            List<CompletableFuture<Long>> sums = addMany(till, 20);
            host.envoy().shutdown();
            sums.addAll(addMany(till, 20));
            assertEachTookEffectOnce(sums, till);
            host.envoy().close();
            assertThat(till.proxy().total()).isEqualTo(40);
            assertThat(second.actor(till.id())).isPresent();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDestroyedActorTakesNoFurtherCall(Way way) {
        ActorHandle<Till> till = till(way);
        till.proxy().add(5);
        till.proxy().destroy();
        assertThat(till.proxy().add(1)).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aBurstOfCallsIsServed(Way way) {
        ActorHandle<Till> till = till(way);
        assertEachTookEffectOnce(addMany(till, way == Way.HTTP ? 30 : 200), till);
    }

    @ParameterizedTest
    @EnumSource
    void aKeyMakesACallHappenOnce(Way way) {
        ActorHandle<Till> till = till(way);
        Till once = till.withIdempotencyKey("order-1").proxy();
        assertFails(() -> once.addThenRefuse(9), "user.refused");
        assertThat(once.add(5)).isEqualTo(5);
        host.sleep(till.id());
        assertThat(till.proxy().add(1)).isEqualTo(6);
        assertThat(once.add(5)).isEqualTo(5);
        assertFails(() -> once.add(6), "actor.idempotency_key_reused");
        assertFails(once::total, "actor.idempotency_key_reused");
        Till counted = till.withIdempotencyKey("pin").proxy();
        assertFails(() -> counted.commitThenRefuse(1), "user.refused");
        assertFails(() -> counted.commitThenRefuse(1), "user.refused");
        assertThat(till.proxy().total()).isEqualTo(7);
    }

    @ParameterizedTest
    @EnumSource
    void anActorIsKnownToTheActorThatItCalls(Way way) {
        ActorDirectory<Till> tills = tills(actorsClient(), way, "any");
        try (EnvoyClient second =
                secondHost(settings -> settings.pool("other").peerSecret("the secret that signs here," + SECRET))) {
            Till till = warm((way == Way.LOCAL ? tills : tills.withPool("other")).getOrCreate("t"), way)
                    .proxy();
            assertThat(till.vault()).isEqualTo("gold");
            assertThat(till.callingActor()).isEqualTo("lender[l]");
            assertThat(second.actors()).hasSize(way == Way.LOCAL ? 0 : 1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"HTTP", "SOCKET"})
    void anActionForActorsRefusesAnApplicationAndAHostWithAnotherSecret(Way way) {
        Till fromOutside = till(way).proxy();
        assertFails(fromOutside::vault, "auth.forbidden");
        assertThat(fromOutside.callingActor()).isEqualTo("nobody");
        ActorDirectory<Till> tills = tills(actorsClient(), way, "any").withPool("other");
        try (EnvoyClient second = secondHost(settings -> settings.pool("other").peerSecret("a different secret"))) {
            Till stranger = warm(tills.getOrCreate("elsewhere"), way).proxy();
            assertFails(stranger::vault, "auth.forbidden");
            assertThat(stranger.callingActor()).isEqualTo("nobody");
            assertThat(second.actors()).hasSize(1);
        }
    }

    /** Returns the till "t", which calls now reach by that way. */
    ActorHandle<Till> till(Way way) {
        return warm(tills(way, "any").getOrCreate("t"), way);
    }

    EnvoyClient secondHost(UnaryOperator<EnvoyConfig.Builder> change) {
        EnvoyClient second = EnvoyClient.start(
                change.apply(host.config().toBuilder().peerSecret(SECRET).actor(tillType))
                        .build());
        awaitStart(second);
        return second;
    }

    void awaitStart(EnvoyClient envoy) {
        envoy.started().join();
    }

    static List<CompletableFuture<Long>> addMany(ActorHandle<Till> till, int count) {
        return new ArrayList<>(IntStream.range(0, count)
                .mapToObj(i -> till.async(each -> each.add(1)))
                .toList());
    }

    static void assertEachTookEffectOnce(List<CompletableFuture<Long>> sums, ActorHandle<Till> till) {
        assertThat(sums.stream().map(CompletableFuture::join).sorted())
                .isEqualTo(LongStream.rangeClosed(1, sums.size()).boxed().toList());
        assertThat(till.proxy().total()).isEqualTo(sums.size());
    }

    static ActorCallException assertFails(Runnable call, String code) {
        ActorCallException failure = catchThrowableOfType(ActorCallException.class, call::run);
        assertThat(failure).isNotNull();
        assertThat(failure.code()).isEqualTo(code);
        assertThat(failure.outcomeUnknown()).isFalse();
        return failure;
    }

    static ActorHandle<Till> warm(ActorHandle<Till> till, Way way) {
        for (int calls = 0; !till.proxy().transport().equals(name(way)); calls++) {
            assertThat(calls).as("calls before one went by %s", way).isLessThan(200);
        }
        return till;
    }

    private ActorDirectory<Till> tills(Way way, String param) {
        return tills(way == Way.LOCAL ? actorsClient() : host.actors(), way, param);
    }

    /** Large params keep a call off a socket. */
    private static ActorDirectory<Till> tills(ActorClient client, Way way, String param) {
        return client.directory(Till.class).withParams(Map.of(param, way == Way.HTTP ? "x".repeat(66_000) : ""));
    }

    private long storageCalls() {
        return meters.find("rivet.storage.calls").timers().stream()
                .mapToLong(Timer::count)
                .sum();
    }

    private ActorClient actorsClient() {
        host.actors().getOrCreate(Lender.class, "l").lend();
        return lent.get();
    }

    private static String name(Way way) {
        return way.name().toLowerCase(Locale.ROOT);
    }
}
