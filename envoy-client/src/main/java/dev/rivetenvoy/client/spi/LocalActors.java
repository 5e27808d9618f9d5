package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.ActorContext;
import java.util.Optional;

/**
 * Finds the actors on this host that can be called without going through the engine. An actor is found only while it runs
 * under a valid lease, and has not been asked to sleep, stop or be destroyed. Thread-safe, and it never waits.
 */
public interface LocalActors {
    /** Finds an actor by the engine's id for it. */
    Optional<LocalActor> find(String actorId);

    /** Finds an actor by its type's name and its key, spelled as {@link ActorContext#key} gives it. */
    Optional<LocalActor> find(String name, String key);
}
