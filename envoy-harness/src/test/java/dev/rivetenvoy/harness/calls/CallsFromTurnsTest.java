package dev.rivetenvoy.harness.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call from a turn gives that turn up or fails with the reason, whichever client makes it. */
@RivetTest
class CallsFromTurnsTest {
    public interface Node {
        /** Calls the node "b" in the named way, which calls this one back. */
        String roundTrip(String way);

        String callBack(String key);

        String name();

        void hang();
    }

    private record NodeActor(Context context, ActorClient shared, CountDownLatch released, AtomicInteger calledBack)
            implements Node {
        @Override
        public String roundTrip(String way) {
            ActorHandle<Node> other = shared.directory(Node.class).getOrCreate("b");
            try {
                return switch (way) {
                    case "proxy" -> other.proxy().callBack("a");
                    case "join" -> start(other).thenApply(String::strip).join();
                    case "allOf outside the turn" -> {
                        CompletableFuture<String> call = start(other);
                        context.outsideTurn(() -> CompletableFuture.allOf(call).join());
                        yield call.join();
                    }
                    case "allOf" ->
                        CompletableFuture.allOf(start(other), start(other))
                                .thenApply(done -> "null")
                                .join();
                    case "anyOf" ->
                        ""
                                + CompletableFuture.anyOf(
                                                start(other).thenApply(String::strip), new CompletableFuture<>())
                                        .join();
                    default -> {
                        other.proxy().hang();
                        yield "returned";
                    }
                };
            } catch (ActorCallException failure) {
                return failure.code();
            } catch (CompletionException failed) {
                return ((ActorCallException) failed.getCause()).code();
            }
        }

        @Override
        public String callBack(String key) {
            String name = shared.get(Node.class, key).name();
            calledBack.incrementAndGet();
            return name;
        }

        @Override
        public String name() {
            return context.key().get(0);
        }

        @Override
        public void hang() {
            context.outsideTurn(() -> {
                while (released.getCount() > 0) {
                    try {
                        released.await();
                    } catch (InterruptedException timedOut) {
                        // It must outlast its caller.
                    }
                }
                return released;
            });
        }

        private static CompletableFuture<String> start(ActorHandle<Node> other) {
            return other.async(node -> node.callBack("a"));
        }
    }

    private final AtomicInteger calledBack = new AtomicInteger();
    private final CountDownLatch released = new CountDownLatch(1);

    @ParameterizedTest
    @ValueSource(strings = {"proxy", "join", "allOf outside the turn"})
    void anApplicationsClientGivesUpTheTurn(String way, TestHost host) {
        assertThat(node(host, Duration.ofMinutes(1)).roundTrip(way)).isEqualTo("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"allOf", "anyOf"})
    void aWaitThatKeepsTheTurnFails(String way, TestHost host) {
        assertThat(node(host, Duration.ofMinutes(1)).roundTrip(way)).isEqualTo("client.turn_held");
        await().atMost(Duration.ofMinutes(1)).until(() -> calledBack.get() == (way.equals("allOf") ? 2 : 1));
    }

    @Test
    void aNestedCallExpiresBeforeItsAction(TestHost host) {
        try {
            assertThat(node(host, Duration.ofSeconds(3)).roundTrip("hang")).isEqualTo("client.timeout");
        } finally {
            released.countDown();
        }
    }

    @Test
    void aPlainActorGivesUpItsTurnToo(TestHost host) {
        node(host, Duration.ofMinutes(1));
        host.register(ActorType.of("plain", context -> new ActorCallbacks() {
            @Override
            public Response onRequest(Request request) {
                host.actors()
                        .directory(Node.class)
                        .getOrCreate("b")
                        .async(Node::name)
                        .join();
                CompletableFuture<String> later = new CompletableFuture<>();
                context.post(() -> later.complete("another turn ran"));
                host.actors().getOrCreate(Node.class, "b").name();
                return Response.text(later.getNow("the turn was kept"));
            }
        }));
        assertThat(host.send(host.request(host.getOrCreate("plain", "p"), "/")).body())
                .isEqualTo("another turn ran");
    }

    @Test
    void aFailedStartCannotHaveTakenEffect(TestHost host) {
        Node broken = host.register(Node.class, context -> {
                    throw new IllegalStateException("This actor never starts");
                })
                .getOrCreate("broken")
                .proxy();
        ActorCallException failure = catchThrowableOfType(ActorCallException.class, broken::name);
        assertThat(failure.outcomeUnknown()).as(failure.code()).isFalse();
        assertThat(failure.code()).startsWith("guard.actor_");
    }

    @Test
    @RivetTest(engine = LocalEngine.VERSION_2)
    void norCanOneOnEngine2(TestHost host) {
        aFailedStartCannotHaveTakenEffect(host);
    }

    private Node node(TestHost host, Duration actionTimeout) {
        host.register(
                TypedActor.builder(Node.class, context -> new NodeActor(context, host.actors(), released, calledBack))
                        .actionTimeout(actionTimeout)
                        .build());
        return host.actors().getOrCreate(Node.class, "a");
    }
}
