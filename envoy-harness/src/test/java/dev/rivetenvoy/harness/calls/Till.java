package dev.rivetenvoy.harness.calls;

import dev.rivetenvoy.actors.ActorsOnly;
import java.util.List;

/** An actor that tells how it was called. */
public interface Till {
    long add(long amount);

    long addThenRefuse(long amount);

    long commitThenRefuse(long amount);

    /** Adds, and then gives up the turn until the test lets it go on. */
    long addThenWait(long amount);

    long total();

    void announce();

    /** Keeps the list that it is given, and returns the one that it kept before. */
    List<String> swap(List<String> next);

    String transport();

    int connections();

    String callingActor();

    @ActorsOnly
    String vault();

    void destroy();

    interface Events {
        void announced();
    }
}
