package dev.rivetenvoy.harness.turns;

import static dev.rivetenvoy.harness.turns.Desk.TEXTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.QueueKey;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.spi.QueueReader;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What queues do over long times, long backlogs and changes of release. */
@RivetTest(engine = RivetTest.IN_MEMORY)
class QueueTimesTest {
    record Old(String text, String tone) {}

    record New(String text) {}

    private final List<String> handled = new CopyOnWriteArrayList<>();
    private volatile Consumer<Desk> release = desk -> {};
    private TestHost host;
    private Workbench<Desk> bench;

    @BeforeEach
    void start(TestHost given) {
        host = given;
        bench = new Workbench<>(host, context -> {
            Desk desk = new Desk(context);
            release.accept(desk);
            return desk;
        });
    }

    private void deploy(Consumer<Desk> next) {
        bench.run(desk -> {});
        bench.sleep();
        release = next;
        bench.run(desk -> {});
    }

    private void consume(Desk desk) {
        desk.queue().capacity(1_000_000).consume(Integer.class, text -> desk.note(text));
    }

    @Test
    void tenTimesTheBacklogTakesAboutTenTimesTheCalls() {
        deploy(this::consume);
        IntToLongFunction callsFor = count -> {
            long before = bench.storageCalls();
            bench.run(desk -> {
                desk.journal().lines().clear();
                desk.queue().pause();
                IntStream.range(0, count).forEach(i -> desk.queue().send("a text of some length, number " + i));
            });
            bench.sleep();
            bench.run(desk -> desk.queue().resume());
            host.advance(Duration.ofMinutes(5));
            assertThat(bench.read(Desk::lines)).hasSize(count);
            return bench.storageCalls() - before;
        };
        long few = callsFor.applyAsLong(1000);
        assertThat(callsFor.applyAsLong(10_000)).isLessThan(few * 12).isLessThan(10_000 / 10);
    }

    @Test
    void declaringAQueueCostsAStartNoStorageCall() {
        // A change, so that both starts have a receipt to look up.
        bench.run(desk -> desk.note("first"));
        long without = bench.storageCallsOf(desk -> {});
        deploy(desk -> desk.journal().context().queue("idle", String.class).consume(handled::add));
        bench.handle.send(QueueKey.of("idle", String.class), "a");
        host.advance(Duration.ofMinutes(5));
        bench.run(desk -> {});
        assertThat(bench.storageCallsOf(desk -> {})).isEqualTo(without);
        assertThat(handled).containsExactly("a");
    }

    @Test
    void aMessageAndItsPromptReplyShareOneSave() {
        deploy(this::consume);
        LongSupplier puts = () -> bench.meters.find("rivet.storage.calls").tag("operation", "kv_put").timers().stream()
                .mapToLong(Timer::count)
                .sum();
        bench.handle.sendAndWait(TEXTS, "first", Duration.ofMinutes(1));
        long before = puts.getAsLong();
        IntStream.range(0, 20).forEach(i -> bench.handle.sendAndWait(TEXTS, "next", Duration.ofMinutes(1)));
        assertThat(puts.getAsLong() - before).isBetween(20L, 25L);
    }

    @Test
    void aConsumerThatKeepsTheTurnDoesNotKeepItsMessageFromBeingSaved() {
        deploy(desk -> desk.queue().consume(Integer.class, text -> {
            handled.add(text);
            if (handled.size() == 1) {
                Waits.untilInterrupted();
            }
            return desk.note(text);
        }));
        // The wait's second call needs the turn, and so fails.
        ActorHandle<Workbench.Bench> impatient = host.actors()
                .directory(Workbench.Bench.class)
                .withTimeout(Duration.ofSeconds(1))
                .getOrCreate("bench");
        assertThatThrownBy(() -> impatient.sendAndWait(TEXTS, "a", Duration.ofSeconds(1)))
                .hasFieldOrPropertyWithValue("outcomeUnknown", true);
        host.crash();
        host.advance(Duration.ofMinutes(2));
        assertThat(bench.read(Desk::lines)).containsExactly("a");
    }

