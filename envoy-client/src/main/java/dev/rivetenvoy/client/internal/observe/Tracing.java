package dev.rivetenvoy.client.internal.observe;

import dev.rivetenvoy.client.http.Request;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.Kind;
import io.micrometer.observation.transport.ReceiverContext;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Observations of requests and storage calls. With the no-op registry they cost one check. */
public final class Tracing {
    private final ObservationRegistry registry;

    public Tracing(ObservationRegistry registry) {
        this.registry = registry;
    }

    public boolean isOn() {
        return !registry.isNoop();
    }

    /** Starts a request's observation, as a child of the trace that its headers name. */
    public Observation request(String actorName, String actorId, Request request) {
        ReceiverContext<Request> context =
                new ReceiverContext<>((carrier, name) -> carrier.header(name).orElse(null), Kind.SERVER);
        context.setCarrier(request);
        return Observation.createNotStarted("rivet.request", () -> context, registry)
                .contextualName(actorName + " request")
                .lowCardinalityKeyValue("actor.name", actorName)
                .highCardinalityKeyValue("actor.id", actorId)
                .highCardinalityKeyValue("http.method", request.method())
                .highCardinalityKeyValue("http.path", request.path())
                .start();
    }

    /** Observes a storage call until its answer, as a child of this thread's observation. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stage only ends the observation.
    public void storage(String operation, String actorId, CompletableFuture<?> answer) {
        Observation observation = Observation.createNotStarted("rivet.storage", registry)
                .contextualName(operation)
                .lowCardinalityKeyValue("operation", operation)
                .highCardinalityKeyValue("actor.id", actorId)
                .start();
        answer.whenComplete((value, failure) -> end(observation, failure));
    }

    public static void end(Observation observation, @Nullable Throwable failure) {
        if (failure != null) {
            observation.error(failure);
        }
        observation.stop();
    }
}
