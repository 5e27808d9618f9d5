package dev.rivetenvoy.spring;

import dev.rivetenvoy.actors.TypedActor;

/** A bean that sets a typed actor's options, such as its migrations. It is called once for each actor type. */
@FunctionalInterface
public interface RivetActorCustomizer {
    /**
     * Configures one actor type.
     *
     * @param actions the actor's interface
     * @param actor its builder
     */
    void customize(Class<?> actions, TypedActor<?> actor);
}