    @Test
    void aRetryWaitsAsleepAndKeepsItsCount() {
        List<Duration> times = new CopyOnWriteArrayList<>();
        AtomicInteger starts = new AtomicInteger();
        Instant start = host.now();
        RetryPolicy hourly = new RetryPolicy(3, Duration.ofHours(1), Duration.ofDays(1), false);
        deploy(desk -> {
            starts.incrementAndGet();
            desk.queue().retry(hourly).consume(Integer.class, text -> {
                times.add(Duration.between(start, desk.journal().context().now()));
                throw new IllegalStateException("down");
            });
        });
        bench.handle.send(TEXTS, "a");
        host.advance(Duration.ofMinutes(10));
        bench.run(desk -> desk.queue().pause());
        bench.run(desk -> desk.queue().resume());
        host.advance(Duration.ofDays(2));
        assertThat(times).map(Duration::toMinutes).containsExactly(0L, 60L, 180L);
        assertThat(starts).hasValue(4);
        assertThat(bench.read(Desk::deadLetters)).hasSize(1);
    }

    @Test
    void aBacklogDoesNotStarveASchedule() {
        deploy(desk -> desk.queue().consume(Integer.class, text -> {
            CompletableFuture<Void> busy = new CompletableFuture<>();
            ActorRuntime.running()
                    .orElseThrow()
                    .context()
                    .afterOutsideTurn(Duration.ofMillis(50), () -> busy.complete(null));
            Waits.inActor(busy);
            return desk.note(text);
        }));
        bench.onJob = Desk::note;
        bench.run(desk -> {
            IntStream.range(0, 100).forEach(i -> desk.queue().send("message"));
            desk.journal().scheduler().after(Duration.ofMillis(120), self -> self.job("schedule"));
        });
        host.advance(Duration.ofMinutes(1));
        assertThat(bench.read(Desk::lines).indexOf("schedule")).isBetween(2, 4);
    }

    @Test
    void messagesWaitForAReleaseThatDeclaresTheirQueueAndConsumesIt() {
        RetryPolicy hourly = new RetryPolicy(9, Duration.ofHours(1), Duration.ofHours(1), false);
        Function<Desk, Queue<String>> extra = desk -> desk.journal().context().queue("extra", String.class);
        deploy(desk -> extra.apply(desk).retry(hourly).consume(text -> {
            throw new IllegalStateException("broken");
        }));
        bench.handle.send(QueueKey.of("extra", String.class), "kept");
        host.advance(Duration.ofMinutes(1));
        deploy(desk -> {});
        host.advance(Duration.ofHours(2));
        deploy(given -> assertThat(extra.apply(given)).isNotNull());
        host.advance(Duration.ofHours(2));
        deploy(desk -> extra.apply(desk).consume(handled::add));
        host.advance(Duration.ofSeconds(1));
        assertThat(handled).containsExactly("kept");
    }

    @Test
    void aMessageThatWouldLoseAFieldIsKeptAsADeadLetter() {
        deploy(desk -> desk.journal().context().queue("typed", Old.class));
        bench.handle.send(QueueKey.of("typed", Old.class), new Old("hi", "warm"));
        deploy(desk -> desk.journal().context().queue("typed", New.class).consume(note -> handled.add(note.text())));
        host.advance(Duration.ofDays(1));
        DeadLetter letter = bench.read(Desk::deadLetters).get(0);
        assertThat(letter.error()).contains("tone");
        assertThat(letter.arguments()).containsExactly(Map.of("text", "hi", "tone", "warm"));
        assertThat(handled).isEmpty();
    }

