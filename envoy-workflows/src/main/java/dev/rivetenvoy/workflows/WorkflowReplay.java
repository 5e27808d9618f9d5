package dev.rivetenvoy.workflows;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.workflows.internal.engine.ActorWorkflows;

/**
 * An actor for tests, which checks that today's code can go on with a history that older code stored. It runs no step.
 *
 * <pre>{@code
 * host.register(WorkflowReplay.of(ShopActor::new));
 * host.actors().getOrCreate(WorkflowReplay.class).check(Files.readString(storedHistory));
 * }</pre>
 */
public interface WorkflowReplay {
    /** Returns the actor's type. Each start calls the factory, for the workflows that it defines, and none of its hooks. */
    static ActorType of(TypedActor.Factory<?> actor) {
        return builder(actor).build();
    }

    /** Like {@link #of}, for an actor that needs a mapper or an internal interface. */
    static TypedActor<WorkflowReplay> builder(TypedActor.Factory<?> actor) {
        return TypedActor.builder(WorkflowReplay.class, context -> {
                    actor.create(context);
                    return ActorWorkflows.of(context)::replay;
                })
                .maxIncomingBytes(15 << 20);
    }

    /**
     * Replays what {@link Run#exportHistory} gave.
     *
     * @throws dev.rivetenvoy.actors.UserError {@code workflow_paused}, with the reason, if a run with this history would pause
     */
    void check(String history);
}
