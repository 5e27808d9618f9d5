package dev.rivetenvoy.devkit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.actors.client.ActorHandle;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** Typed actors on the in-memory engine's clock. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class TypedInMemoryTest {
    public interface Trial {
        void begin();

        void end();

        Optional<Instant> endedAt();

        void hang();
    }

    static final class TrialActor implements Trial {
        private final Context context;
        private final State<Long> endedMs;

        TrialActor(Context context) {
            this.context = context;
            endedMs = context.state("endedMs", Long.class, 0L);
        }

        @Override
        public void begin() {
            context.schedule(Trial.class).after(Duration.ofDays(30), Trial::end);
        }

        @Override
        public void end() {
            endedMs.set(context.now().toEpochMilli());
        }

        @Override
        public Optional<Instant> endedAt() {
            return Optional.of(endedMs.get()).filter(millis -> millis > 0).map(Instant::ofEpochMilli);
        }

        @Override
        public void hang() {
            end();
            while (!Thread.interrupted()) {
                LockSupport.park();
            }
            throw new IllegalStateException("Interrupted");
        }
    }

    @Test
    void aScheduleRunsAtItsTimeThirtyDaysOn(TestHost host) {
        Trial trial =
                host.register(Trial.class, TrialActor::new).getOrCreate("ann").proxy();
        trial.begin();
        Instant due = host.now().plus(Duration.ofDays(30));
        host.advance(Duration.ofDays(29));
        assertThat(host.envoy().actors()).isEmpty();
        assertThat(trial.endedAt()).isEmpty();
        host.advance(Duration.ofDays(1));
        assertThat(trial.endedAt()).contains(due);
    }

    @Test
    void theNextScheduleMovesTheClockThroughACrash(TestHost host) {
        ActorHandle<Trial> trial = host.register(Trial.class, TrialActor::new).getOrCreate("ann");
        trial.proxy().begin();
        Instant due = host.now().plus(Duration.ofDays(30));
        host.crash();
        assertThat(host.runNextSchedule(trial.id())).isTrue();
        assertThat(trial.proxy().endedAt()).contains(due).contains(host.now());
        assertThat(host.runNextSchedule(trial.id())).isFalse();
    }

    @Test
    void anActionTimesOutByTheSameClock(TestHost host) {
        ActorDirectory<Trial> trials = host.register(Trial.class, TrialActor::new);
        Trial trial =
                trials.withTimeout(Duration.ofMinutes(5)).getOrCreate("ann").proxy();
        Instant start = host.now();
        assertThatThrownBy(trial::hang).hasMessageContaining("took over 60000 ms");
        assertThat(host.now()).isBetween(start.plusSeconds(60), start.plusSeconds(61));
        assertThat(trial.endedAt()).isEmpty();
    }

    @Test
    void aFutureThatNeedsAReconnectEndsWithoutAnAdvance(TestHost host) {
        ActorHandle<Trial> trial = host.register(Trial.class, TrialActor::new).getOrCreate("ann");
        host.link().refuse(true);
        host.link().cut();
        host.advance(Duration.ofMinutes(10));
        host.link().refuse(false);
        assertThat(trial.async(Trial::endedAt).join()).isEmpty();
    }
}
