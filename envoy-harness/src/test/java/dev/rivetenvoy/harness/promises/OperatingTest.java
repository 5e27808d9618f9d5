package dev.rivetenvoy.harness.promises;

import static dev.rivetenvoy.harness.promises.Stage.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.JsonCodec;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.status.Health;
import dev.rivetenvoy.client.status.Status;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.Relay;
import dev.rivetenvoy.harness.probe.Probe;
import dev.rivetenvoy.harness.probe.ProbeHost;
import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Gateway;
import dev.rivetenvoy.harness.support.RemoteActor;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Deploys, status, meters, logs and settings, as {@code docs/operating.md} and {@code docs/configuration.md} describe them. */
class OperatingTest {
    @AutoClose
    private final Stage stage = new Stage();

    private final LocalEngine engine = Engines.v3();

    private EnvoyClient startProbeHost(EnvoyConfig.Builder config) {
        EnvoyClient envoy = EnvoyClient.start(config.actor("probe", Probe::new).build());
        envoy.started().join();
        return envoy;
    }

    @Test
    void statusAndHealthFollowAnOutageAndADrain() {
        List<Status> seen = new CopyOnWriteArrayList<>();
        stage.with(config -> config.statusListener(seen::add)).start(Probe::new);
        EnvoyClient envoy = stage.hosted().envoy;
        Relay link = stage.hosted().link;
        assertThat(envoy.health()).isEqualTo(new Health(true, true, Status.CONNECTED));

        link.refuse(true);
        link.cut();
        eventually().until(() -> seen.contains(Status.RETRYING));
        assertThat(envoy.health()).isEqualTo(new Health(false, true, Status.RETRYING));
        assertThat(envoy.diagnostics().connection().lastFailure()).isPresent();
        link.refuse(false);
        envoy.reconnectNow();
        eventually().until(() -> envoy.health().ready());

        envoy.close();
        assertThat(envoy.health()).isEqualTo(new Health(false, false, Status.STOPPED));
        eventually().until(() -> seen.contains(Status.STOPPED));
        assertThat(seen)
                .containsSubsequence(
                        Status.CONNECTED, Status.RETRYING, Status.CONNECTED, Status.DRAINING, Status.STOPPED);
    }

    @Test
    void aSilentEngineIsSuspectAndThenCostsTheLease() {
        CompletableFuture<ActorContext> started = new CompletableFuture<>();
        MeterRegistry meters = new SimpleMeterRegistry();
        RemoteActor actor = stage.with(
                        config -> config.meterRegistry(meters).statusListener(status -> stage.log.add(status.name())))
                .start(context -> {
                    started.complete(context);
                    return new Probe(context);
                });
        actor.call("PUT", "/kv/note", "kept");
        ActorContext old = started.join();
        old.background(() -> {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException expected) {
                stage.log.add("interrupted");
            }
        });

