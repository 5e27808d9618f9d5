package dev.rivetenvoy.harness.turns;

import static dev.rivetenvoy.harness.turns.Desk.TEXTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.Invocation;
import dev.rivetenvoy.actors.QueueKey;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.probe.Inbox;
import dev.rivetenvoy.harness.probe.InboxActor;
import dev.rivetenvoy.harness.probe.Text;
import dev.rivetenvoy.harness.turns.Workbench.Bench;
import io.micrometer.core.instrument.DistributionSummary;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The promises of docs/queues.md. */
@RivetTest
class QueuesTest {
    private static final Duration LONG = Duration.ofMinutes(2);
    private static final RetryPolicy THRICE =
            RetryPolicy.ofAttempts(3).withBackoff(Duration.ofMillis(20), Duration.ofMillis(40));

    /** Every attempt, also those that were undone. */
    private final List<String> attempts = new CopyOnWriteArrayList<>();

    private volatile BiConsumer<Desk, String> afterNoting = (desk, text) -> {};
    private TestHost host;
    private Workbench<Desk> bench;

    @BeforeEach
    void keep(TestHost given) {
        host = given;
    }

    private void start(Consumer<Desk> declare, UnaryOperator<TypedActor<Bench>> options) {
        bench = new Workbench<>(
                host,
                context -> {
                    Desk desk = new Desk(context);
                    declare.accept(desk);
                    return desk;
                },
                options);
    }

    private void start(Consumer<Desk> declare) {
        start(declare, UnaryOperator.identity());
    }

    private void consume(Desk desk) {
        desk.queue().retry(THRICE).consume(Integer.class, text -> handle(desk, text));
    }

    private int handle(Desk desk, String text) {
        attempts.add(text);
        int line = desk.note(text);
        afterNoting.accept(desk, text);
        return line;
    }

    private int ask(String text) {
        return bench.handle.sendAndWait(TEXTS, text, LONG);
    }

    private ActorCallException failureOf(Runnable call) {
        ActorCallException failure = catchThrowableOfType(ActorCallException.class, call::run);
        assertThat(failure).isNotNull();
        return failure;
    }

    private HttpRequest.Builder request(String queue, String json) {
        HttpRequest raw = host.request(bench.handle.id(), "/x").build();
        return HttpRequest.newBuilder(raw, (name, value) -> true)
                .uri(URI.create(raw.uri().toString().replace("/request/x", "/queue/" + queue)))
                .POST(HttpRequest.BodyPublishers.ofString(json));
    }

    private String post(String json) {
        return answerTo(request("texts", json));
    }

    private String answerTo(HttpRequest.Builder request) {
        HttpResponse<String> response = host.send(request);
        return response.statusCode() + " " + response.body();
    }

    @Test
    void messagesFromInsideAndOutsideAreHandledInOrder() {
        start(this::consume);
        bench.handle.send(TEXTS, "java");
        bench.run(desk -> desk.sendAll("inside"));
        bench.runAndRollBack(desk -> desk.sendAll("undone"));
        assertThat(post("{\"body\":\"http\"}")).isEqualTo("200 {\"status\":\"completed\"}");
        assertThat(post("{\"body\":\"waits\",\"wait\":true}"))
                .isEqualTo("200 {\"status\":\"completed\",\"response\":4}");
        try (ActorConnection<Bench> connection = bench.handle.connect()) {
            assertThat(connection.sendAndWait(TEXTS, "connection", LONG)).isEqualTo(5);
        }
        assertThat(attempts).containsExactly("java", "inside", "http", "waits", "connection");
    }

    @Test
    void aBacklogGoesOnAfterACrashAndIsAppliedOnce() {
        start(this::consume);
        String[] texts = IntStream.range(0, 3000).mapToObj(i -> "text " + i).toArray(String[]::new);
        CompletableFuture<Void> never = new CompletableFuture<>();
        afterNoting = (desk, text) -> {
            if (text.equals("text 1500") && attempts.indexOf(text) == attempts.size() - 1) {
                Waits.inActor(never);
            }
        };
        bench.run(desk -> desk.sendAll(texts));
        Waits.until(host, () -> attempts.contains("text 1500"));
        host.crash();
        if (host.config().platform().isEmpty()) {
            // The acceptance suite waits the half minute after which a real engine wakes it unasked.
            bench.run(desk -> {});
        }
        Waits.until(host, () -> attempts.contains("text 2999"));
        assertThat(bench.read(Desk::lines)).containsExactly(texts);
    }

