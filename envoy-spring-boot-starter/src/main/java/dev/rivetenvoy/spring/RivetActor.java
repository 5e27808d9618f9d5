package dev.rivetenvoy.spring;

import dev.rivetenvoy.client.ActorType;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class, in the application's packages, as an actor. It is no bean: each start of each actor gets a new object,
 * whose constructor may ask for its {@code Context} or {@code ActorContext} and for any beans. The class implements an
 * interface of actions, or {@code ActorCallbacks}. For more options, declare a bean of type {@code ActorType} instead.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface RivetActor {
    /**
     * Returns the name of an actor that implements {@code ActorCallbacks}. A typed actor's comes from its interface.
     *
     * @return the name, by default the class's with a lower-case first letter
     */
    String name() default "";

    /**
     * Returns the interfaces whose methods schedules can call and clients cannot.
     *
     * @return the interfaces
     */
    Class<?>[] internal() default {};

    /**
     * Returns where the actor's SQL runs.
     *
     * @return the mode
     */
    ActorType.SqlMode sql() default ActorType.SqlMode.AUTO;
}
