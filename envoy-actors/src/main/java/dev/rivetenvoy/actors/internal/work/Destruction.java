package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.internal.invoke.RefusedException;
import dev.rivetenvoy.actors.internal.store.Layout;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.util.function.Supplier;

/**
 * An actor's request to be destroyed. It is stored with its turn, so it outlives a crash, and goes to the engine once the
 * outbox is empty. Used in a turn.
 */
public final class Destruction {
    private final ActorContext actor;
    private final Turn turn;
    private final Supplier<Outbox> outbox;

    /** False only if it is not, which saves each call a look-up. */
    private boolean mayBeRequested;

    private boolean isUnderWay;

    Destruction(ActorContext actor, Turn turn, Supplier<Outbox> outbox) {
        this.actor = actor;
        this.turn = turn;
        this.outbox = outbox;
        this.mayBeRequested = turn.data().get(Layout.DESTROY_REQUESTED).isPresent();
    }

    public void request() {
        mayBeRequested = true;
        turn.data().put(Layout.DESTROY_REQUESTED, new byte[0], null);
    }

    /** Throws if the actor has asked to be destroyed, with a code on which clients call again and reach a new actor. */
    public void refuseIfRequested() {
        if (isRequested()) {
            throw new RefusedException(503, ErrorCodes.ACTOR_DESTROYING, "The actor is being destroyed");
        }
    }

    /**
     * Returns whether nothing more may run. Until then messages are still taken, or two actors that are both waiting to be
     * destroyed could wait for each other.
     */
    boolean isCertain() {
        return isUnderWay || (isRequested() && outbox.get().isEmpty());
    }

    /** Call it after the turn has committed. */
    void proceed() {
        if (!isUnderWay && isCertain()) {
            isUnderWay = true;
            outbox.get().close();
            turn.runStep(() -> turn.hold(actor::destroy, 0));
        }
    }

    private boolean isRequested() {
        return mayBeRequested && turn.data().get(Layout.DESTROY_REQUESTED).isPresent();
    }
}
