package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One-way messages between actors. */
@RivetTest
class MessagesTest {
    public interface Mailbox {
        void put(String text);

        List<String> all();

        List<DeadLetter.Kind> deadLetters();
    }

    private static final RetryPolicy TWO_QUICK_TRIES =
            RetryPolicy.ofAttempts(2).withBackoff(Duration.ofMillis(20), Duration.ofMillis(20));

    private final AtomicBoolean refusingActors = new AtomicBoolean();
    private TestHost host;
    private Workbench<Journal> sender;
    private Mailbox mailbox;

    private final class MailboxActor implements Mailbox, ActorHooks {
        private final Journal journal;

        MailboxActor(Context context) {
            journal = new Journal(context);
        }

        @Override
        public void onConnect(Connection connection) {
            if (refusingActors.get()) {
                throw new UserError("closed", "Not now");
            }
        }

        @Override
        public void put(String text) {
            journal.lines().add(text);
            switch (text) {
                case "poison" -> throw new IllegalStateException("On purpose");
                case "unwanted" -> throw new UserError("unwanted", "No, thank you");
                default -> {}
            }
        }

        @Override
        public List<String> all() {
            return journal.lines();
        }

        @Override
        public List<DeadLetter.Kind> deadLetters() {
            return journal.deadLetters().stream().map(DeadLetter::kind).toList();
        }
    }

    @BeforeEach
    void start(TestHost given) {
        host = given;
        sender = new Workbench<>(host, Journal::new, type -> type.retry(TWO_QUICK_TRIES));
        host.register(TypedActor.builder(Mailbox.class, MailboxActor::new)
                .retry(TWO_QUICK_TRIES)
                .build());
        mailbox = host.actors().getOrCreate(Mailbox.class, "box");
    }

    private static void send(Journal from, List<String> texts) {
        texts.forEach(text -> from.context().send(Mailbox.class, "box", box -> box.put(text)));
    }

    /** Messages arrive in order, so nothing that was sent before the last can still come. */
    private List<String> receivedThrough(String last) {
        Waits.until(host, () -> mailbox.all().contains(last));
        return mailbox.all();
    }

    @Test
    void theyArriveOnceAndInOrderThroughCrashesAndSleep() {
        List<String> texts =
                IntStream.range(0, 6000).mapToObj(i -> "message " + i).toList();
        sender.run(journal -> send(journal, texts.subList(0, 2000)));
        host.crash();
        sender.run(journal -> send(journal, texts.subList(2000, 4000)));
        Waits.until(host, () -> !mailbox.all().isEmpty());
        host.crash();
        sender.run(journal -> send(journal, texts.subList(4000, 6000)));
        sender.sleep();
        assertThat(receivedThrough("message 5999")).isEqualTo(texts);
    }

    @Test
    void oneThatFailsOrIsUnwantedDoesNotBlockTheRestForEver() {
        sender.run(journal -> send(journal, List.of("first", "poison", "unwanted", "last")));
        assertThat(receivedThrough("last")).containsExactly("first", "last");
        assertThat(mailbox.deadLetters()).containsExactly(DeadLetter.Kind.RECEIVED_MESSAGE);
        assertThat(sender.read(Journal::deadLetters)).isEmpty();
    }

    @Test
    void oneThatTheReceiverRefusesIsKeptByItsSenderAndCanBeRetried() {
        refusingActors.set(true);
        sender.run(journal -> send(journal, List.of("hello")));
        Waits.until(host, () -> !sender.read(Journal::deadLetters).isEmpty());
        DeadLetter letter = sender.read(Journal::deadLetters).get(0);
        assertThat(letter.kind()).isEqualTo(DeadLetter.Kind.SENT_MESSAGE);
        assertThat(letter.arguments()).containsExactly("hello");

        refusingActors.set(false);
        sender.run(journal -> journal.context().deadLetters().retry(letter.id()));
        assertThat(receivedThrough("hello")).containsExactly("hello");
    }

    @Test
    void oneThatIsTooLongForItsReceiverIsADeadLetterAndItsNeighboursArrive() {
        sender.run(journal -> send(journal, List.of("first", "x".repeat(100_000), "last")));
        assertThat(receivedThrough("last")).containsExactly("first", "last");
        assertThat(sender.read(Journal::deadLetters))
                .singleElement()
                .satisfies(letter -> assertThat(letter.error()).contains("65536"));
    }

    /** A new actor under the same key counts its messages from the start, and they must not pass for repeats. */
    @Test
    void aSenderThatDestroysItselfDeliversFirstAndItsSuccessorIsANewSender() {
        sender.run(journal -> {
            journal.lines().add("old");
            send(journal, List.of("goodbye"));
            journal.context().destroy();
        });
        assertThat(receivedThrough("goodbye")).containsExactly("goodbye");
        sender.run(journal -> {
            assertThat(journal.lines()).isEmpty();
            send(journal, List.of("hello again"));
        });
        assertThat(receivedThrough("hello again")).containsExactly("goodbye", "hello again");
    }

    @Test
    void aFullOutboxFailsTheTurnEvenIfItsErrorIsCaught() {
        assertThatThrownBy(() -> sender.run(journal -> {
                    send(journal, Collections.nCopies(100_000, "undone"));
                    assertThatThrownBy(() -> send(journal, List.of("one too many")));
                }))
                .cause()
                .isInstanceOfSatisfying(
                        ActorCallException.class,
                        failure -> assertThat(failure.code()).isEqualTo("actor.outbox_full"));
        sender.run(journal -> send(journal, List.of("kept")));
        assertThat(receivedThrough("kept")).containsExactly("kept");
    }
}
