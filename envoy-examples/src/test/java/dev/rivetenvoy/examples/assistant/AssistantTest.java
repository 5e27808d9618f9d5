package dev.rivetenvoy.examples.assistant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.examples.assistant.Assistant.Update;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@RivetTest(engine = RivetTest.IN_MEMORY)
class AssistantTest {
    /** Each of the two texts has a moment before its tokens and one between them, and each of two bookings one on each side. */
    private static final int MOMENTS = 8;

    private final ShakyAgency agency = new ShakyAgency();
    private final AtomicInteger momentsLeft = new AtomicInteger(-1);
    private TestHost host;
    private ActorHandle<Assistant> handle;
    private Assistant ann;

    @BeforeEach
    void host(TestHost given) {
        host = given;
        Model model = (prompt, tokens) -> {
            moment();
            tokens.accept("Very ");
            moment();
            tokens.accept("well.");
            return "Very well.";
        };
        Agency watched = new Agency() {
            @Override
            public String book(String reference, String plan) throws IOException {
                moment();
                try {
                    return agency.book(reference, plan);
                } finally {
                    moment();
                }
            }

            @Override
            public void refund(String reference) {
                agency.refund(reference);
            }
        };
        handle = host.register(Assistant.class, context -> new AssistantActor(context, model, watched))
                .getOrCreate("ann");
        ann = handle.proxy();
    }

    static IntStream moments() {
        return IntStream.range(0, MOMENTS);
    }

    @ParameterizedTest
    @MethodSource("moments")
    void theToolIsChargedOnceWhereverTheHostDies(int moment) {
        momentsLeft.set(moment);
        ann.ask("trip", "Lisbon");
        crashAndLeaveAlone(Duration.ofDays(2));
        ann.approve("trip", true);
        crashAndLeaveAlone(Duration.ofMinutes(1));

        assertThat(momentsLeft.get()).as("it came to that moment").isNegative();
        assertThat(agency.charges()).isEqualTo(1);
        assertThat(screen(ann.updatesAfter(0))).containsExactly("Very well.", "NEEDS_APPROVAL", "Very well.", "DONE");
        assertThat(ann.answer("trip")).isEqualTo("Very well.");
    }

    @Test
    void aPlanThatNobodyApprovesIsDroppedAfterThreeDays() {
        ann.ask("trip", "Lisbon");
        host.advance(Duration.ofDays(3).plusMinutes(1));

        assertThat(screen(ann.updatesAfter(0))).endsWith("NEEDS_APPROVAL", "STOPPED");
        assertThatThrownBy(() -> ann.answer("trip")).hasMessageContaining("not approved");
        assertThat(agency.charges()).isZero();
    }

    @Test
    void aBookingThatIsCancelledInFlightIsRefunded() {
        momentsLeft.set(3);
        ann.ask("trip", "Lisbon");
        ann.approve("trip", true);
        host.advance(Duration.ofSeconds(5));
        assertThat(agency.charges()).isEqualTo(1);
        ann.cancel("trip");

        assertThatThrownBy(() -> ann.answer("trip")).hasMessageContaining("cancelled");
        assertThat(agency.charges()).isZero();
    }

    @Test
    void aClientThatWasAwayCatchesUpFromTheLastUpdateThatItSaw() {
        List<Update> seen = new CopyOnWriteArrayList<>();
        momentsLeft.set(1);
        try (ActorConnection<Assistant> connection = handle.connect(Assistant.Events.class, seen::add)) {
            connection.proxy().ask("trip", "Lisbon");
            host.advance(Duration.ofSeconds(5));
        }
        assertThat(screen(seen)).containsExactly("Very ");

        crashAndLeaveAlone(Duration.ofMinutes(1));
        seen.addAll(ann.updatesAfter(seen.get(seen.size() - 1).number()));
        assertThat(screen(seen)).containsExactly("Very well.", "NEEDS_APPROVAL");
    }

    private void crashAndLeaveAlone(Duration time) {
        host.advance(Duration.ofSeconds(5));
        host.crash();
        host.advance(time);
    }

    /** At the chosen moment the step hangs, until its host dies or it is cancelled. */
    private void moment() throws InterruptedIOException {
        if (momentsLeft.getAndDecrement() == 0) {
            try {
                host.config().platform().orElseThrow().await(new CompletableFuture<>());
            } catch (InterruptedException ended) {
                throw new InterruptedIOException();
            }
        }
    }

    /** What a page would show. */
    private static List<String> screen(List<Update> updates) {
        List<String> lines = new ArrayList<>(List.of(""));
        for (Update update : updates) {
            String text = lines.remove(lines.size() - 1);
            switch (update.kind()) {
                case TEXT_BEGINS -> lines.add("");
                case TOKEN -> lines.add(text + update.text());
                default -> lines.addAll(List.of(text, update.kind().name(), ""));
            }
        }
        return lines.stream().filter(line -> !line.isEmpty()).toList();
    }
}
