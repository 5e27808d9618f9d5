package dev.rivetenvoy.harness.turns;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.Queue;
import dev.rivetenvoy.actors.QueueKey;
import java.util.List;

/** What the actor of the queue tests declares: a journal, and a queue of texts whose replies are line numbers. */
record Desk(Journal journal, Queue<String> queue) {
    static final QueueKey<String, Integer> TEXTS = QueueKey.of("texts", String.class, Integer.class);

    Desk(Context context) {
        this(new Journal(context), context.queue(TEXTS));
    }

    /** Returns the number of the new line. */
    int note(String text) {
        journal.lines().add(text);
        return journal.lines().size();
    }

    void sendAll(String... texts) {
        List.of(texts).forEach(queue::send);
    }

    List<DeadLetter> deadLetters() {
        return journal.deadLetters();
    }

    List<String> lines() {
        return journal.copy();
    }
}
