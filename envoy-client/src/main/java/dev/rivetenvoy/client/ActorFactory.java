package dev.rivetenvoy.client;

/** Makes the object that serves one start of an actor. It runs in the actor's first turn, so storage works. */
@FunctionalInterface
public interface ActorFactory {
    /**
     * Returns the callbacks for this start.
     *
     * @param context the actor's identity and services
     * @return the callbacks
     * @throws Exception to fail the start; the actor keeps its data
     */
    ActorCallbacks create(ActorContext context) throws Exception;
}
