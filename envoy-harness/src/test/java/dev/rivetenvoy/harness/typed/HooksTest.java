package dev.rivetenvoy.harness.typed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@RivetTest
class HooksTest {
    public interface Door {
        int visitors();

        void ring(boolean thenFail);

        void watch(String other);
    }

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> verdict = new CompletableFuture<>();

    private final class DoorActor implements Door, ActorHooks {
        private final Context context;
        private final State<Integer> rings;
        private CompletableFuture<Response> poll = new CompletableFuture<>();

        DoorActor(Context context) {
            this.context = context;
            rings = context.state("rings", Integer.class, 0);
        }

        @Override
        public void onCreate() {
            log.add("create");
        }

        @Override
        public void onWake() {
            log.add("wake");
        }

        @Override
        public void onSleep() {
            log.add("sleep");
        }

        @Override
        public void onDestroy() {
            log.add("destroy");
        }

        @Override
        public void onConnect(Connection connection) {
            if (connection.params(String.class).isPresent()) {
                log.add("judging");
                context.outsideTurn(verdict::join);
            }
        }

        @Override
        public void onDisconnect(Connection connection) {
            if (connection.request().query("raw").isPresent()) {
                log.add("left");
            }
        }

        @Override
        public Response onRequest(Request request) {
            poll = new CompletableFuture<>();
            log.add("polling");
            return Response.later(poll);
        }

        @Override
        public int visitors() {
            return context.connections().size();
        }

        @Override
        public void ring(boolean thenFail) {
            poll.complete(Response.json(rings.update(count -> count + 1)));
            if (thenFail) {
                throw new UserError("failed", "It failed");
            }
        }

        @Override
        public void watch(String other) {
            context.actors()
                    .directory(Door.class)
                    .getOrCreate(other)
                    .connect()
                    .proxy()
                    .visitors();
        }
    }

    @Test
    void lifecycleHooksRunInOrder(TestHost host) {
        ActorHandle<Door> door = host.register(Door.class, DoorActor::new).getOrCreate("a");
        door.proxy().visitors();
        host.sleep(door.id());
        door.proxy().visitors();
        door.destroy();
        await().untilAsserted(() -> assertThat(log).containsExactly("create", "wake", "sleep", "wake", "destroy"));
    }

    @Test
    void aConnectionIsListedOnlyWhileItIsAccepted(TestHost host) {
        ActorDirectory<Door> doors = host.register(Door.class, DoorActor::new);
        Door door = doors.getOrCreate("a").proxy();
        try (ActorConnection<Door> slow =
                doors.withParams("slow").getOrCreate("a").connect()) {
            await().until(() -> log.contains("judging"));
            assertThat(door.visitors()).isZero();
            verdict.complete(true);
            assertThat(slow.proxy().visitors()).isOne();
            host.webSocket(doors.get("a").id(), "/?raw", new java.net.http.WebSocket.Listener() {});
            await().until(() -> log.contains("left"));
            assertThat(door.visitors()).isOne();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLongPollHearsOnlyWhatWasSaved(boolean fails, TestHost host) {
        ActorHandle<Door> door = host.register(Door.class, DoorActor::new).getOrCreate("a");
        CompletableFuture<HttpResponse<String>> poll =
                CompletableFuture.supplyAsync(() -> host.send(host.request(door.id(), "/")));
        await().until(() -> log.contains("polling"));
        assertThat(catchThrowable(() -> door.proxy().ring(fails)) != null).isEqualTo(fails);
        assertThat(poll.join().body()).matches(fails ? ".*outcome_unknown.*" : "1");
    }

    @Test
    void aConnectionThatAnActorOpenedEndsWithIt(TestHost host) {
        ActorDirectory<Door> doors = host.register(Door.class, DoorActor::new);
        doors.getOrCreate("a").proxy().watch("b");
        assertThat(doors.get("b").proxy().visitors()).isOne();
        host.sleep(doors.get("a").id());
        await().until(() -> doors.get("b").proxy().visitors() == 0);
    }
}
