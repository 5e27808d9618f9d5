package dev.rivetenvoy.harness.promises;

import static dev.rivetenvoy.harness.promises.Stage.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.support.ClientSocket;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.RemoteActor;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lifecycle, alarms and timers, as {@code docs/actors.md} describes them. */
class LifecycleTest {
    @AutoClose
    private final Stage stage = new Stage();

    private final Map<String, ActorContext> running = new ConcurrentHashMap<>();
    private final CountDownLatch release = new CountDownLatch(1);
    private final AtomicReference<Task> nextStart = new AtomicReference<>(() -> {});

    private class Recorder implements ActorCallbacks {
        final ActorContext context;

        Recorder(ActorContext context) {
            this.context = context;
            running.put(context.id(), context);
        }

        @Override
        public void onStart() throws Exception {
            nextStart.getAndSet(() -> {}).run();
        }

        @Override
        public Response onRequest(Request request) throws InterruptedException {
            if (request.path().equals("/hold")) {
                stage.log.add("holding");
                context.runOutsideTurn(LifecycleTest.this::awaitRelease);
                stage.log.add("answered");
            }
            return Response.text(context.kv().getString("note").orElse("no note"));
        }

        @Override
        public void onWebSocket(WebSocket socket) {
            socket.send("open");
        }

        @Override
        public void onClose(WebSocket socket, int code, String reason) {
            stage.log.add("socket closed");
        }

        @Override
        public void onStop(StopReason reason) {
            if (reason == StopReason.SLEEP) {
                context.kv().put("note", "from onStop");
            }
            stage.log.add("stop " + reason);
        }
    }

    private void awaitRelease() throws InterruptedException {
        try {
            release.await();
        } catch (InterruptedException interrupt) {
            stage.log.add("interrupted");
            throw interrupt;
        }
    }

    private ActorContext contextOf(RemoteActor actor) {
        actor.text("/");
        return running.get(actor.id());
    }

    private boolean isAwake(RemoteActor actor) {
        return stage.hosted().envoy.actor(actor.id()).isPresent();
    }

    private static String noteOnceItAnswers(RemoteActor actor) {
        return eventually()
                .until(() -> actor.get("/"), answer -> answer.statusCode() == 200)
                .body();
    }

