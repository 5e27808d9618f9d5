package dev.rivetenvoy.actors.internal.invoke;

import dev.rivetenvoy.actors.CallingActor;
import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Invocation;
import org.jspecify.annotations.Nullable;

/**
 * What started a call of one of the actor's methods.
 *
 * @param callingActor known without a connection when a dead letter is retried
 * @param workId the id of the durable work, or of the repeatable call, that this is an attempt of
 */
public record Origin(
        Invocation.Kind kind,
        @Nullable Connection caller,
        @Nullable CallingActor callingActor,
        @Nullable String workId) {
    public Origin(Invocation.Kind kind, @Nullable Connection caller, @Nullable String workId) {
        this(kind, caller, actorOf(caller), workId);
    }

    static @Nullable CallingActor actorOf(@Nullable Connection caller) {
        return caller == null ? null : caller.callingActor().orElse(null);
    }
}
