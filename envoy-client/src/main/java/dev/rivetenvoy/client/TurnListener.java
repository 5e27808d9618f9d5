package dev.rivetenvoy.client;

/** Lets a layer above this one save what a turn changed, and order other effects behind those saves. */
public interface TurnListener {
    /**
     * Runs in the turn, just before it ends or is given up. It must not give up the turn itself. An exception crashes
     * the actor.
     */
    default void onTurnEnd() {}

    /**
     * Runs on the calling thread before each blocking KV write, each SQL statement outside a transaction and each SQL
     * transaction. It may block, and its exception fails that call. Asynchronous KV calls do not come here.
     */
    default void beforeStorageEffect() {}
}