    @Test
    void aKeptReplyExpires() {
        deploy(this::consume);
        Supplier<Integer> ask =
                () -> bench.handle.withIdempotencyKey("k").sendAndWait(TEXTS, "a", Duration.ofMinutes(1));
        assertThat(ask.get()).isOne();
        host.advance(Duration.ofMinutes(5));
        assertThat(ask.get()).isOne();
        host.advance(Duration.ofMinutes(2));
        assertThatThrownBy(ask::get).hasFieldOrPropertyWithValue("code", "queue.reply_expired");
        assertThat(bench.handle.sendAndWait(TEXTS, "b", Duration.ofMinutes(1))).isEqualTo(2);
    }

    @Test
    void aReaderTakesByTheTimeOfAcceptanceAndRepliesInALaterStart() {
        AtomicReference<String> replyTo = new AtomicReference<>();
        bench.onJob = (desk, label) -> {
            QueueReader<String> reader = QueueReader.of(desk.queue());
            if (label.equals("take")) {
                Instant accepted = reader.oldestAcceptedAt().orElseThrow();
                handled.add("early " + reader.take(accepted.minusMillis(1)).isPresent());
                QueueReader.Taken<String> taken = reader.take(accepted).orElseThrow();
                handled.add(taken.body() + " " + reader.decode(taken.stored()));
                replyTo.set(taken.replyTo());
                desk.journal().context().sleep();
            } else {
                reader.reply(replyTo.get(), 7);
            }
        };
        bench.run(desk -> {
            desk.journal().scheduler().after(Duration.ofMinutes(1), self -> self.job("take"));
            desk.journal().scheduler().after(Duration.ofMinutes(20), self -> self.job("reply"));
        });
        assertThat(bench.handle.sendAndWait(TEXTS, "a", Duration.ofHours(1))).isEqualTo(7);
        assertThat(handled).containsExactly("early false", "a a");
    }

    @Test
    void randomUseMatchesAPlainQueue() {
        Random random = new Random(16);
        Deque<String> model = new ArrayDeque<>();
        for (int round = 0; round < 300; round++) {
            Deque<String> next = new ArrayDeque<>(model);
            int added = random.nextInt(random.nextBoolean() ? 4 : 300);
            int polled = random.nextInt(random.nextBoolean() ? 4 : 300);
            int length = random.nextInt(20) == 0 ? 9000 : random.nextInt(60);
            String prefix = "x".repeat(length) + round;
            Consumer<Desk> step = desk -> {
                for (int i = 0; i < added; i++) {
                    desk.queue().send(prefix + i);
                    next.add(prefix + i);
                }
                for (int i = 0; i < polled; i++) {
                    assertThat(desk.queue().poll().orElse(null)).isEqualTo(next.poll());
                }
                assertThat(desk.queue().size()).isEqualTo(next.size());
            };
            if (random.nextInt(5) == 0) {
                bench.runAndRollBack(step);
            } else {
                bench.run(step);
                model = next;
            }
            switch (random.nextInt(12)) {
                case 0 -> host.crash();
                case 1 -> bench.sleep();
                default -> {}
            }
        }
    }

    @Test
    void aWrongDeclarationSaysWhatIsWrong() {
        bench.run(desk -> {
            Context context = desk.journal().context();
            assertThatThrownBy(() -> context.queue(TEXTS)).hasMessageContaining("declared twice");
            assertThatThrownBy(() -> context.queue("", String.class)).hasMessageContaining("must not be empty");
            assertThatThrownBy(() -> context.queue("t", Thread.class)).hasMessageContaining("A message of queue t");
            assertThatThrownBy(() -> desk.queue().capacity(0)).hasMessageContaining("from 1 to 10000000");
            assertThatThrownBy(() -> desk.queue().consume(handled::add)).hasMessageContaining("reply type Integer");
            consume(desk);
            assertThatThrownBy(() -> consume(desk)).hasMessageContaining("has a consumer already");
            assertThatThrownBy(() -> desk.queue().poll()).hasMessageContaining("has a consumer");
        });
    }
}
