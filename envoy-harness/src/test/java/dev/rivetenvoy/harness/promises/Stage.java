package dev.rivetenvoy.harness.promises;

import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorFactory;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Hosted;
import dev.rivetenvoy.harness.support.RemoteActor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.awaitility.core.ConditionFactory;

/** A host on a real engine for one test's own actor type, and a log in which that actor notes what happened to it. */
final class Stage implements AutoCloseable {
    static final String ACTOR_NAME = "player";

    interface Handler {
        Response answer(ActorContext context, Request request) throws Exception;
    }

    final List<String> log = new CopyOnWriteArrayList<>();

    private LocalEngine engine = Engines.v3();
    private UnaryOperator<EnvoyConfig.Builder> settings = UnaryOperator.identity();
    private Hosted hosted;

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(20));
    }

    Stage on(LocalEngine other) {
        engine = other;
        return this;
    }

    Stage with(UnaryOperator<EnvoyConfig.Builder> change) {
        settings = change;
        return this;
    }

    RemoteActor start(ActorType type) {
        hosted = new Hosted(engine, () -> ActorType.SqlMode.AUTO, config -> settings.apply(config.actor(type)));
        return hosted.create(type.name());
    }

    RemoteActor start(ActorFactory factory) {
        return start(ActorType.of(ACTOR_NAME, factory));
    }

    /** Starts an actor that has only a request handler. */
    RemoteActor serve(Handler handler) {
        return start(context -> new ActorCallbacks() {
            @Override
            public Response onRequest(Request request) throws Exception {
                return handler.answer(context, request);
            }
        });
    }

    Hosted hosted() {
        return hosted;
    }

    void awaitLogged(String line) {
        eventually().alias(line).until(() -> log.contains(line));
    }

    @Override
    public void close() {
        if (hosted != null) {
            hosted.close();
        }
    }
}