    @Test
    void aFailureIsUndoneAndTriedAgainBeforeAnyLaterMessage() {
        start(this::consume);
        afterNoting = (desk, text) -> {
            if (attempts.size() < 3) {
                throw new IllegalStateException("not yet");
            }
        };
        bench.run(desk -> desk.sendAll("shaky"));
        assertThat(ask("next")).isEqualTo(2);
        assertThat(attempts).containsExactly("shaky", "shaky", "shaky", "next");
    }

    @Test
    void aUserErrorIsTheAnswerAndEndsTheMessage() {
        start(this::consume);
        afterNoting = (desk, text) -> {
            if (text.equals("rude")) {
                throw new UserError("rude", "Be polite", Map.of("word", text));
            }
        };
        ActorCallException failure = failureOf(() -> ask("rude"));
        assertThat(failure.code()).isEqualTo("user.rude");
        assertThat(failure.outcomeUnknown()).isFalse();
        assertThat(failure.metadata(Map.class)).contains(Map.of("word", "rude"));
        assertThat(post("{\"body\":\"rude\",\"wait\":true}")).startsWith("400").contains("Be polite");
        assertThat(ask("kind")).isOne();
        assertThat(attempts).containsExactly("rude", "rude", "kind");
    }

    @Test
    void aMessageThatRunsOutOfAttemptsIsADeadLetterThatCanBeRetried() {
        start(this::consume);
        afterNoting = (desk, text) -> {
            if (text.equals("poison")) {
                throw new IllegalStateException("secret");
            }
        };
        ActorCallException failure = failureOf(() -> ask("poison"));
        assertThat(failure.code()).isEqualTo("queue.message_failed");
        assertThat(failure).hasMessageNotContaining("secret");
        assertThat(ask("next")).isOne();
        DeadLetter letter = bench.read(Desk::deadLetters).get(0);
        assertThat(List.of(letter.kind(), letter.action(), letter.arguments(), letter.attempts()))
                .containsExactly(DeadLetter.Kind.QUEUE_MESSAGE, "texts", List.of("poison"), 3);
        assertThat(bench.meters
                        .get("rivet.dead.letters")
                        .tag("kind", "queue_message")
                        .counter()
                        .count())
                .isOne();

        afterNoting = (desk, text) -> {};
        bench.sleep();
        bench.run(desk -> desk.journal().context().deadLetters().retry(letter.id()));
        Waits.until(host, () -> bench.read(Desk::lines).equals(List.of("next", "poison")));
    }

    @Test
    void aPauseOutlivesASleepAndAWaitThatTimesOutLeavesItsMessage() {
        start(this::consume);
        bench.run(desk -> desk.queue().pause());
        assertThat(post("{\"body\":\"a\",\"wait\":true,\"timeout\":0}")).isEqualTo("200 {\"status\":\"timedOut\"}");
        assertThat(post("{\"body\":\"b\",\"wait\":true,\"timeout\":30}")).isEqualTo("200 {\"status\":\"timedOut\"}");
        bench.sleep();
        ActorCallException failure = failureOf(() -> bench.handle.sendAndWait(TEXTS, "c", Duration.ofMillis(30)));
        assertThat(failure.code()).isEqualTo("queue.wait_timed_out");
        assertThat(failure.outcomeUnknown()).isTrue();
        assertThat(attempts).isEmpty();
        bench.run(desk -> desk.queue().resume());
        assertThat(ask("d")).isEqualTo(4);
    }

    @Test
    void aConsumerThatHasGivenUpItsTurnIsNotBegunAgainByAResume() {
        start(this::consume);
        CompletableFuture<Void> gate = new CompletableFuture<>();
        afterNoting = (desk, text) -> desk.journal().context().runOutsideTurn(() -> Waits.inActor(gate));
        bench.run(desk -> desk.sendAll("slow", "later"));
        Waits.until(host, () -> !attempts.isEmpty());
        bench.run(desk -> desk.queue().pause());
        bench.run(desk -> desk.queue().resume());
        assertThat(bench.<Integer>read(desk -> desk.queue().size())).isEqualTo(2);
        assertThat(attempts).containsExactly("slow");
        gate.complete(null);
        assertThat(ask("last")).isEqualTo(3);
    }

    @Test
    void aStopEndsAWaitOverHttpAtOnceAndDoesNotAskForARepeat() {
        start(
                desk -> {},
                type -> type.intercept(call -> {
                    call.context().sleep();
                    return call.proceed();
                }));
        bench.handle.id();
        Instant before = host.now();
        assertThat(post("{\"body\":\"a\",\"wait\":true}")).isEqualTo("200 {\"status\":\"timedOut\"}");
        assertThat(host.now()).isBefore(before.plusSeconds(15));
        assertThat(bench.<Integer>read(desk -> desk.queue().size())).isOne();
    }

