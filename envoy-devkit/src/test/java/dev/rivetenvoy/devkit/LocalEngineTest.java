package dev.rivetenvoy.devkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.client.engine.EngineClients;
import dev.rivetenvoy.client.spi.EngineHttp;
import dev.rivetenvoy.client.spi.EngineTransport;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalEngineTest {
    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", " v2.3.19 "})
    void runsEitherEngineAndLeavesNothingBehind(String version) throws Exception {
        LocalEngine engine = LocalEngine.builder().version(version).start();
        try (engine) {
            assertThat(call(engine, "GET", "/metadata", "")).contains('"' + engine.version() + '"');
            assertThat(engine.toString()).doesNotContain(engine.token());
        }
        assertThat(ProcessHandle.of(engine.pid())).isEmpty();
        assertThat(engine.logFile().getParent()).doesNotExist();
        assertThatThrownBy(engine::restart).hasMessageContaining("closed");
    }

    @Test
    void keepsActorsInItsDataFolderThroughACrashAndAStop(@TempDir Path parent) throws Exception {
        LocalEngine.Builder builder = LocalEngine.builder().dataFolder(parent.resolve("my data"));
        try (LocalEngine engine = builder.start()) {
            call(engine, "POST", "/actors", "{\"name\":\"a\",\"key\":\"kept\"}");
            long first = engine.pid();
            engine.restart();
            assertThat(engine.pid()).isNotEqualTo(first);
            assertThatThrownBy(builder::start)
                    .isInstanceOf(LocalEngineException.class)
                    .hasMessageContaining("no other engine uses");
        }
        try (LocalEngine engine = builder.start()) {
            await().untilAsserted(() -> assertThat(call(engine, "GET", "/actors?name=a&key=kept", ""))
                    .contains("kept"));
        }
    }

    @Test
    void namesABusyPort() throws IOException {
        int port = Ports.free();
        try (ServerSocket taken = new ServerSocket()) {
            taken.bind(new InetSocketAddress(java.net.InetAddress.getLoopbackAddress(), port + 10));
            assertThatThrownBy(() -> LocalEngine.builder().port(port).start())
                    .isInstanceOf(LocalEngineException.class)
                    .hasMessageContaining("Port " + (port + 10) + " on 127.0.0.1 is in use");
        }
    }

    @Test
    void refusesWrongSettingsByName() {
        assertThatThrownBy(() -> LocalEngine.builder().version("../3")).hasMessageStartingWith("version");
        assertThatThrownBy(() -> LocalEngine.builder().port(65_530)).hasMessageStartingWith("port");
        assertThatThrownBy(() -> LocalEngine.builder().token(" ")).hasMessageStartingWith("token");
    }

    @Test
    void endsWithAJvmThatIsKilled() throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Owner.class.getName())
                .start();
        int port;
        Path log;
        try (BufferedReader out = jvm.inputReader(UTF_8)) {
            port = Integer.parseInt(out.readLine());
            log = Path.of(out.readLine());
            assertThat(Ports.firstBusy(port)).hasValue(port);
        } finally {
            jvm.destroyForcibly();
        }
        await().atMost(Duration.ofSeconds(30))
                .until(() -> Ports.firstBusy(port).isEmpty() && !Files.exists(log.getParent()));
    }

    static final class Owner {
        public static void main(String[] args) throws InterruptedException {
            LocalEngine engine = LocalEngine.start();
            System.out.println(engine.port() + "\n" + engine.logFile());
            Thread.sleep(60_000);
        }
    }

    /** Returns the body of a call that must succeed. */
    private static String call(LocalEngine engine, String method, String path, String body) {
        try (EngineHttp http = EngineClients.open(engine.config().build())) {
            EngineTransport.Response response = http.call(method, path, body, Duration.ofMinutes(1));
            assertThat(response.status()).isEqualTo(200);
            return new String(response.body(), StandardCharsets.UTF_8);
        }
    }
}