        stage.hosted().link.stall();
        stage.awaitLogged("interrupted");
        assertThat(stage.log).containsSubsequence("SUSPECT", "interrupted");
        assertThat(meters.get("rivet.fenced")
                        .tag("reason", "lost_lease")
                        .functionCounter()
                        .count())
                .isPositive();
        stage.hosted().link.resume();
        assertThatThrownBy(() -> old.kv().put("note", "too late")).isInstanceOf(StorageException.class);
        assertThat(eventually()
                        .until(() -> actor.get("/kv/note"), answer -> answer.statusCode() == 200)
                        .body())
                .isEqualTo("kept");
    }

    @Test
    void aHigherVersionTakesNewActorsAndRunningOnes() {
        String pool = Engines.newPool();
        Gateway gateway = new Gateway(engine);
        try (EnvoyClient old = startProbeHost(engine.config().pool(pool).version(1))) {
            RemoteActor running = gateway.create(pool, "probe");
            running.call("PUT", "/kv/note", "kept");
            try (EnvoyClient next = startProbeHost(engine.config().pool(pool).version(2))) {
                RemoteActor created = gateway.create(pool, "probe");
                created.text("/ping");
                assertThat(next.actor(created.id())).isPresent();
                eventually().until(() -> old.actor(running.id()).isEmpty());
                assertThat(running.text("/kv/note")).isEqualTo("kept");
                assertThat(next.actor(running.id())).isPresent();
            }
        }
    }

    @Test
    void theMetersInTheDocsExistWithThePoolAndWithoutIds() throws IOException {
        MeterRegistry meters = new SimpleMeterRegistry();
        RemoteActor actor = stage.with(config -> config.meterRegistry(meters)).start(Probe::new);
        actor.call("PUT", "/kv/note", "x");
        List<Meter.Id> ids = meters.getMeters().stream().map(Meter::getId).toList();
        String docs = Files.readString(Path.of("../docs/operating.md"));
        // A meter that is tagged with an actor's name appears only once such an actor has something to count.
        String table = docs.substring(docs.indexOf("## Meters"), docs.indexOf("Alert on"))
                .replaceAll(".*`actor\\.name`.*", "");
        List<String> documented = Pattern.compile("`(rivet\\.[a-z.]+)`")
                .matcher(table)
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(ids).map(Meter.Id::getName).hasSameElementsAs(documented);
        assertThat(ids).allMatch(id -> stage.hosted().pool.equals(id.getTag("pool")));
        assertThat(ids.toString()).doesNotContain(actor.id());
        assertThat(meters.get("rivet.connected").gauge().value()).isOne();
        assertThat(meters.get("rivet.storage.calls").timers()).anyMatch(timer -> timer.count() > 0);
    }

    @Test
    void aCleanRunLogsNoWarningAndNoTokenEvenAtDebugLevel() throws Exception {
        String pool = Engines.newPool();
        try (ChildHost host =
                ChildHost.start(ProbeHost.class, engine, pool, "-Dorg.slf4j.simpleLogger.log.dev.rivetenvoy=debug")) {
            new Gateway(engine).awaitHosts(pool, 1);
            new Gateway(engine).create(pool, "probe").call("PUT", "/kv/note", "x");
            host.terminate();
            // JDK 25 prints WARNING lines of its own.
            assertThat(host.log())
                    .contains("DEBUG")
                    .doesNotContainPattern("WARN(?!ING)|ERROR")
                    .doesNotContain(engine.token());
        }
    }

    @Test
    void actorCodeUsesTheGivenExecutorAndJsonCodec() {
        JsonCodec shouting = new JsonCodec() {
            @Override
            public byte[] write(Object value) {
                return (value + "!").getBytes(UTF_8);
            }

            @Override
            public <T> T read(byte[] json, Class<T> type) {
                return type.cast(new String(json, UTF_8) + "?");
            }
        };
        RemoteActor actor = stage.with(
                        config -> config.jsonCodec(shouting).executor(task -> new Thread(task, "mine").start()))
                .serve((context, request) -> Response.json(
                        request.json(String.class) + Thread.currentThread().getName()));
        assertThat(actor.post("/", "whose").body()).isEqualTo("whose?mine!");
    }

    @Test
    void aStorageCallThatTimesOutMayHaveBeenApplied() {
        stage.with(config -> config.storageTimeout(Duration.ofSeconds(2))).start(Probe::new);
        ActorContext context = stage.hosted().context();
        stage.hosted().link.stall();
        assertThatThrownBy(() -> context.kv().put("note", "late"))
                .isInstanceOfSatisfying(
                        StorageException.class,
                        failure -> assertThat(failure.code() + " " + failure.outcome())
                                .isEqualTo("storage.timeout UNKNOWN"));
        stage.hosted().link.resume();
    }

    @Test
    void aMissingPoolThatMayNotBeCreatedIsNamed() {
        try (EnvoyClient envoy = EnvoyClient.start(
                engine.config().pool(Engines.newPool()).createPool(false).build())) {
            eventually()
                    .untilAsserted(() -> assertThat(envoy.diagnostics()
                                    .connection()
                                    .lastFailure()
                                    .orElse(""))
                            .contains("pool.not_found"));
            assertThat(envoy.health().ready()).isFalse();
        }
    }

    @Test
    void aPoolNameThatTheEngineRefusesFailsTheStart() {
        try (EnvoyClient envoy =
                EnvoyClient.start(engine.config().pool("My_Pool").build())) {
            assertThatThrownBy(envoy.started()::join).hasMessageContaining("envoy.invalid_pool_name");
            assertThat(envoy.health()).isEqualTo(new Health(false, false, Status.FAILED));
        }
    }
}
