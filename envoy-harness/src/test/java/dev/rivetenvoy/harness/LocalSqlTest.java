package dev.rivetenvoy.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.ActorType.SqlMode;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.probe.Probe;
import dev.rivetenvoy.harness.probe.ProbeHost;
import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Gateway;
import dev.rivetenvoy.harness.support.Hosted;
import dev.rivetenvoy.harness.support.Node;
import dev.rivetenvoy.harness.support.RemoteActor;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The local file, and what can happen to it. */
class LocalSqlTest {
    private static final String FILL =
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) INSERT INTO t SELECT hex(randomblob(500)) FROM n";

    @TempDir
    Path folder;

    private final MeterRegistry meters = new SimpleMeterRegistry();

    private Hosted host(LocalEngine engine, SqlMode mode) {
        Hosted host = new Hosted(
                engine, () -> mode, settings -> settings.sqlFolder(folder).meterRegistry(meters));
        host.sql().execute("CREATE TABLE t (body)");
        return host;
    }

    private long calls(String operation) {
        return meters.find("rivet.storage.calls").tag("operation", "sqlite_" + operation).timers().stream()
                .mapToLong(Timer::count)
                .sum();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> file.toString().contains(".db")).toList();
        }
    }

    private Path sleepAndFindFile(Hosted host) throws IOException {
        host.sleep();
        await().until(() ->
                host.envoy.diagnostics().threads() + host.envoy.diagnostics().queuedMailboxes() == 0);
        assertThat(files()).hasSize(1);
        return files().get(0);
    }

    private static long count(Hosted host) {
        return host.sql()
                .queryFirst(Long.class, "SELECT count(*) FROM t WHERE length(body) > 0")
                .orElseThrow();
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void readsTouchNoNetworkAndAWakeFetchesOnePage(LocalEngine engine) throws IOException {
        try (Hosted host = host(engine, SqlMode.AUTO)) {
            host.sql().execute(FILL, 3000);
            assertThat(calls("finalize")).isOne();
            Path file = sleepAndFindFile(host);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.getParent())))
                    .isEqualTo("rwx------");
            long fetches = calls("get_pages");
            IntStream.range(0, 20).forEach(i -> assertThat(count(host)).isEqualTo(3000));
            assertThat(calls("get_pages") - fetches + calls("execute")).isOne();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aDamagedOrStaleFileNeverGivesAWrongAnswer() throws IOException {
        try (Hosted host = host(Engines.v3(), SqlMode.LOCAL)) {
            host.sql().execute(FILL, 100);
            String text = host.sql()
                    .queryFirst(String.class, "SELECT group_concat(body) FROM t")
                    .orElseThrow();
            for (int damage = 0; damage < 3; damage++) {
                Path file = sleepAndFindFile(host);
                byte[] bytes = Files.readAllBytes(file);
                bytes[bytes.length - 100] ^= 1;
                Files.write(file, damage == 0 ? bytes : Arrays.copyOf(bytes, 8192));
                if (damage == 2) {
                    Files.delete(file);
                }
                assertThat(host.sql().queryFirst(String.class, "SELECT group_concat(body) FROM t"))
                        .contains(text);
            }
            sleepAndFindFile(host);
            try (EnvoyClient newer = EnvoyClient.start(host.engine
                    .config()
                    .pool(host.pool)
                    .version(2)
                    .actor("probe", Probe::new)
                    .build())) {
                newer.started().join();
                await().atMost(Duration.ofMinutes(1)).until(() -> {
                    host.actor.post("/sleep", "");
                    return host.actor.get("/ping").statusCode() == 200
                            && !newer.actors().isEmpty();
                });
                await().until(() -> host.actor
                                .post("/sql", "{\"sql\":\"DELETE FROM t WHERE rowid > 40\"}")
                                .statusCode()
                        == 200);
            }
            assertThat(count(host)).isEqualTo(40);
        }
    }

    @Test
    void aDestroyedActorLeavesNoFileAndOneDeletedAsleepStartsEmpty() throws IOException {
        try (Hosted host = host(Engines.v3(), SqlMode.LOCAL)) {
            host.actor.destroy();
            await().until(() -> files().isEmpty());
            Gateway gateway = new Gateway(host.engine);
            String key = UUID.randomUUID().toString();
            RemoteActor first = gateway.create(host.pool, "probe", key, null);
            first.post("/sql", "{\"sql\":\"CREATE TABLE old (a)\"}");
            host.sleep();
            first.destroy();
            assertThat(gateway.create(host.pool, "probe", key, null)
                            .post("/sql", "{\"sql\":\"SELECT name FROM sqlite_schema\"}")
                            .body())
                    .isEqualTo("[]");
        }
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void aLargeColdDatabaseIsServedRemotelyUntilFetchingItPays(LocalEngine engine) {
        try (Hosted host = new Hosted(engine, SqlMode.AUTO)) {
            host.sql().execute("CREATE TABLE t (body)");
            host.sql().execute(FILL, 1200);
            host.replaceHost();
            assertThat(host.sql().queryFirst(String.class, "PRAGMA journal_mode"))
                    .contains("delete");
            long rows = 1200;
            while (host.sql()
                    .queryFirst(String.class, "PRAGMA journal_mode")
                    .orElseThrow()
                    .equals("delete")) {
                rows += host.sql().execute(FILL, 1).changes();
            }
            rows += host.sql().execute(FILL, 5).changes();
            host.replaceHost();
            rows += host.sql().execute(FILL, 5).changes();
            assertThat(count(host)).isEqualTo(rows);
            assertThat(host.sql().queryFirst(String.class, "PRAGMA integrity_check"))
                    .contains("ok");
            assertThat(host.sql().queryFirst(Double.class, "SELECT sqrt(4)"))
                    .as("what only the local SQLite has")
                    .contains(2.0);
        }
    }

    @Test
    void withNoUsableDiskTheDatabaseRunsRemotelyOrSaysWhy() throws IOException {
        Path notAFolder = Files.createFile(folder.resolve("file"));
        try (Hosted auto = new Hosted(Engines.v3(), () -> SqlMode.AUTO, settings -> settings.sqlFolder(notAFolder));
                Hosted local =
                        new Hosted(Engines.v3(), () -> SqlMode.LOCAL, settings -> settings.sqlFolder(notAFolder))) {
            assertThat(auto.sql().queryFirst(Long.class, "SELECT 1")).contains(1L);
            assertThatThrownBy(() -> local.sql().execute("SELECT 1")).hasMessageContaining("cannot be used");
        }
    }

    /** A limit on the size of files fails writes as a full disk does. */
    @Test
    void aFullDiskFailsTheWriteAndLosesNothing() throws Exception {
        String pool = Engines.newPool();
        Map<String, String> environment = ChildHost.environment(Engines.v3(), pool);
        try (ChildHost host =
                ChildHost.start(ProbeHost.class, environment, "-XX:-UsePerfData", "-Djava.io.tmpdir=" + folder)) {
            RemoteActor actor = new Gateway(Engines.v3()).create(pool, "probe");
            actor.post("/sql", "{\"sql\":\"CREATE TABLE t (body)\"}");
            assumeTrue(Files.isExecutable(Path.of("/usr/bin/prlimit")), "prlimit is Linux's");
            assertThat(new ProcessBuilder("prlimit", "--pid", "" + host.pid(), "--fsize=400000")
                            .start()
                            .waitFor())
                    .isZero();
            List<Integer> statuses = Stream.of(100, 2000, 50)
                    .map(rows -> actor.post("/sql", "{\"sql\":\"" + FILL + "\",\"params\":[" + rows + "]}")
                            .statusCode())
                    .toList();
            assertThat(statuses).containsExactly(200, 422, 200);
            assertThat(actor.post("/sql", "{\"sql\":\"SELECT count(*) FROM t\"}")
                            .body())
                    .isEqualTo("[[150]]");
            host.kill();
        }
        assertThat(files()).isNotEmpty();
        host(Engines.v3(), SqlMode.LOCAL).close();
        assertThat(files()).as("what the killed host left").isEmpty();
    }

    @Test
    void moreActorsThanOpenFilesAllKeepWorking() {
        try (Hosted host = host(Engines.v3(), SqlMode.LOCAL)) {
            host.sql().execute(FILL, 3);
            Gateway gateway = new Gateway(host.engine);
            IntStream.range(0, 260)
                    .parallel()
                    .forEach(i -> assertThat(gateway.create(host.pool, "probe")
                                    .post("/sql", "{\"sql\":\"SELECT 1\"}")
                                    .body())
                            .isEqualTo("[[1]]"));
            assertThatCode(() -> assertThat(files().stream()
                                    .filter(file -> file.toString().endsWith("-wal")))
                            .hasSizeLessThanOrEqualTo(256))
                    .doesNotThrowAnyException();
            host.actor.post("/sql", "{\"sql\":\"INSERT INTO t VALUES ('x')\"}");
            assertThat(host.actor
                            .post("/sql", "{\"sql\":\"SELECT count(*) FROM t\"}")
                            .body())
                    .isEqualTo("[[4]]");
        }
    }

    @Test
    void aDatabaseThatTheOfficialSdkWroteOpens() throws Exception {
        LocalEngine engine = Engines.v3();
        String pool = Engines.newPool();
        Process peer = Node.peer(engine, pool);
        RemoteActor actor = new Gateway(engine).create(pool, "probe");
        actor.post("/sql", "{\"sql\":\"CREATE TABLE t (body)\"}");
        actor.post("/sql", "{\"sql\":\"" + FILL + "\",\"params\":[50]}");
        peer.destroy();
        peer.waitFor();
        for (SqlMode mode : List.of(SqlMode.LOCAL, SqlMode.REMOTE)) {
            try (EnvoyClient envoy = EnvoyClient.start(engine.config()
                    .pool(pool)
                    .actor(ActorType.of("probe", Probe::new).sql(mode))
                    .build())) {
                envoy.started().join();
                assertThat(actor.post("/sql", "{\"sql\":\"INSERT INTO t VALUES ('java') RETURNING rowid\"}")
                                .body())
                        .isEqualTo(mode == SqlMode.LOCAL ? "[[51]]" : "[[52]]");
                assertThat(actor.post("/sql", "{\"sql\":\"PRAGMA integrity_check\"}")
                                .body())
                        .isEqualTo("[[\"ok\"]]");
            }
        }
    }
}
