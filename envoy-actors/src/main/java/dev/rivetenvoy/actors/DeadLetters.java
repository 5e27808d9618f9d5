package dev.rivetenvoy.actors;

import java.util.stream.Stream;

/** An actor's dead letters. Use it in a turn; its changes are saved with that turn. */
public interface DeadLetters {
    /** Returns them all, read a page at a time as the stream is consumed. */
    Stream<DeadLetter> stream();

    /** Makes the work due again, with all its attempts. Returns false if there is no dead letter with this id. */
    boolean retry(String id);

    /** Gives the work up. Returns false if there is no dead letter with this id. */
    boolean delete(String id);
}