    @Test
    void aSleepFinishesRequestsThenClosesSocketsThenRunsOnStop() {
        RemoteActor actor = stage.start(Recorder::new);
        ActorContext context = contextOf(actor);
        try (ClientSocket socket = actor.socket("/")) {
            socket.nextText();
            CompletableFuture<HttpResponse<String>> held = actor.getAsync("/hold");
            stage.awaitLogged("holding");
            assertThat(stage.hosted().envoy.sleep(actor.id())).isTrue();
            eventually().until(context::isStopping);
            release.countDown();
            assertThat(held.join().body()).isEqualTo("no note");
            assertThat(socket.awaitClose().code()).isEqualTo(1012);
        }
        assertThat(noteOnceItAnswers(actor)).isEqualTo("from onStop");
        assertThat(stage.log).containsExactly("holding", "answered", "socket closed", "stop SLEEP");
        assertThat(running.get(actor.id()).generation()).isGreaterThan(context.generation());
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void theEnginesApiDestroysAnActorInOrder(LocalEngine engine) {
        RemoteActor actor = stage.on(engine).start(Recorder::new);
        actor.text("/");
        actor.destroy();
        stage.awaitLogged("stop DESTROY");
        eventually().until(() -> actor.get("/").body().contains("not_found"));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void aCrashInterruptsCodeSkipsOnStopAndKeepsTheData(LocalEngine engine) {
        RemoteActor actor = stage.on(engine).start(Recorder::new);
        ActorContext context = contextOf(actor);
        context.kv().put("note", "kept");
        context.background(() -> {
            stage.log.add("holding");
            awaitRelease();
        });
        stage.awaitLogged("holding");
        context.crash(new IllegalStateException("On purpose"));
        stage.awaitLogged("interrupted");
        assertThat(noteOnceItAnswers(actor)).isEqualTo("kept");
        assertThat(stage.log).containsExactly("holding", "interrupted");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStartThatThrowsOrOverrunsKeepsTheData(boolean overruns) {
        RemoteActor actor =
                stage.with(config -> config.startTimeout(Duration.ofSeconds(2))).start(Recorder::new);
        ActorContext first = contextOf(actor);
        nextStart.set(() -> {
            stage.log.add("bad start");
            if (overruns) {
                awaitRelease();
            }
            throw new IllegalStateException("On purpose");
        });
        first.sleep();
        stage.awaitLogged("stop SLEEP");
        assertThat(noteOnceItAnswers(actor)).isEqualTo("from onStop");
        assertThat(stage.log).contains("bad start");
        assertThat(stage.log.contains("interrupted")).isEqualTo(overruns);
    }

    @Test
    void aRequestWaitsForOnStart() {
        nextStart.set(() -> {
            stage.log.add("starting");
            ActorContext context = running.values().iterator().next();
            context.runOutsideTurn(this::awaitRelease);
            context.kv().put("note", "from onStart");
        });
        RemoteActor actor = stage.start(Recorder::new);
        CompletableFuture<HttpResponse<String>> early = actor.getAsync("/");
        stage.awaitLogged("starting");
        release.countDown();
        assertThat(early.join().body()).isEqualTo("from onStart");
    }

    /** The actor with only timers begins to idle last, so when it sleeps the others have been idle for longer. */
    @Test
    void requestsSocketsTasksAndHoldsKeepAnActorAwakeButTimersDoNot() {
        RemoteActor requested =
                stage.start(ActorType.of(Stage.ACTOR_NAME, Recorder::new).sleepAfterIdle(Duration.ofSeconds(2)));
        CompletableFuture<HttpResponse<String>> held = requested.getAsync("/hold");
        RemoteActor connected = stage.hosted().create(Stage.ACTOR_NAME);
        ClientSocket socket = connected.socket("/");
        socket.nextText();
        RemoteActor working = stage.hosted().create(Stage.ACTOR_NAME);
        contextOf(working).background(this::awaitRelease);
        RemoteActor kept = stage.hosted().create(Stage.ACTOR_NAME);
        Handle hold = contextOf(kept).keepAwake();

        RemoteActor ticking = stage.hosted().create(Stage.ACTOR_NAME);
        ActorContext timers = contextOf(ticking);
        AtomicInteger ticks = new AtomicInteger();
        timers.every(Duration.ofMillis(50), ticks::incrementAndGet);
        timers.after(Duration.ofMillis(50), () -> stage.log.add("timer"));
        timers.after(Duration.ofHours(1), () -> {});
        eventually().until(() -> !isAwake(ticking));
        assertThat(ticks).hasValueGreaterThan(1);
        assertThat(stage.log).containsOnlyOnce("timer", "stop SLEEP");

        List<RemoteActor> busy = List.of(requested, connected, working, kept);
        assertThat(busy).allMatch(this::isAwake);
        release.countDown();
        socket.close(1000, "");
        hold.close();
        assertThat(held.join().statusCode()).isEqualTo(200);
        eventually().until(() -> busy.stream().noneMatch(this::isAwake));
    }

    @Test
    void theLastAlarmSetRingsAndRingsAgainAfterAnException() {
        AtomicInteger rings = new AtomicInteger();
        ActorContext context = contextOf(stage.start(given -> new Recorder(given) {
            @Override
            public void onAlarm() {
                stage.log.add("ring " + rings.incrementAndGet());
                if (rings.get() == 1) {
                    throw new IllegalStateException("On purpose");
                }
            }
        }));
        context.setAlarm(context.now().plus(Duration.ofDays(1)));
        context.setAlarm(context.now());
        stage.awaitLogged("ring 2");
        assertThat(context.inTurn(context::alarm)).isEmpty();
    }
}
