package dev.rivetenvoy.examples.assistant;

import java.util.List;

/** One person's assistant. It plans what they ask for, and books it once they approve. */
public interface Assistant {
    /** What has happened to a task. */
    enum Kind {
        /** The model begins a text. If one was unfinished, this replaces it. */
        TEXT_BEGINS,
        TOKEN,
        NEEDS_APPROVAL,
        DONE,
        /** It was refused, cancelled or has failed, and nothing stays booked. */
        STOPPED
    }

    /** One item of the feed. They are numbered from 1, with no gaps. */
    record Update(int number, String task, Kind kind, String text) {}

    /** What connected clients hear. */
    interface Events {
        void update(Update update);
    }

    /** Begins a task. Asking again with the same id does nothing, so a client may repeat this. */
    void ask(String task, String question);

    void approve(String task, boolean isApproved);

    void cancel(String task);

    /** Waits for the task's answer. */
    String answer(String task);

    /** Returns up to 1,000 updates that came after the numbered one. A client that has reconnected catches up with this. */
    List<Update> updatesAfter(int number);
}
