package dev.rivetenvoy.actors.internal.invoke;

import dev.rivetenvoy.actors.Interceptor;
import dev.rivetenvoy.actors.Invocation;
import dev.rivetenvoy.client.ActorContext;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The first interceptor, if the host has an observation registry: runs each call under an observation. */
record Tracing(ActorContext actor, ObservationRegistry observations) implements Interceptor {
    @Override
    public @Nullable Object intercept(Invocation invocation) throws Exception {
        String action = switch (invocation.kind()) {
            case QUEUE_SEND -> "queue/" + invocation.name();
            case QUEUE_MESSAGE -> "consumer/" + invocation.name();
            default -> invocation.name();
        };
        return Observation.createNotStarted("rivet.action", observations)
                .contextualName(actor.name() + "." + action)
                .lowCardinalityKeyValue("actor.name", actor.name())
                .lowCardinalityKeyValue("action", action)
                .highCardinalityKeyValue("actor.id", actor.id())
                .observeChecked(() -> Optional.ofNullable(invocation.proceed()))
                .orElse(null);
    }
}
