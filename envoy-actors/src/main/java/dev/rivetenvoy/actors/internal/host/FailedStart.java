package dev.rivetenvoy.actors.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.Layout;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.actors.internal.turn.TurnData;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.Step;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The note that a failed start leaves for the next. The engine hands no request to an actor that has not started, so the
 * inspector could not otherwise reach it.
 */
final class FailedStart {
    private static final Logger LOG = LoggerFactory.getLogger(FailedStart.class);

    /** An older note is ignored, since a new release may have come meanwhile. */
    private static final Duration VALIDITY = Duration.ofMinutes(1);

    private static final int MAX_CHARS = 2000;

    private FailedStart() {}

    /** In a turn: removes the note, and returns its reason if it is recent. */
    static Optional<String> take(ActorContext actor, TurnData data) {
        Cell note = data.get(Layout.FAILED_START);
        if (!note.isPresent()) {
            return Optional.empty();
        }
        data.delete(Layout.FAILED_START);
        BareReader in = new BareReader(note.bytes());
        return actor.now().toEpochMilli() - in.i64() < VALIDITY.toMillis() ? Optional.of(in.str()) : Optional.empty();
    }

    /** Runs the start, and leaves a note if it throws, or is still running when the start's time is nearly up. */
    static void watch(ActorContext actor, Turn turn, Step<Exception> start) throws Exception {
        Duration timeout = actor.config().startTimeout();
        // A start that still ends in time leaves the note behind, which costs at most one needless repair start.
        Handle watch = actor.afterOutsideTurn(
                timeout.multipliedBy(9).dividedBy(10),
                () -> leave(actor, turn, "The start did not end within " + timeout.toMillis() + " ms"));
        try {
            start.run();
        } catch (Exception | Error failure) {
            leave(actor, turn, failure.toString());
            throw failure;
        } finally {
            watch.close();
        }
    }

    private static void leave(ActorContext actor, Turn turn, String reason) {
        byte[] note = new BareWriter()
                .i64(actor.now().toEpochMilli())
                .data(reason.substring(0, Math.min(reason.length(), MAX_CHARS)).getBytes(UTF_8))
                .toByteArray();
        try {
            actor.await(turn.leaveNote(Layout.FAILED_START, note));
        } catch (RuntimeException unsaved) {
            LOG.debug("{}: the note of its failed start was not saved", actor, unsaved);
        }
    }
}
