package dev.rivetenvoy.actors;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an action, or an interface of actions, that only other actors may call. Anyone else gets {@code auth.forbidden}.
 * Every host needs the same peer secret ({@code RIVET_PEER_SECRET}), and one that has none refuses to register the actor.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface ActorsOnly {}