    @Test
    void aStopLetsTheMessageInHandFinishAndReply() {
        start(this::consume);
        afterNoting = (desk, text) -> {
            Context context = desk.journal().context();
            context.sleep();
            context.runOutsideTurn(() -> {
                CompletableFuture<Void> stopping = new CompletableFuture<>();
                ActorRuntime.running().orElseThrow().postWhenStopping(() -> stopping.complete(null));
                Waits.inActor(stopping);
            });
        };
        assertThat(post("{\"body\":\"a\",\"wait\":true}")).isEqualTo("200 {\"status\":\"completed\",\"response\":1}");
        assertThat(bench.read(Desk::lines)).containsExactly("a");
    }

    @Test
    void aJavaSenderGetsItsReplyThroughASleepAndACrash() {
        AtomicInteger starts = new AtomicInteger();
        start(desk -> {
            ActorContext actor = ActorRuntime.running().orElseThrow().context();
            switch (starts.incrementAndGet()) {
                case 1 -> actor.after(Duration.ofMillis(500), actor::sleep);
                case 2 ->
                    actor.after(Duration.ofMillis(500), () -> actor.crash(new IllegalStateException("on purpose")));
                default -> consume(desk);
            }
        });
        assertThat(ask("patient")).isOne();
        assertThat(ask("next")).isEqualTo(2);
        assertThat(starts).hasValue(3);
    }

    @Test
    void aJavaSendWhoseAnswerIsLostIsAcceptedOnce() {
        AtomicInteger sends = new AtomicInteger();
        start(
                this::consume,
                type -> type.intercept(call -> {
                    if (call.kind() == Invocation.Kind.QUEUE_SEND && sends.incrementAndGet() <= 2) {
                        host.link().cut();
                    }
                    return call.proceed();
                }));
        bench.handle.send(TEXTS, "a");
        assertThat(ask("b")).isEqualTo(2);
        assertThat(bench.read(Desk::lines)).containsExactly("a", "b");
    }

    @Test
    void theConnectHookMayRefuseAJavaSender() {
        ActorDirectory<Inbox> inboxes = host.register(Inbox.class, InboxActor::new);
        ActorHandle<Inbox> banned = inboxes.withParams(Map.of("name", "banned")).getOrCreate("inbox");
        assertThat(failureOf(() -> banned.send(Inbox.NOTES, new Text("a"))).code())
                .isEqualTo("user.banned");
        assertThat(inboxes.getOrCreate("inbox").sendAndWait(Inbox.NOTES, new Text("b"), LONG))
                .isEqualTo(new Inbox.Receipt(1, "b"));
    }

    @Test
    void aReplyThatIsTooLongFailsOnlyTheWait() {
        QueueKey<String, String> wordy = QueueKey.of("wordy", String.class, String.class);
        start(
                desk -> desk.journal()
                        .context()
                        .queue(wordy)
                        .consume(String.class, text -> text.repeat(2000 * desk.note(text))),
                type -> type.maxOutgoingBytes(1024));
        ActorCallException failure = failureOf(() -> bench.handle.sendAndWait(wordy, "a", LONG));
        assertThat(failure.code()).isEqualTo("message.outgoing_too_long");
        assertThat(failure.outcomeUnknown()).isTrue();
        assertThat(bench.read(Desk::lines)).containsExactly("a");
    }

    @Test
    void aSendWithAnIdempotencyKeyIsAcceptedOnceAndRepeatsGetItsReply() {
        start(this::consume);
        for (int i = 0; i < 2; i++) {
            bench.handle.withIdempotencyKey("k1").send(TEXTS, "a");
            assertThat(bench.handle.withIdempotencyKey("k2").sendAndWait(TEXTS, "b", LONG))
                    .isEqualTo(2);
            assertThat(answerTo(
                            request("texts", "{\"body\":\"c\",\"wait\":true}").header("Idempotency-Key", "k3")))
                    .isEqualTo("200 {\"status\":\"completed\",\"response\":3}");
            bench.sleep();
        }
        assertThat(failureOf(() -> bench.handle.withIdempotencyKey("k1").send(TEXTS, "other"))
                        .code())
                .isEqualTo("actor.idempotency_key_reused");
        assertThat(attempts).containsExactly("a", "b", "c");
    }

