package dev.rivetenvoy.harness.values;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.migration.StoredState;
import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs one actor under a series of releases. A release is a constructor, and migrations that are numbered from 2. */
final class Releases {
    public interface Box {
        String look();
    }

    /** The message of each start that failed. */
    final List<String> failures = new CopyOnWriteArrayList<>();

    final ActorHandle<Box> actor;
    private final TestHost host;
    private volatile ActorType release;

    Releases(TestHost host) {
        this.host = host;
        release = TypedActor.of(Box.class, context -> () -> "");
        host.register(ActorType.of("box", context -> {
                    ActorCallbacks started = release.factory().create(context);
                    try {
                        started.onStart();
                    } catch (RuntimeException failure) {
                        failures.add(failure.getMessage());
                        throw failure;
                    }
                    return new ActorCallbacks() {
                        @Override
                        public Response onRequest(Request request) throws Exception {
                            return started.onRequest(request);
                        }

                        @Override
                        public void onStop(StopReason reason) throws Exception {
                            started.onStop(reason);
                        }
                    };
                })
                .withoutTakeover());
        actor = host.actors().directory(Box.class).getOrCreate("box");
    }

    /** Deploys a release whose action is the given code, with no state declared before it. */
    @SafeVarargs
    final Releases deploy(Function<Context, Object> action, Consumer<StoredState>... migrations) {
        return deployStarting(context -> () -> String.valueOf(action.apply(context)), migrations);
    }

    @SafeVarargs
    final Releases deployStarting(TypedActor.Factory<Box> constructor, Consumer<StoredState>... migrations) {
        TypedActor<Box> next = TypedActor.builder(Box.class, constructor);
        for (int i = 0; i < migrations.length; i++) {
            next.migration(i + 2, migrations[i]);
        }
        release = next.build();
        failures.clear();
        host.sleep(actor.id());
        return this;
    }

    String look() {
        return actor.proxy().look();
    }

    /** Returns why the actor cannot start. */
    String refusal() {
        assertThatThrownBy(this::look).isInstanceOf(ActorCallException.class);
        return failures.get(0);
    }

    /** Calls again until the actor has started. A failure of the action itself is final. */
    String lookOnceStarted() {
        for (int attempt = 1; ; attempt++) {
            try {
                return look();
            } catch (ActorCallException notStarted) {
                if (attempt == 40 || notStarted.code().equals("rivetkit.internal_error")) {
                    throw notStarted;
                }
            }
        }
    }
}
