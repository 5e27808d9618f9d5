package dev.rivetenvoy.workflows;

import dev.rivetenvoy.actors.UserError;
import org.jspecify.annotations.Nullable;

/**
 * A queue's message whose sender may be waiting. Answer it in a turn: in {@link Flow#runInTurn} or {@link
 * StepContext#onSuccess}. The answer leaves once that turn is saved.
 *
 * @param <M> the type of the message
 */
public interface Received<M> {
    /** Returns what was sent. */
    M body();

    /** Gives the sender a reply, which is any value that could be an action's result. */
    void reply(@Nullable Object reply);

    /** Gives the sender an error. */
    void refuse(UserError error);
}
