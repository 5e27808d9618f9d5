package dev.rivetenvoy.workflows;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.workflows.internal.engine.ActorWorkflows;
import java.util.stream.Stream;

/**
 * The workflows of one actor.
 *
 * <pre>{@code
 * checkout = Workflows.of(context).define("checkout", Order.class, Receipt.class, this::checkout); // in the constructor
 * checkout.start(order.id(), order);                                                               // in an action
 * }</pre>
 */
public interface Workflows {
    /** Returns the workflows of the actor that was given this context. Call it in the actor's constructor. */
    static Workflows of(Context context) {
        return ActorWorkflows.of(context);
    }

    /**
     * Declares a workflow. Do it in the constructor, so that each start finds the code of its unfinished runs. Use {@code
     * Void.class} for no input or no result.
     *
     * @param name up to 100 letters, digits, dots, dashes and underscores
     * @throws IllegalArgumentException if the name is taken, or a type's values would not come back equal
     */
    <I, O> Workflow<I, O> define(String name, Class<I> input, Class<O> result, Workflow.Body<I, O> body);

    /** Like {@link #define(String, Class, Class, Workflow.Body)}, for generic types. */
    <I, O> Workflow<I, O> define(
            String name, TypeReference<I> input, TypeReference<O> result, Workflow.Body<I, O> body);

    /** In a turn: returns every run, by workflow and id. They are read a page at a time as the stream is consumed. */
    Stream<RunInfo> runs();
}