    @Test
    void whatIsRefusedGetsAClearErrorAndStoresNothing() {
        start(desk -> desk.queue().capacity(2));
        assertThat(answerTo(request("other", "{\"body\":\"a\"}")))
                .startsWith("404")
                .contains("\"queue\"", "not_found");
        assertThat(post("{\"body\":[1]}")).startsWith("400").contains("validation_error", "queue texts");
        assertThat(post("{}")).startsWith("400").contains("must have a body");
        assertThat(post("{\"body\":\"a\",\"wait\":1}")).startsWith("400").contains("invalid_request");
        assertThat(post("{\"body\":\"a\",\"wait\":true,\"timeout\":-1}"))
                .startsWith("400")
                .contains("not negative");
        assertThat(post("{\"body\":\"" + "x".repeat(70_000) + "\"}")).contains("incoming_too_long");
        assertThat(answerTo(request("texts", "").GET())).startsWith("405");
        assertThat(failureOf(() -> bench.handle.send(QueueKey.of("texts", Integer.class), 1))
                        .code())
                .isEqualTo("actor.validation_error");
        assertThatThrownBy(() -> bench.run(desk -> desk.sendAll("x".repeat(16 << 20))))
                .cause()
                .hasMessageContaining("the limit is");

        bench.run(desk -> desk.sendAll("a", "b"));
        ActorCallException full = failureOf(() -> ask("c"));
        assertThat(List.of(
                        full.code(),
                        full.outcomeUnknown(),
                        full.metadata(Map.class).orElseThrow().toString()))
                .containsExactly("queue.full", false, "{limit=2}");
        assertThatThrownBy(() -> bench.run(desk -> desk.sendAll("c"))).cause().hasMessageContaining("is full");
        bench.run(desk -> assertThat(List.of(
                        desk.queue().poll(), desk.queue().poll(), desk.queue().poll()))
                .containsExactly(Optional.of("a"), Optional.of("b"), Optional.empty()));
        assertThat(bench.meters.get("rivet.actor.queue.full").counter().count()).isEqualTo(2);
    }

    @Test
    void interceptorsSeeTheSendAndTheConsumerAndMayRefuseASender() {
        List<String> seen = new CopyOnWriteArrayList<>();
        start(
                this::consume,
                type -> type.intercept(call -> {
                    if (call.arguments().contains("spam")) {
                        throw new UserError("spam", "No spam");
                    }
                    if (call.kind() != Invocation.Kind.ACTION) {
                        seen.add(call.kind() + " " + call.name() + " " + call.arguments() + " "
                                + call.caller()
                                        .map(sender -> sender.request().path())
                                        .orElse("-"));
                    }
                    return call.arguments().contains("swallowed") ? null : call.proceed();
                }));
        assertThat(failureOf(() -> bench.handle.send(TEXTS, "spam")).code()).isEqualTo("user.spam");
        assertThat(ask("ham")).isOne();
        assertThat(seen).containsExactly("QUEUE_SEND texts [ham] /queue/texts", "QUEUE_MESSAGE texts [ham] -");
        assertThat(post("{\"body\":\"swallowed\"}")).startsWith("403");
        assertThat(bench.read(Desk::lines)).containsExactly("ham");
    }

    @Test
    void aBatchThatFailsIsHandledOneByOneSoThatABadMessageHarmsNoOther() {
        List<List<String>> batches = new CopyOnWriteArrayList<>();
        start(desk -> desk.queue().retry(RetryPolicy.ofAttempts(1)).consumeBatches(3, Integer.class, texts -> {
            batches.add(texts);
            return texts.stream().map(text -> handle(desk, text)).toList();
        }));
        afterNoting = (desk, text) -> {
            if (text.equals("e")) {
                throw new IllegalStateException("bad");
            } else if (text.equals("h")) {
                throw new UserError("bad", "Bad");
            }
        };
        bench.run(desk -> desk.sendAll("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"));
        Waits.until(host, () -> attempts.contains("k"));
        assertThat(ask("l")).isEqualTo(10);
        assertThat(batches)
                .map(batch -> String.join("", batch))
                .containsExactly("abc", "def", "d", "e", "f", "ghi", "g", "h", "i", "jk", "l");
        assertThat(String.join("", bench.read(Desk::lines))).isEqualTo("abcdfgijkl");
        assertThat(bench.read(Desk::deadLetters)).map(DeadLetter::arguments).containsExactly(List.of("e"));
    }

    @Test
    void metersCountWhatWasSaved() {
        start(this::consume);
        bench.runAndRollBack(desk -> desk.sendAll("undone"));
        bench.run(desk -> desk.sendAll("a", "b", "c"));
        Waits.until(
                host,
                () -> bench.meters.get("rivet.actor.queue.latency").timer().count() == 3);
        DistributionSummary size = bench.meters
                .get("rivet.actor.queue.size")
                .tags(
                        "actor.name",
                        "bench",
                        "queue",
                        "texts",
                        "pool",
                        host.config().pool())
                .summary();
        assertThat(List.of(size.count(), size.max())).containsExactly(3L, 3.0);
    }
}
