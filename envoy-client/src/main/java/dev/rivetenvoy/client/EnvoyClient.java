package dev.rivetenvoy.client;

import dev.rivetenvoy.client.internal.DefaultEnvoyClient;
import dev.rivetenvoy.client.status.Diagnostics;
import dev.rivetenvoy.client.status.Health;
import dev.rivetenvoy.client.status.HostedActor;
import dev.rivetenvoy.client.status.Status;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * A host of actors, joined to one engine. Every method may be called from any thread, and stages chained on the
 * returned futures never run on the client's loop. Several clients can share a JVM.
 */
public interface EnvoyClient extends AutoCloseable {
    /** Starts connecting, and returns at once. The client keeps the JVM alive until it has stopped. */
    static EnvoyClient start(EnvoyConfig config) {
        return DefaultEnvoyClient.start(config);
    }

    /** Adds an actor type with default options. */
    default void register(String name, ActorFactory factory) {
        register(ActorType.of(name, factory));
    }

    /**
     * Adds an actor type, and tells the engine.
     *
     * @throws IllegalArgumentException if the name is taken
     */
    void register(ActorType type);

    /** Completes when the engine first accepts this host. Fails with the engine's reason if a refusal is final. */
    CompletableFuture<Void> started();

    /** Completes once the client has stopped and every pending call is settled. Fails if nobody asked for the stop. */
    CompletableFuture<Void> stopped();

    /**
     * Drains: lets admitted work finish and puts every actor to sleep, up to the drain deadline. Then stops. {@link
     * #stopped()} tells when.
     */
    void shutdown();

    /** Stops without draining. Actors are aborted and keep their data. */
    void shutdownNow();

    /** Drains, and waits for the stop. A failure that stopped the client shows in {@link #stopped()}, not here. */
    @Override
    void close();

    /** Makes the JVM's exit, on SIGTERM for one, drain this client first. */
    void drainOnJvmExit();

    /** Returns the actors that run here now. */
    List<HostedActor> actors();

    /** Returns the actor with this id, if it runs here now. */
    Optional<HostedActor> actor(String actorId);

    /** Asks an actor to sleep. Returns false if it does not run here. */
    boolean sleep(String actorId);

    /** Skips the wait before the next attempt to connect, unless the engine itself asked for that wait. */
    void reconnectNow();

    /** Returns the current status, without waiting. */
    Status status();

    /** Tells the listener of each later change of status: in order, and never on the loop. */
    void addStatusListener(Consumer<Status> listener);

    /** Returns a snapshot of the connection and the queues. */
    Diagnostics diagnostics();

    /** Returns an answer fit for a readiness probe, without waiting. */
    Health health();
}
