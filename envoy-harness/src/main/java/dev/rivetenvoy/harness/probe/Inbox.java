package dev.rivetenvoy.harness.probe;

import dev.rivetenvoy.actors.QueueKey;
import java.util.List;

/** An actor that consumes a queue. Its contract is in acceptance/flow-actors.md. */
public interface Inbox {
    QueueKey<Text, Receipt> NOTES = QueueKey.of("notes", Text.class, Receipt.class);

    record Receipt(int seq, String text) {}

    record Info(String instance) {}

    Info info();

    List<String> history();

    void add(String text);

    void pause();

    void resume();

    void sleep();
}
