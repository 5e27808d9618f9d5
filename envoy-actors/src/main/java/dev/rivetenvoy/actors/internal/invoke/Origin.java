package dev.rivetenvoy.actors.internal.invoke;

import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Invocation;
import org.jspecify.annotations.Nullable;

/**
 * What started a call of one of the actor's methods.
 *
 * @param workId the id of the durable work that the call is an attempt of, if it is one
 */
public record Origin(
        Invocation.Kind kind,
        @Nullable Connection caller,
        @Nullable String workId) {
    public static Origin action(Connection caller) {
        return new Origin(Invocation.Kind.ACTION, caller, null);
    }
}
