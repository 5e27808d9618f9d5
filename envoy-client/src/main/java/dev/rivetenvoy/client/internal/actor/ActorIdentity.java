package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.internal.observe.ActorLog;
import dev.rivetenvoy.protocol.Command;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the engine's start command says of an actor. */
final class ActorIdentity {
    final ActorLog log;
    final @Nullable String key;
    final long createTs;
    final boolean isFirstStart;
    private final byte @Nullable [] input;

    ActorIdentity(String actorId, long generation, Command.Start start) {
        log = new ActorLog(start.name(), actorId, generation);
        // Engine 3 gives an actor without a key the empty one.
        key = start.key() == null || start.key().isEmpty() ? null : start.key();
        createTs = start.createTs();
        // Engine 2 counts from 1, so there no start is known to be the first.
        isFirstStart = generation == 0;
        input = start.input();
    }

    String id() {
        return log.id();
    }

    String name() {
        return log.name();
    }

    long generation() {
        return log.generation();
    }

    Optional<byte[]> copyOfInput() {
        return Optional.ofNullable(input).map(byte[]::clone);
    }

    @Override
    public String toString() {
        return log.toString();
    }
}
