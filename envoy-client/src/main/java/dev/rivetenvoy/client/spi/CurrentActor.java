package dev.rivetenvoy.client.spi;

import org.jspecify.annotations.Nullable;

/** Records which actor's code each thread is running, for {@link ActorRuntime#current}. Only the host writes to it. */
public final class CurrentActor {
    private static final ThreadLocal<@Nullable ActorRuntime> ACTOR = new ThreadLocal<>();

    private CurrentActor() {}

    /** Makes the actor this thread's current one, and returns the previous one, which the caller must put back. */
    public static @Nullable ActorRuntime swap(@Nullable ActorRuntime actor) {
        ActorRuntime previous = ACTOR.get();
        ACTOR.set(actor);
        return previous;
    }

    static @Nullable ActorRuntime get() {
        return ACTOR.get();
    }
}
