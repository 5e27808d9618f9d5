package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.turns.Workbench.Bench;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work that fails is tried again, and is kept when it runs out of attempts. */
@RivetTest
class RetriesTest {
    private static final RetryPolicy THREE_QUICK_TRIES =
            RetryPolicy.ofAttempts(3).withBackoff(Duration.ofMillis(20), Duration.ofMillis(40));

    private final AtomicInteger attempts = new AtomicInteger();
    private TestHost host;
    private Workbench<Journal> bench;

    @BeforeEach
    void start(TestHost given) {
        host = given;
        bench = new Workbench<>(
                host,
                Journal::new,
                type -> type.retry(THREE_QUICK_TRIES).actionTimeout(Duration.ofSeconds(3)),
                config -> config.storageTimeout(Duration.ofSeconds(2)));
    }

    /** Each attempt notes its label, and the first ones then go wrong. */
    private void failFirst(int count, Consumer<Journal> trouble) {
        bench.onJob = (journal, label) -> {
            journal.lines().add(label);
            if (attempts.incrementAndGet() <= count) {
                trouble.accept(journal);
            }
        };
    }

    private static void fail(Journal journal) {
        throw new IllegalStateException("On purpose");
    }

    private void submit(boolean asMessage) {
        bench.run(journal -> {
            if (asMessage) {
                journal.context().send(Bench.class, "bench", self -> self.job("work"));
            } else {
                journal.scheduleNow("work");
            }
        });
    }

    /** Waits for an attempt to begin, and then for the schedule to be gone. */
    private void awaitAttempt(int number) {
        Waits.until(host, () -> attempts.get() >= number);
        Waits.until(
                host, () -> bench.read(journal -> journal.context().schedules()).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void workThatThrowsIsTriedAgainAndTakesEffectOnce(boolean asMessage) {
        failFirst(2, RetriesTest::fail);
        submit(asMessage);
        awaitAttempt(3);
        assertThat(bench.read(Journal::copy)).containsExactly("work");
        assertThat(bench.read(Journal::deadLetters)).isEmpty();
    }

    @Test
    void aUserErrorEndsTheWork() {
        failFirst(9, journal -> {
            throw new UserError("no", "No");
        });
        submit(false);
        awaitAttempt(1);
        assertThat(attempts).hasValue(1);
        assertThat(bench.read(Journal::copy)).isEmpty();
        assertThat(bench.read(Journal::deadLetters)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void workOutOfAttemptsIsKeptCountedToldAndCanBeRetried(boolean asMessage) {
        failFirst(3, RetriesTest::fail);
        bench.onDeadLetter = (journal, letter) -> journal.lines().add("dead " + letter.action());
        submit(asMessage);
        awaitAttempt(3);
        bench.sleep();
        List<DeadLetter> letters = bench.read(Journal::deadLetters);
        assertThat(letters).singleElement().satisfies(letter -> {
            assertThat(letter.kind())
                    .isEqualTo(asMessage ? DeadLetter.Kind.RECEIVED_MESSAGE : DeadLetter.Kind.SCHEDULE);
            assertThat(letter.arguments()).containsExactly("work");
            assertThat(letter.attempts()).isEqualTo(3);
            assertThat(letter.error()).contains("IllegalStateException", "On purpose");
        });
        assertThat(bench.meters
                        .get("rivet.dead.letters")
                        .tag("pool", host.config().pool())
                        .counter()
                        .count())
                .isOne();

        String id = letters.get(0).id();
        bench.runAndRollBack(journal -> journal.context().deadLetters().retry(id));
        bench.run(journal -> {
            assertThat(journal.context().deadLetters().retry(id)).isTrue();
            assertThat(journal.context().deadLetters().retry(id)).isFalse();
        });
        awaitAttempt(4);
        assertThat(bench.read(Journal::copy)).containsExactly("dead job", "work");
        assertThat(bench.read(Journal::deadLetters)).isEmpty();
    }

    @Test
    void aDeadLetterOutlivesAHookThatThrowsUntilItIsDeleted() {
        failFirst(3, RetriesTest::fail);
        bench.onDeadLetter = (journal, letter) -> {
            journal.lines().add("undone");
            fail(journal);
        };
        submit(false);
        awaitAttempt(3);
        bench.run(journal -> assertThat(journal.context()
                        .deadLetters()
                        .delete(journal.deadLetters().get(0).id()))
                .isTrue());
        bench.sleep();
        assertThat(bench.read(Journal::deadLetters)).isEmpty();
        assertThat(bench.read(Journal::copy)).isEmpty();
    }

    @Test
    void aScheduleThatTimesOutIsUndoneAndTriedAgain() {
        failFirst(1, journal -> Waits.untilInterrupted());
        submit(false);
        awaitAttempt(2);
        assertThat(bench.read(Journal::copy)).containsExactly("work");
    }

    @Test
    void aScheduleWhoseReadTimesOutIsTriedAgainEvenIfItCatchesThat() {
        CompletableFuture<Void> submitted = new CompletableFuture<>();
        failFirst(1, journal -> {
            Waits.inActor(submitted);
            host.link().stall();
            assertThatThrownBy(() -> journal.context().kv().getString("not cached"));
            host.link().resume();
        });
        submit(false);
        submitted.complete(null);
        awaitAttempt(2);
        assertThat(bench.read(Journal::copy)).containsExactly("work");
    }

    @Test
    void aScheduleWhoseCallHangsIsTriedAgain() {
        CompletableFuture<Void> answer = new CompletableFuture<>();
        host.register(Slow.class, context -> () -> Waits.inActor(answer));
        bench.onJob = (journal, label) -> {
            if (attempts.incrementAndGet() == 1) {
                journal.context().actors().getOrCreate(Slow.class, "slow").hang();
            }
            journal.lines().add(label);
        };
        submit(false);
        awaitAttempt(2);
        answer.complete(null);
        assertThat(bench.read(Journal::copy)).containsExactly("work");
    }

    public interface Slow {
        void hang();
    }

    @Test
    void workThatHasGivenUpItsTurnOrWaitsForARetryHoldsUpNoOther() {
        CompletableFuture<Void> lastRan = new CompletableFuture<>();
        bench.onJob = (journal, label) -> {
            switch (label) {
                case "outside" -> journal.context().runOutsideTurn(() -> Waits.inActor(lastRan));
                case "failing" -> {
                    if (!lastRan.isDone()) {
                        fail(journal);
                    }
                }
                default -> lastRan.complete(null);
            }
            journal.lines().add(label);
            attempts.incrementAndGet();
        };
        bench.run(journal -> List.of("outside", "failing", "last").forEach(journal::scheduleNow));
        awaitAttempt(3);
        assertThat(bench.read(Journal::copy))
                .startsWith("last")
                .containsExactlyInAnyOrder("last", "outside", "failing");
    }

    @Test
    void anIntervalOutlivesACrashUntilItIsCancelled() {
        failFirst(0, journal -> {});
        bench.run(journal -> journal.scheduler().every("tick", Duration.ofMillis(100), self -> self.job("tick")));
        Waits.until(host, () -> attempts.get() >= 2);
        host.crash();
        int before = attempts.get();
        bench.run(journal -> {});
        Waits.until(host, () -> attempts.get() >= before + 2);
        bench.run(
                journal -> assertThat(journal.context().cancelSchedule("tick")).isTrue());
        assertThat(host.runNextSchedule(bench.handle.id())).isFalse();
    }
}
