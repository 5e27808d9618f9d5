package dev.rivetenvoy.devkit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.status.Status;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@RivetTest
@Execution(ExecutionMode.CONCURRENT)
class RivetTestTest {
    public interface Tally {
        long add();

        void addTomorrow();

        void spin();
    }

    static final class TallyActor implements Tally {
        static final Semaphore SPINNING = new Semaphore(0);
        static final Semaphore RELEASE = new Semaphore(0);
        private final Context context;
        private final State<Long> count;

        TallyActor(Context context) {
            this.context = context;
            count = context.state("count", Long.class, 0L);
        }

        @Override
        public long add() {
            return count.update(n -> n + 1);
        }

        @Override
        public void addTomorrow() {
            context.schedule(Tally.class).after(Duration.ofDays(1), Tally::add);
        }

        @Override
        public void spin() {
            context.background(() -> {
                SPINNING.release();
                RELEASE.acquireUninterruptibly();
            });
        }
    }

    @RepeatedTest(3)
    void eachTestHasItsOwnActorsUnderTheSameKey(TestHost host) {
        assertThat(host.register(Tally.class, TallyActor::new)
                        .getOrCreate("same")
                        .proxy()
                        .add())
                .isOne();
    }

    @Test
    void stateOutlivesSleepACrashAndACut(TestHost host) {
        ActorHandle<Tally> tally = host.register(Tally.class, TallyActor::new).getOrCreate("same");
        tally.proxy().add();
        host.sleep(tally.id());
        assertThat(host.envoy().actors()).isEmpty();
        assertThat(tally.proxy().add()).isEqualTo(2);
        EnvoyClient before = host.envoy();
        host.crash();
        assertThat(before.status()).isEqualTo(Status.STOPPED);
        assertThat(tally.proxy().add()).isEqualTo(3);
        host.cutLink();
        assertThat(tally.proxy().add()).isEqualTo(4);
    }

    @Test
    void theNextScheduleOrAlarmRunsNow(TestHost host) {
        ActorHandle<Tally> tally = host.register(Tally.class, TallyActor::new).getOrCreate("same");
        tally.proxy().addTomorrow();
        host.sleep(tally.id());
        assertThat(List.of(host.runNextSchedule(tally.id()), host.runNextSchedule(tally.id())))
                .containsExactly(true, false);
        assertThat(tally.proxy().add()).isEqualTo(2);
        AtomicInteger rings = new AtomicInteger();
        host.register(ActorType.of("clock", context -> new ActorCallbacks() {
            @Override
            public void onStart() {
                context.setAlarm(context.now().plusSeconds(3600));
            }

            @Override
            public void onAlarm() {
                rings.incrementAndGet();
            }
        }));
        assertThat(host.runNextSchedule(host.getOrCreate("clock", "k"))).isTrue();
        assertThat(rings).hasValue(1);
    }

    @Test
    void aConnectionLeftOpenFailsItsTest(TestHost host) {
        TestHost leaky = new TestHost(new RealStage(host.engine()));
        leaky.register(Tally.class, TallyActor::new)
                .getOrCreate("same")
                .connect()
                .proxy()
                .add();
        assertThatThrownBy(() -> leaky.finish(true)).hasMessageContaining("left a request or a connection open");
    }

    @Test
    void aThreadLeftRunningFailsItsTest(TestHost host) throws InterruptedException {
        TestHost leaky = new TestHost(new RealStage(host.engine()))
                .configure(settings -> settings.stopTimeout(Duration.ofMillis(300)));
        leaky.register(Tally.class, TallyActor::new).getOrCreate("same").proxy().spin();
        TallyActor.SPINNING.acquire();
        assertThatThrownBy(() -> leaky.finish(true)).hasMessageContaining("ignores its interrupt");
        TallyActor.RELEASE.release();
    }
}
