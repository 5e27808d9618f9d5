package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.client.Handle;

/** Carries out one kind of {@link WorkItem}. */
interface WorkKind {
    /**
     * In a turn: makes one attempt at an item that is due. Unless it removes or postpones the item, that is due again.
     *
     * @param claim keeps the item from being begun a second time
     * @return true if the attempt goes on after this returns, and closes the claim itself
     */
    boolean begin(WorkItem item, Handle claim);
}
