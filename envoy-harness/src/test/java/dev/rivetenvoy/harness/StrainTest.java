package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.probe.Probe;
import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Gateway;
import dev.rivetenvoy.harness.support.RemoteActor;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Hosts in processes of their own, under loads and deaths that a test in this JVM could not show. */
class StrainTest {
    private final LocalEngine engine = Engines.v3();
    private final Gateway gateway = new Gateway(engine);
    private final String pool = Engines.newPool();

    /** The probe, with an alarm that tells of itself in the log, and a route that never returns. */
    public static final class Host {
        private Host() {}

        public static void main(String[] args) {
            EnvoyConfig config = EnvoyConfig.fromEnvironment()
                    .drainTimeout(Duration.ofSeconds(3))
                    .actor("t", context -> new ActorCallbacks() {
                        @Override
                        public Response onRequest(Request request) throws Exception {
                            while (request.path().equals("/spin")) {
                                Thread.onSpinWait();
                            }
                            return new Probe(context).onRequest(request);
                        }

                        @Override
                        public void onAlarm() throws InterruptedException {
                            System.out.println("ringing " + context.id());
                            Thread.sleep(Long.getLong("ringMs", 0));
                            System.out.println("rang " + context.id());
                        }
                    })
                    .build();
            try (EnvoyClient envoy = EnvoyClient.start(config)) {
                envoy.drainOnJvmExit();
                envoy.stopped().join();
            }
        }
    }

    @Test
    void aGibibytePassesThroughASmallHeapEachWay() throws Exception {
        long size = 1L << 30;
        try (ChildHost host = ChildHost.start(Host.class, engine, pool, "-Xmx96m", "-XX:+ExitOnOutOfMemoryError")) {
            RemoteActor actor = gateway.create(pool, "t");
            try (InputStream download = actor.send(
                            actor.request("/bytes?n=" + size), HttpResponse.BodyHandlers.ofInputStream())
                    .body()) {
                HttpRequest.Builder upload = actor.request("/digest")
                        .timeout(Duration.ofMinutes(4))
                        .POST(HttpRequest.BodyPublishers.ofInputStream(() -> download));
                assertThat(actor.send(upload, HttpResponse.BodyHandlers.ofString())
                                .body())
                        .contains("\"bytes\":" + size + ",");
            }
            assertThat(host.isAlive()).isTrue();
        }
    }

    @Test
    void anActorInAnEndlessLoopHoldsUpNeitherOthersNorTheShutdown() throws Exception {
        try (ChildHost host = ChildHost.start(Host.class, engine, pool)) {
            RemoteActor stuck = gateway.create(pool, "t");
            stuck.text("/ping");
            CompletableFuture<HttpResponse<String>> spin = stuck.getAsync("/spin");
            assertThat(gateway.create(pool, "t").text("/slow?ms=300")).isEqualTo("done");
            host.terminate();
            assertThat(spin.join().body()).contains("outcome_unknown");
            assertThat(host.log()).contains("ignores its interrupt");
        }
    }

    @Test
    void aHostKilledBeforeDuringOrAfterAnAlarmLeavesItToAnother() throws Exception {
        try (ChildHost doomed = ChildHost.start(Host.class, engine, pool, "-DringMs=600000")) {
            RemoteActor during = gateway.create(pool, "t");
            RemoteActor before = gateway.create(pool, "t");
            RemoteActor queued = gateway.create(pool, "t");
            during.post("/alarm?inMs=0", "");
            await().until(() -> doomed.log().contains("ringing " + during.id()));
            // This one's alarm falls due while its turn is taken, so its host dies after the time and before the ring.
            queued.post("/alarm?inMs=500", "");
            CompletableFuture<?> unused = queued.getAsync("/spin");
            before.text("/slow?ms=700");
            before.post("/alarm?inMs=300", "");
            doomed.kill();
            try (ChildHost heir = ChildHost.start(Host.class, engine, pool)) {
                await().atMost(Duration.ofMinutes(2))
                        .untilAsserted(() -> assertThat(heir.log())
                                .contains("rang " + during.id(), "rang " + before.id(), "rang " + queued.id()));
            }
        }
    }

    @Test
    void aRollingDeployFailsNoRequest() {
        Deque<EnvoyClient> hosts = new ArrayDeque<>();
        Runnable addHost = () -> {
            hosts.add(EnvoyClient.start(
                    engine.config().pool(pool).actor("probe", Probe::new).build()));
            hosts.getLast().started().join();
        };
        addHost.run();
        RemoteActor actor = gateway.create(pool, "probe");
        AtomicBoolean deploying = new AtomicBoolean(true);
        Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
        List<CompletableFuture<Void>> callers = IntStream.range(0, 3)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> {
                            while (deploying.get()) {
                                statuses.add(actor.call("PUT", "/kv/k", "v").statusCode());
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        for (int round = 0; round < 4; round++) {
            int seen = statuses.size();
            await().atMost(Duration.ofMinutes(1)).until(() -> statuses.size() > seen + 20);
            addHost.run();
            hosts.remove().close();
        }
        deploying.set(false);
        callers.forEach(CompletableFuture::join);
        hosts.remove().close();
        assertThat(statuses).containsOnly(204);
    }
}
