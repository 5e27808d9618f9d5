package dev.rivetenvoy.actors;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names the actor type of an interface. Without it the name is the interface's, with a lower-case first letter. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ActorName {
    /**
     * Returns the name that clients use.
     *
     * @return the name
     */
    String value();
}
