package dev.rivetenvoy.devkit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The in-memory engine's clock. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class InMemoryTest {
    @Nested
    @RivetTest(engine = RivetTest.IN_MEMORY)
    class RawActors extends RawActorsTest {}

    private final List<Instant> rings = new CopyOnWriteArrayList<>();
    private final CountDownLatch entered = new CountDownLatch(1);
    private final CountDownLatch gate = new CountDownLatch(1);
    private final AtomicInteger starts = new AtomicInteger();
    private String id;

    private final class Clock implements ActorCallbacks {
        private final ActorContext context;

        Clock(ActorContext context) {
            this.context = context;
            starts.incrementAndGet();
        }

        @Override
        public Response onRequest(Request request) throws InterruptedException {
            switch (request.segments().get(0)) {
                case "daily" -> context.setAlarm(context.now().plus(Duration.ofDays(1)));
                case "nap" -> Thread.sleep(30);
                case "wait" -> {
                    CompletableFuture<Boolean> later = new CompletableFuture<>();
                    context.afterOutsideTurn(Duration.ofSeconds(20), () -> later.complete(true));
                    context.await(later);
                }
                case "block" -> {
                    entered.countDown();
                    gate.await();
                }
                default -> {}
            }
            return Response.text(context.now().toString());
        }

        @Override
        public void onAlarm() {
            rings.add(context.now());
            context.setAlarm(context.now().plus(Duration.ofDays(1)));
        }
    }

    @BeforeEach
    void hostClock(TestHost host) {
        id = host.register(ActorType.of("clock", Clock::new).sleepAfterIdle(Duration.ofMinutes(5)))
                .getOrCreate("clock", "k");
    }

    private Instant call(TestHost host, String route) {
        return Instant.parse(host.send(host.request(id, route)).body());
    }

    @Test
    void aMonthPassesWithEachAlarmAtItsTimeAndSleepBetween(TestHost host) {
        Instant start = call(host, "/daily");
        host.advance(Duration.ofDays(30));
        assertThat(rings)
                .isEqualTo(IntStream.rangeClosed(1, 30)
                        .mapToObj(day -> start.plus(Duration.ofDays(day)))
                        .toList());
        assertThat(starts).hasValue(31);
        assertThat(call(host, "/now"))
                .isEqualTo(start.plus(Duration.ofDays(30)))
                .isEqualTo(host.now());
        assertThat(host.envoy().diagnostics().connection().sessions()).isOne();
    }

    @Test
    void theNextAlarmMovesTheClockToItsTime(TestHost host) {
        assertThat(host.runNextSchedule(id)).isFalse();
        Instant tomorrow = call(host, "/daily").plus(Duration.ofDays(1));
        host.sleep(id);
        assertThat(host.runNextSchedule(id)).isTrue();
        assertThat(rings).containsExactly(tomorrow);
        assertThat(call(host, "/now")).isEqualTo(tomorrow);
    }

    @Test
    void aCallThatWaitsForTimeLetsThatMuchPass(TestHost host) {
        Instant start = call(host, "/daily");
        assertThat(call(host, "/wait")).isEqualTo(start.plusSeconds(20));
        host.link().refuse(true);
        host.link().cut();
        assertThat(host.send(host.request(id, "/now")).statusCode()).isEqualTo(504);
        assertThat(host.now()).isEqualTo(start.plusSeconds(20 + 45));
        assertThat(rings).isEmpty();
    }

    @Test
    void aStalledHostGivesUpItsActorsAndIsFoundLost(TestHost host) {
        call(host, "/now");
        host.link().stall();
        host.advance(Duration.ofSeconds(39));
        assertThat(host.envoy().actors()).hasSize(1);
        host.advance(Duration.ofSeconds(2));
        assertThat(host.envoy().actors()).isEmpty();
        host.link().resume();
        call(host, "/now");
        assertThat(starts).hasValue(2);
    }

    @Test
    void codeThatSleepsInRealTimeTimesNothingOut(TestHost host) {
        Instant start = call(host, "/now");
        assertThat(call(host, "/nap")).isBefore(start.plusSeconds(5));
    }

    @Test
    void anActorThatBlocksOnTheTestHoldsUpNoOther(TestHost host) throws InterruptedException {
        CompletableFuture<Instant> blocked = CompletableFuture.supplyAsync(() -> call(host, "/block"));
        entered.await();
        assertThat(host.send(host.request(host.getOrCreate("clock", "other"), "/now"))
                        .statusCode())
                .isEqualTo(200);
        gate.countDown();
        assertThat(blocked.join()).isNotNull();
    }

    @Test
    void aCallToCodeThatHangsTimesOut(TestHost host) {
        assertThatThrownBy(() -> call(host, "/block")).hasCauseInstanceOf(java.net.http.HttpTimeoutException.class);
        gate.countDown();
    }

    @Test
    void theClockOnlyMovesForward(TestHost host) {
        assertThatThrownBy(() -> host.advance(Duration.ofSeconds(-1))).hasMessageContaining("only moves forward");
        assertThatThrownBy(() -> host.advance(Duration.ofDays(365_000))).hasMessageContaining("146 years");
    }
}
