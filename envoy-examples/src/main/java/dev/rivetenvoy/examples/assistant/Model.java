package dev.rivetenvoy.examples.assistant;

import java.io.IOException;
import java.util.List;

/** A language model. Put a real one's client behind this. */
public interface Model {
    /** Takes a reply's tokens as they come. */
    interface Tokens {
        void accept(String token) throws IOException;
    }

    /** A stand-in, which only repeats the last message, slowly. */
    Model STAND_IN = (history, tokens) -> {
        String reply = "That is message " + (history.size() + 1) / 2 + " from you: "
                + history.get(history.size() - 1).text();
        for (String token : reply.split("(?<= )", -1)) {
            Thread.sleep(40);
            tokens.accept(token);
        }
    };

    /** Writes the reply to the last message. */
    void reply(List<Conversation.Message> history, Tokens tokens) throws IOException, InterruptedException;
}
