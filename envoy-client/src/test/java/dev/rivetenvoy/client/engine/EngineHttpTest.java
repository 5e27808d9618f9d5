package dev.rivetenvoy.client.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.spi.EngineError;
import dev.rivetenvoy.client.spi.EngineHttp;
import dev.rivetenvoy.client.spi.EngineTransport.Response;
import dev.rivetenvoy.client.spi.NoAnswerException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.net.Authenticator;
import java.net.InetAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The HTTP client, against a server on loopback that gives scripted answers. */
class EngineHttpTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final String HANG_UP = "hang up";
    private static final String SILENCE = "silence";

    private final Queue<String> answers = new ConcurrentLinkedQueue<>();
    private final List<String> heads = new CopyOnWriteArrayList<>();
    private final List<Long> arrivals = new CopyOnWriteArrayList<>();
    private ServerSocket server;

    @BeforeEach
    void listen() throws IOException {
        server = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
        daemon(() -> {
            while (!server.isClosed()) {
                Socket client = server.accept();
                daemon(() -> serve(client));
            }
        });
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @Test
    void aBusyEngineIsAskedAgainAfterTheWaitThatItNames() {
        answers.add(error(503, "depot", "overloaded", "{\"retry_after_ms\":300}"));
        answers.add(error(400, "actor", "destroyed_during_creation", "null"));
        try (EngineHttp http = EngineClients.open(config().build())) {
            assertThat(http.call("POST", "/actors", null, TIMEOUT).status()).isEqualTo(200);
        }
        assertThat(heads)
                .hasSize(3)
                .allMatch(head -> head.startsWith("POST /base/actors?namespace=a%20b ")
                        && head.contains("authorization: Bearer secret-token"));
        assertThat(Duration.ofNanos(arrivals.get(1) - arrivals.get(0))).isGreaterThanOrEqualTo(Duration.ofMillis(300));
    }

    @Test
    void aWaitPastTheDeadlineGivesTheRefusalAtOnce() {
        answers.add(error(503, "depot", "overloaded", "{\"retry_after_ms\":600000}"));
        try (EngineHttp http = EngineClients.open(config().build())) {
            assertThat(EngineError.of(http.call("GET", "/pools/p", null, TIMEOUT))
                            .code())
                    .isEqualTo("depot.overloaded");
        }
    }

    @Test
    void aRequestThatMayHaveRunIsRepeatedOnlyIfThatIsHarmless() {
        try (EngineHttp http = EngineClients.open(config().build())) {
            answers.addAll(List.of(HANG_UP, answer(504, "upstream timed out")));
            assertThat(http.call("GET", "/actors", null, TIMEOUT).status()).isEqualTo(200);
            answers.add(answer(504, "upstream timed out"));
            assertThat(EngineError.of(http.call("POST", "/actors", null, TIMEOUT))
                            .code())
                    .isEqualTo("http.status_504");
            answers.add(HANG_UP);
            NoAnswerException lost =
                    catchThrowableOfType(NoAnswerException.class, () -> http.call("POST", "/actors", null, TIMEOUT));
            assertThat(lost.code()).isEqualTo("client.connection_lost");
            assertThat(lost.sent()).isTrue();
        }
        assertThat(heads).hasSize(5);
    }

    @Test
    void aSuppliersFailureKeepsItsMessageToItself() {
        try (EngineHttp http = EngineClients.open(config().token(() -> {
                    throw new IllegalStateException("hunter2");
                })
                .build())) {
            assertThat(catchThrowableOfType(NoAnswerException.class, () -> http.call("GET", "/actors", null, TIMEOUT)))
                    .hasMessageContaining("not sent")
                    .hasMessageNotContaining("hunter2")
                    .hasNoCause();
        }
    }

    @Test
    void theProxyIsGivenItsPassword() {
        ProxySelector selector = ProxySelector.getDefault();
        Authenticator authenticator = Authenticator.getDefault();
        Proxy proxy = new Proxy(Proxy.Type.HTTP, server.getLocalSocketAddress());
        ProxySelector.setDefault(new ProxySelector() {
            @Override
            public List<Proxy> select(URI uri) {
                return List.of(proxy);
            }

            @Override
            public void connectFailed(URI uri, SocketAddress address, IOException failure) {}
        });
        Authenticator.setDefault(new Authenticator() {
            @Override
            protected PasswordAuthentication getPasswordAuthentication() {
                return new PasswordAuthentication("ann", "tea".toCharArray());
            }
        });
        answers.add(answer(200, ""));
        try (EngineHttp http = EngineClients.open(config().build())) {
            assertThat(http.call("GET", "/actors", null, TIMEOUT).status()).isEqualTo(200);
        } finally {
            ProxySelector.setDefault(selector);
            Authenticator.setDefault(authenticator);
        }
        assertThat(heads.get(0))
                .startsWith("CONNECT ")
                .contains("Basic " + Base64.getEncoder().encodeToString("ann:tea".getBytes(UTF_8)))
                .doesNotContain("secret-token");
        assertThat(heads.get(1)).startsWith("GET /base/actors").doesNotContain("Basic");
    }

    @Test
    void waitingRequestsHoldNoThreadAndACloseLeavesNothing() {
        try (EngineHttp warm = EngineClients.open(config().build())) {
            warm.call("GET", "/actors", null, TIMEOUT);
        }
        await().until(() -> callerThreads() == 0);
        long descriptors = descriptors();
        heads.clear();
        List<CompletableFuture<Response>> calls;
        try (EngineHttp http = EngineClients.open(config().build())) {
            calls = IntStream.range(0, 200)
                    .mapToObj(i -> {
                        answers.add(SILENCE);
                        return http.request("POST", "/actors", null, TIMEOUT).start();
                    })
                    .toList();
            await().atMost(TIMEOUT).until(() -> heads.size() == 200);
            assertThat(callerThreads()).isLessThan(10);
        }
        assertThat(calls)
                .allSatisfy(call -> assertThat(call)
                        .failsWithin(Duration.ZERO)
                        .withThrowableThat()
                        .withMessageContaining("closed; the call may have taken effect"));
        await().until(() -> callerThreads() == 0 && descriptors() <= descriptors);
    }

    private EnvoyConfig.Builder config() {
        return EnvoyConfig.builder()
                .endpoint("http://localhost:" + server.getLocalPort() + "/base")
                .namespace("a b")
                .token("secret-token");
    }

    private void serve(Socket client) throws IOException {
        try (client) {
            BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            StringBuilder head = new StringBuilder();
            for (String line; (line = in.readLine()) != null; ) {
                head.append(line).append('\n');
                if (line.isEmpty()) {
                    arrivals.add(System.nanoTime());
                    heads.add(head.toString());
                    head.setLength(0);
                    String answer = answers.poll();
                    if (HANG_UP.equals(answer)) {
                        return;
                    } else if (!SILENCE.equals(answer)) {
                        client.getOutputStream().write((answer == null ? answer(200, "{}") : answer).getBytes(UTF_8));
                    }
                }
            }
        }
    }

    private static String error(int status, String group, String code, String metadata) {
        return answer(status, "{\"group\":\"%s\",\"code\":\"%s\",\"metadata\":%s}".formatted(group, code, metadata));
    }

    private static String answer(int status, String body) {
        return "HTTP/1.1 " + status + " X\r\ncontent-length: " + body.length() + "\r\n\r\n" + body;
    }

    private static long callerThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("envoy-caller"))
                .count();
    }

    private static long descriptors() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }

    private interface Io {
        void run() throws IOException;
    }

    private static void daemon(Io task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (IOException closed) {
                // The test is over, or the client has left.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
