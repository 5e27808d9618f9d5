package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Work;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Lets a layer above this one save what a turn changed, and order other effects behind those saves. */
public interface TurnListener {
    /**
     * Runs in the turn, just before it ends or is given up. It must not give up the turn itself. An exception crashes
     * the actor.
     */
    default void onTurnEnd() {}

    /** Returns when the work that runs on this thread times out, on the clock of {@link ActorRuntime#nanoTime}. */
    default OptionalLong deadlineNanos() {
        return OptionalLong.empty();
    }

    /**
     * Carries out {@link ActorRuntime#giveUpTurn}. A layer that saves at the end of a turn overrides this to wait for that
     * save before the work begins.
     */
    default <T extends @Nullable Object, E extends Exception> T outsideTurn(ActorContext actor, Work<T, E> work)
            throws E {
        return actor.outsideTurn(work);
    }
}
