package dev.rivetenvoy.devkit.junit;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.status.HostedActor;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.Relay;
import dev.rivetenvoy.devkit.internal.EngineCalls;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One test's host, its callers, and ways to disturb them. Each method waits for its effect, for up to a minute. */
public final class TestHost {
    private static final Duration WAIT = Duration.ofMinutes(1);

    /** How long work that is just ending gets before it counts as a leak. */
    private static final Duration SETTLE = Duration.ofSeconds(3);

    private final LocalEngine engine;
    private final String name = "test-" + UUID.randomUUID().toString().substring(0, 18);
    private final String controlRoute = "/" + UUID.randomUUID();
    private final List<ActorType> types = new CopyOnWriteArrayList<>();
    private final Relay link;
    private final EnvoyConfig config;
    private final ActorClient actors;
    private volatile UnaryOperator<EnvoyConfig.Builder> settings = UnaryOperator.identity();
    private volatile @Nullable EnvoyClient envoy;

    TestHost(LocalEngine engine) {
        this.engine = engine;
        engine.createNamespace(name);
        link = new Relay(engine.port());
        config = engine.config().namespace(name).pool(name).build();
        actors = ActorClient.create(config);
    }

    /** Changes the host's settings. Call it before the first {@link #register}. */
    public TestHost configure(UnaryOperator<EnvoyConfig.Builder> change) {
        if (envoy != null) {
            throw new IllegalStateException("Call configure before register");
        }
        settings = change;
        return this;
    }

    /** Hosts a typed actor with default options, and returns the actors of that type. */
    public <T> ActorDirectory<T> register(Class<T> actions, TypedActor.Factory<? extends T> factory) {
        register(TypedActor.of(actions, factory));
        return actors.directory(actions);
    }

    /** Hosts an actor type. The first one starts the host. */
    public synchronized TestHost register(ActorType type) {
        ActorType plain = ActorType.of(
                        type.name(), context -> new Controlled(type.factory().create(context), context, controlRoute))
                .sql(type.sqlMode());
        ActorType controlled = type.idleTimeout().map(plain::sleepAfterIdle).orElse(plain);
        if (envoy != null) {
            envoy.register(controlled);
        }
        types.add(controlled);
        if (envoy == null) {
            start();
        }
        return this;
    }

    /** Returns a caller for this test's actors. */
    public ActorClient actors() {
        return actors;
    }

    /** Returns the engine, this test's namespace and its pool, for another host or caller. */
    public EnvoyConfig config() {
        return config;
    }

    /** Returns the engine, which other tests share. */
    public LocalEngine engine() {
        return engine;
    }

    /** Returns the host that is running now. */
    public EnvoyClient envoy() {
        return requireNonNull(envoy, "Register an actor first");
    }

    /** Creates an actor that is not typed, or finds it, and returns its id. */
    public String getOrCreate(String actorName, String key) {
        return EngineCalls.getOrCreate(config, actorName, key);
    }

    /** Returns a request, token included, for a raw route of an actor, such as {@code /count}. */
    public HttpRequest.Builder request(String actorId, String path) {
        return EngineCalls.gateway(config, actorId, "/request" + path);
    }

    /** Opens a raw WebSocket to an actor. */
    public java.net.http.WebSocket webSocket(String actorId, String path, java.net.http.WebSocket.Listener listener) {
        return EngineCalls.webSocket(config, actorId, "/websocket" + path, listener);
    }

    /** Puts an actor to sleep, if it is awake. */
    public void sleep(String actorId) {
        envoy().actor(actorId).ifPresent(running -> {
            envoy().sleep(actorId);
            await(
                    "actor " + actorId + " to sleep",
                    () -> envoy().actor(actorId)
                            .filter(now -> now.generation() == running.generation())
                            .isEmpty());
        });
    }

    /** Ends the host with no drain and no hooks, as a crash would, and starts another with the same actors. */
    public synchronized void crash() {
        envoy().shutdownNow();
        envoy().close();
        start();
    }

    /** Resets the host's connection to the engine, and waits until it has a new one. */
    public void cutLink() {
        long sessions = envoy().diagnostics().connection().sessions();
        link.cut();
        await("the host to reconnect", () -> envoy().diagnostics().connection().sessions() > sessions);
    }

    /** Returns the link between the host and the engine, for longer outages and stalls. */
    public Relay link() {
        return link;
    }

    /**
     * Wakes the actor and runs its soonest schedule now, or rings its alarm if it is not typed. Returns false if it has
     * none.
     */
    public boolean runNextSchedule(String actorId) {
        return EngineCalls.send(EngineCalls.gateway(config, actorId, controlRoute))
                        .statusCode()
                == 200;
    }

    /** With {@code passed}, looks for what the test left behind. */
    void finish(boolean passed) {
        EnvoyClient running = envoy;
        try (link;
                actors) {
            if (running == null) {
                return;
            }
            link.refuse(false);
            link.resume();
            BooleanSupplier quiet = () ->
                    running.actors().stream().allMatch(actor -> actor.activeRequests() + actor.openSockets() == 0);
            if (!passed || !waitFor(SETTLE, quiet)) {
                List<HostedActor> left = running.actors();
                running.shutdownNow();
                running.close();
                failIf(passed, "left a request or a connection open: " + left);
                return;
            }
            running.close();
            running.stopped().join();
            failIf(
                    !waitFor(SETTLE, () -> running.diagnostics().threads() == 0),
                    "left actor code running that ignores its interrupt; the log has its stack");
        }
    }

    private void start() {
        EnvoyConfig.Builder builder = settings.apply(config.toBuilder().endpoint(link.endpoint()));
        types.forEach(builder::actor);
        EnvoyClient started = EnvoyClient.start(builder.build());
        envoy = started;
        started.started().orTimeout(WAIT.toSeconds(), TimeUnit.SECONDS).join();
    }

    private static void failIf(boolean leaked, String what) {
        if (leaked) {
            throw new AssertionError("The test " + what);
        }
    }

    private static void await(String what, BooleanSupplier condition) {
        failIf(!waitFor(WAIT, condition), "gave up waiting for " + what);
    }

    private static boolean waitFor(Duration limit, BooleanSupplier condition) {
        for (long end = System.nanoTime() + limit.toNanos();
                !condition.getAsBoolean();
                LockSupport.parkNanos(5_000_000)) {
            if (System.nanoTime() - end > 0 || Thread.currentThread().isInterrupted()) {
                return false;
            }
        }
        return true;
    }
}
