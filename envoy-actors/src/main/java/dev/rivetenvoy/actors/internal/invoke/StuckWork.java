package dev.rivetenvoy.actors.internal.invoke;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.Layout;
import dev.rivetenvoy.actors.internal.turn.Turn;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The note that tells the next start which durable work the actor was crashed for, so that it counts that attempt. */
public final class StuckWork {
    private StuckWork() {}

    /** From any thread. */
    static CompletableFuture<Void> note(Turn turn, String workId) {
        return turn.leaveNote(Layout.STUCK_WORK, workId.getBytes(UTF_8));
    }

    /** In a turn: returns the id that an earlier start has noted. */
    public static Optional<String> id(Turn turn) {
        Cell note = turn.data().get(Layout.STUCK_WORK);
        return note.isPresent() ? Optional.of(new String(note.bytes(), UTF_8)) : Optional.empty();
    }

    /** In a transaction. */
    public static void forget(Turn turn) {
        turn.data().delete(Layout.STUCK_WORK);
    }
}
