package dev.rivetenvoy.actors.internal.wire;

import dev.rivetenvoy.actors.Undefined;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message between a client and an actor. Its values are trees. */
public sealed interface Frame {
    record ActionRequest(long id, String name, List<?> args) implements Frame {}

    record Subscription(String eventName, boolean subscribe) implements Frame {}

    record Init(String actorId, String connectionId) implements Frame {}

    /** It has no {@code actionId} if the whole connection failed, or over HTTP. */
    record Failure(
            String group,
            String code,
            String message,
            @Nullable Object metadata,
            @Nullable Long actionId) implements Frame {
        public static Failure of(String fullCode, String message) {
            int dot = fullCode.indexOf('.');
            return new Failure(
                    fullCode.substring(0, Math.max(0, dot)), fullCode.substring(dot + 1), message, null, null);
        }

        public Failure answering(@Nullable Long id) {
            return new Failure(group, code, message, metadata, id);
        }

        public Failure withMetadata(@Nullable Object tree) {
            return new Failure(group, code, message, tree, actionId);
        }

        public String fullCode() {
            return group + "." + code;
        }
    }

    record ActionResponse(long id, @Nullable Object output) implements Frame {}

    record Emitted(String name, List<?> args) implements Frame {}

    /** Reads an argument list. As with the official SDK, a value that is no array is the only argument. */
    static List<?> arguments(@Nullable Object tree) {
        return tree instanceof List<?> list
                ? list
                : tree == null || tree == Undefined.VALUE ? List.of() : List.of(tree);
    }
}
