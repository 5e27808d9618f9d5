package dev.rivetenvoy.examples.chat;

import java.time.Instant;
import java.util.List;

/** What a browser can do in a room. */
public interface ChatRoom {
    /** One thing that somebody said. */
    record Message(long id, String from, String text, Instant at) {}

    /** What a room tells its connections. */
    interface Events {
        void message(Message message);

        void members(List<String> names);
    }

    void say(String text);

    List<Message> recent();

    List<String> members();
}
