package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.Schedule;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.turns.Workbench.Bench;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** When work runs, which only a clock under the test's control can show exactly. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class ScheduleTimesTest {
    private final List<Instant> runs = new CopyOnWriteArrayList<>();
    private final AtomicBoolean failing = new AtomicBoolean();
    private TestHost host;
    private Workbench<Journal> bench;
    private Instant start;

    private void start(TestHost given, UnaryOperator<TypedActor<Bench>> options) {
        host = given;
        bench = new Workbench<>(host, Journal::new, options);
        bench.onJob = (journal, label) -> {
            runs.add(journal.context().now());
            if (failing.get()) {
                throw new IllegalStateException("On purpose");
            }
        };
        start = bench.read(journal -> journal.context().now());
    }

    /** A wake takes a moment, which rounding down leaves out. */
    private List<Long> secondsOfRuns() {
        return runs.stream()
                .map(run -> Duration.between(start, run).toSeconds())
                .toList();
    }

    @Test
    void waitsDoubleUpToTheLongestAndAttemptsAreCountedAcrossSleep(TestHost given) {
        start(given, type -> type.retry(new RetryPolicy(5, Duration.ofSeconds(100), Duration.ofSeconds(500), false)));
        failing.set(true);
        bench.run(journal -> journal.scheduleNow("work"));
        host.advance(Duration.ofSeconds(400));
        assertThat(host.envoy().actors()).isEmpty();
        assertThat(bench.<List<Schedule>>read(journal -> journal.context().schedules()))
                .map(Schedule::failedAttempts)
                .containsExactly(3);
        host.advance(Duration.ofDays(1));
        assertThat(secondsOfRuns()).containsExactly(0L, 100L, 300L, 700L, 1200L);
        assertThat(bench.read(Journal::deadLetters)).hasSize(1);
    }

    @Test
    void anIntervalKeepsItsRateThroughSleepAndSettingItAgain(TestHost given) {
        start(given, UnaryOperator.identity());
        Consumer<Journal> hourly =
                journal -> journal.scheduler().every("tick", Duration.ofHours(1), self -> self.job(""));
        bench.run(hourly);
        host.advance(Duration.ofMinutes(90));
        bench.run(hourly);
        host.advance(Duration.ofMinutes(100));
        assertThat(secondsOfRuns()).containsExactly(3600L, 7200L, 10_800L);
    }

    @Test
    void runsThatAnOutageMissedBecomeOne(TestHost given) {
        start(given, UnaryOperator.identity());
        bench.run(journal -> journal.scheduler().every("tick", Duration.ofMinutes(10), self -> self.job("")));
        host.link().refuse(true);
        host.link().cut();
        host.advance(Duration.ofMinutes(45));
        host.link().refuse(false);
        host.advance(Duration.ofMinutes(16));
        assertThat(secondsOfRuns()).hasSize(3).endsWith(3000L, 3600L);
    }

    @Test
    void aRepeatingScheduleThatKeepsFailingGoesOnAndKeepsOneDeadLetter(TestHost given) {
        start(given, type -> type.retry(RetryPolicy.ofAttempts(1)));
        failing.set(true);
        bench.run(journal -> journal.scheduler().every("tick", Duration.ofHours(1), self -> self.job("")));
        host.advance(Duration.ofMinutes(190));
        assertThat(secondsOfRuns()).containsExactly(3600L, 7200L, 10_800L);
        assertThat(bench.read(Journal::deadLetters)).hasSize(1);
    }

    @Test
    void aNightlyJobRunsOnEveryNightOfAYear(TestHost given) {
        start(given, UnaryOperator.identity());
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        bench.run(journal -> journal.scheduler().cron("nightly", "30 2 * * *", berlin, self -> self.job("")));
        host.advance(Duration.ofDays(366));
        List<LocalDate> nights =
                runs.stream().map(run -> run.atZone(berlin).toLocalDate()).toList();
        assertThat(nights)
                .hasSizeGreaterThanOrEqualTo(365)
                .isEqualTo(nights.get(0)
                        .datesUntil(nights.get(0).plusDays(nights.size()))
                        .toList());
    }

    @Test
    void aDelayedMessageWakesItsSenderAndArrivesOnTime(TestHost given) {
        start(given, UnaryOperator.identity());
        bench.run(journal -> journal.context().send(Bench.class, "other", Duration.ofDays(3), other -> other.job("")));
        host.advance(Duration.ofDays(4));
        assertThat(secondsOfRuns()).containsExactly(Duration.ofDays(3).toSeconds());
    }

    @Test
    void aDelayedMessageTakesItsPlaceInTheOrderWhenItIsDue(TestHost given) {
        start(given, UnaryOperator.identity());
        List<String> labels = new CopyOnWriteArrayList<>();
        bench.onJob = (journal, label) -> labels.add(label);
        bench.run(journal -> {
            journal.context().send(Bench.class, "other", Duration.ofMinutes(2), other -> other.job("last"));
            journal.context().send(Bench.class, "other", Duration.ofMinutes(1), other -> other.job("second"));
            journal.context().send(Bench.class, "other", other -> other.job("first"));
        });
        host.advance(Duration.ofMinutes(3));
        assertThat(labels).containsExactly("first", "second", "last");
    }

    @Test
    void aTimerKeepsItsRateAndHasNoBurstAfterAPause(TestHost given) {
        start(given, TypedActor::neverIdle);
        CompletableFuture<Void> resumed = new CompletableFuture<>();
        bench.run(journal -> journal.context().every(Duration.ofSeconds(1), () -> {
            runs.add(journal.context().now());
            // This waits for a save, which must not delay the next tick.
            journal.lines().add("tick");
            journal.context().commit();
            if (runs.size() == 200) {
                Waits.inActor(resumed);
            }
        }));
        host.advance(Duration.ofMillis(210_500));
        assertThat(secondsOfRuns())
                .isEqualTo(LongStream.rangeClosed(1, 200).boxed().toList());
        resumed.complete(null);
        host.advance(Duration.ofSeconds(2));
        assertThat(runs).hasSizeBetween(202, 203);
    }

    @Test
    void aScheduleThatIgnoresItsInterruptBecomesADeadLetterInsteadOfCrashingForEver(TestHost given) {
        start(given, type -> type.retry(RetryPolicy.ofAttempts(2)));
        CompletableFuture<Void> freed = new CompletableFuture<>();
        bench.onJob = (journal, label) -> {
            runs.add(journal.context().now());
            while (!freed.isDone()) {
                Throwable unused = catchThrowable(() -> Waits.inActor(freed));
                Thread.interrupted();
            }
        };
        bench.run(journal -> journal.scheduleNow("stuck"));
        host.advance(Duration.ofHours(1));
        freed.complete(null);
        assertThat(runs).hasSize(2);
        assertThat(bench.read(Journal::deadLetters))
                .singleElement()
                .satisfies(letter -> assertThat(letter.error()).contains("interrupt"));
    }
}
