package dev.rivetenvoy.workflows.internal.run;

import dev.rivetenvoy.workflows.Flow;
import dev.rivetenvoy.workflows.Workflow;
import dev.rivetenvoy.workflows.internal.store.Form;

/** A workflow as the actor's constructor declared it. */
public record Definition<I, O>(String name, Form<I> input, Form<O> result, Workflow.Body<I, O> body) {
    /** Runs the code, and returns its result as it is stored. */
    byte[] run(Flow flow, byte[] storedInput) throws Exception {
        return result.encode(body.run(flow, input.decode(storedInput, "The run's input")), "The run's result");
    }
}
