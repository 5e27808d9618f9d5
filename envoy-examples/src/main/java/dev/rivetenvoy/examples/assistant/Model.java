package dev.rivetenvoy.examples.assistant;

import java.io.IOException;
import java.util.function.Consumer;

/** A language model. Put a real one's client behind this. */
public interface Model {
    /** A stand-in, which only repeats the prompt, slowly. */
    Model STAND_IN = (prompt, tokens) -> {
        for (String token : prompt.split("(?<= )", -1)) {
            Thread.sleep(100);
            tokens.accept(token);
        }
        return prompt;
    };

    /** Hands over each token as it comes, and returns the whole text. */
    String write(String prompt, Consumer<String> tokens) throws IOException, InterruptedException;
}
