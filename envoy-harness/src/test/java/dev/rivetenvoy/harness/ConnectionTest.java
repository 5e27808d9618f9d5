package dev.rivetenvoy.harness;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.status.Diagnostics;
import dev.rivetenvoy.client.status.HostedActor;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.harness.probe.Probe;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Gateway;
import dev.rivetenvoy.harness.support.RemoteActor;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The real socket: TLS, proxies, tokens, pools, and what is left after a close. */
class ConnectionTest {
    @TempDir
    static Path folder;

    private static SSLContext serverTls;
    private static Path certificate;

    private final LocalEngine engine = Engines.v3();
    private final String pool = Engines.newPool();

    @BeforeAll
    static void makeCertificate() throws Exception {
        Path store = folder.resolve("server.p12");
        certificate = folder.resolve("server.pem");
        for (String arguments : List.of(
                "-genkeypair -keyalg EC -dname CN=localhost -ext san=dns:localhost",
                "-exportcert -rfc -file " + certificate.getFileName())) {
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
            command.addAll(List.of((arguments + " -alias a -keystore server.p12 -storepass password").split(" ", -1)));
            assertThat(new ProcessBuilder(command)
                            .directory(folder.toFile())
                            .start()
                            .waitFor())
                    .isZero();
        }
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), "password".toCharArray()), "password".toCharArray());
        serverTls = SSLContext.getInstance("TLS");
        serverTls.init(keys.getKeyManagers(), null, null);
    }

    private interface Greeting {
        void exchange(Socket client) throws IOException;
    }

    /** Passes each connection on to the engine, after the greeting. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private ServerSocket front(ServerSocket server, Greeting greeting) {
        ExecutorService threads = Executors.newCachedThreadPool();
        threads.submit(() -> {
            try (AutoCloseable ending = threads::shutdown) {
                while (true) {
                    Socket near = server.accept();
                    threads.submit(() -> {
                        try (near;
                                Socket far = new Socket(InetAddress.getLoopbackAddress(), engine.port())) {
                            greeting.exchange(near);
                            threads.submit(() -> {
                                try (near) {
                                    return far.getInputStream().transferTo(near.getOutputStream());
                                }
                            });
                            return near.getInputStream().transferTo(far.getOutputStream());
                        }
                    });
                }
            }
        });
        return server;
    }

    private ServerSocket tlsFront() throws IOException {
        return front(
                serverTls.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress()),
                client -> {});
    }

    private EnvoyConfig.Builder config() {
        return engine.config().pool(pool).actor("probe", Probe::new);
    }

    private void assertServes(EnvoyConfig.Builder config) {
        try (EnvoyClient envoy = EnvoyClient.start(config.build())) {
            envoy.started().orTimeout(1, TimeUnit.MINUTES).join();
            assertThat(new Gateway(engine)
                            .create(pool, "probe")
                            .text("/bytes?n=3000000")
                            .length())
                    .isGreaterThan(2_000_000);
            assertThat(envoy.health().ready()).isTrue();
        }
    }

    private static String firstFailure(EnvoyConfig.Builder config) {
        try (EnvoyClient envoy = EnvoyClient.start(config.build())) {
            String failure = await().atMost(Duration.ofMinutes(1))
                    .until(() -> envoy.diagnostics().connection().lastFailure(), Optional::isPresent)
                    .orElseThrow();
            assertThat(envoy.started()).isNotDone();
            return failure;
        }
    }

    @Test
    void tlsWorksWithAPrivateCaAndRefusesAWrongNameOrAStranger() throws IOException {
        try (ServerSocket tls = tlsFront()) {
            assertServes(
                    config().endpoint("https://localhost:" + tls.getLocalPort()).trustedCertificates(certificate));
            assertThat(firstFailure(config().endpoint("https://127.0.0.1:" + tls.getLocalPort())
                            .trustedCertificates(certificate)))
                    .contains("TLS", "subject alternative names");
            assertThat(firstFailure(config().endpoint("https://localhost:" + tls.getLocalPort())))
                    .contains("TLS", "certification path");
        }
    }

    @Test
    void theJvmsProxyIsUsedAndIsAskedForAtEachAttempt() throws IOException {
        assertServes(config());
        List<String> tunnels = new CopyOnWriteArrayList<>();
        AtomicInteger lookups = new AtomicInteger();
        ProxySelector before = ProxySelector.getDefault();
        try (ServerSocket proxy = front(new ServerSocket(0, 50, InetAddress.getLoopbackAddress()), client -> {
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                head.append((char) new DataInputStream(client.getInputStream()).readByte());
            }
            tunnels.add(head.toString());
            // Without its length the refusal would never end, and the host would wait for its deadline.
            String answer = tunnels.size() == 1 ? "502 No\r\ncontent-length: 0" : "200 OK";
            client.getOutputStream().write(("HTTP/1.1 " + answer + "\r\n\r\n").getBytes(US_ASCII));
        })) {
            ProxySelector.setDefault(new ProxySelector() {
                @Override
                public List<java.net.Proxy> select(URI uri) {
                    boolean ours = "localhost".equals(uri.getHost())
                            && uri.getScheme().equals("http")
                            && lookups.incrementAndGet() > 0;
                    return List.of(
                            ours
                                    ? new java.net.Proxy(java.net.Proxy.Type.HTTP, proxy.getLocalSocketAddress())
                                    : java.net.Proxy.NO_PROXY);
                }

                @Override
                public void connectFailed(URI uri, SocketAddress address, IOException failure) {}
            });
            assertServes(config().endpoint("http://localhost:" + engine.port()));
        } finally {
            ProxySelector.setDefault(before);
        }
        assertThat(tunnels)
                .hasSize(lookups.get())
                .hasSizeGreaterThan(1)
                .allMatch(head ->
                        head.startsWith("CONNECT localhost:" + engine.port()) && !head.contains(engine.token()));
    }

    @Test
    void theTokenIsAskedForAtEachAttempt() {
        AtomicInteger asked = new AtomicInteger();
        assertServes(config().token(() -> {
            if (asked.incrementAndGet() == 1) {
                throw new IllegalStateException("The vault is not ready");
            }
            return engine.token();
        }));
        assertThat(asked).hasValueGreaterThan(2);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Engines.BOTH)
    void aRefusedTokenFailsTheStartWithTheEnginesReason(LocalEngine refusing) {
        try (EnvoyClient envoy =
                EnvoyClient.start(refusing.config().token("wrong-token").build())) {
            assertThatThrownBy(envoy.started()::join)
                    .hasMessageMatching(".*(auth.invalid_token|api.forbidden).*")
                    .hasMessageNotContaining("wrong-token");
            assertThatThrownBy(envoy.stopped()::join).hasCauseInstanceOf(EnvoyException.class);
        }
    }

    @Test
    void anUnknownNamespaceFailsTheStart() {
        try (EnvoyClient envoy = EnvoyClient.start(config().namespace("nowhere").build())) {
            assertThatThrownBy(envoy.started()::join).hasMessageContaining("namespace.not_found");
        }
    }

    @Test
    void aPoolThatExistsKeepsItsSettings() {
        Gateway gateway = new Gateway(engine);
        gateway.manage("PUT", "/pools/" + pool, "{\"drain_on_version_upgrade\":false}");
        assertServes(config());
        assertThat(gateway.manage("GET", "/pools/" + pool, "")
                        .at("/pool/drain_on_version_upgrade")
                        .toString())
                .isEqualTo("false");
    }

    @Test
    void aServerThatIsNoEngineIsNamedAsSuchWithoutTheToken() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        List<String> paths = new CopyOnWriteArrayList<>();
        server.createContext("/", exchange -> {
            paths.add(exchange.getRequestURI().toString());
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().flush();
        });
        server.start();
        try {
            assertThat(firstFailure(config().namespace("a&b c")
                            .endpoint("http://127.0.0.1:" + server.getAddress().getPort() + "/rivet/")))
                    .contains("HTTP 200")
                    .doesNotContain(engine.token());
            assertThat(paths.get(0)).startsWith("/rivet/envoys/connect?protocol_version=8&namespace=a%26b%20c&");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void closeLeavesNoThreadAndUserStagesNeverRunOnTheLoop() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        EnvoyClient envoy = EnvoyClient.start(config().build());
        CompletableFuture<String> stage =
                envoy.started().thenApply(done -> Thread.currentThread().getName());
        assertThat(stage.join()).doesNotContain("loop");
        RemoteActor actor = new Gateway(engine).create(pool, "probe");
        actor.post("/sql", "{\"sql\":\"create table t (a)\"}");
        assertThat(envoy.actors()).extracting(HostedActor::id).containsExactly(actor.id());
        envoy.close();
        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("envoy-") && !before.contains(thread)));
        Diagnostics left = envoy.diagnostics();
        assertThat(List.of(
                        left.actors(),
                        left.requests(),
                        left.storageCalls(),
                        left.retainedEvents(),
                        left.rememberedGenerations(),
                        left.threads()))
                .containsOnly(0);
    }
}
