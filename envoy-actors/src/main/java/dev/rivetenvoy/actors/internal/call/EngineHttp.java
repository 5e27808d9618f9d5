package dev.rivetenvoy.actors.internal.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.actors.internal.wire.Frame;
import dev.rivetenvoy.client.EnvoyConfig;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** The HTTP client and the threads behind every caller of one config. Thread-safe. */
public final class EngineHttp implements AutoCloseable {
    static final int MAX_ANSWER_BYTES = 64 << 20;

    /** Without this header engine 3 looks for an id in the default namespace. */
    static final String NAMESPACE = "x-rivet-namespace";

    private static final int MAX_THREADS = 1024;
    private static final int MAX_WAITING_CALLS = 65_536;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final long FIRST_PAUSE_MS = 50;
    private static final long MAX_PAUSE_MS = 1000;

    final EnvoyConfig config;
    final HttpClient http;

    /** For quick work only. */
    final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, threads("envoy-caller-timer"));

    /** Runs listeners and the stages that users chain. Each connection has at most one listener running. */
    final ExecutorService callbacks = Executors.newCachedThreadPool(threads("envoy-caller"));

    final Set<SocketConnection<?>> connections = ConcurrentHashMap.newKeySet();

    private final Semaphore runners = new Semaphore(MAX_THREADS);
    private final BlockingQueue<Runnable> waiting = new LinkedBlockingQueue<>();
    private volatile boolean closed;

    public EngineHttp(EnvoyConfig config) {
        this.config = config;
        if (config.endpoint().getHost() == null) {
            throw new IllegalArgumentException("Java's HTTP client cannot call the endpoint " + config.endpoint()
                    + "; give the host a name without underscores");
        }
        // HTTP/1.1, because the headers of an upgrade to HTTP/2 would reach the actor. The client's own steps never
        // block.
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .executor(Runnable::run);
        config.sslContext().ifPresent(builder::sslContext);
        http = builder.build();
        timer.setRemoveOnCancelPolicy(true);
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
    }

    /** Makes a management call, and returns its JSON. */
    Map<?, ?> manage(String method, String path, @Nullable Object json, Duration timeout, Contracts contracts) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(config.endpoint() + path
                        + (path.contains("?") ? "&" : "?") + "namespace=" + encode(config.namespace())))
                .header("content-type", "application/json")
                .method(
                        method,
                        json == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(JsonTrees.write(json, false)));
        config.token().ifPresent(token -> request.header("authorization", "Bearer " + token));
        boolean repeatable = method.equals("GET") || method.equals("PUT");
        byte[] body = send(
                request,
                timeout,
                contracts,
                (status, code) -> code.equals("depot.overloaded") || (repeatable && (status == 503 || status == 504)));
        try {
            if (JsonTrees.read(body, false) instanceof Map<?, ?> answer) {
                return answer;
            }
        } catch (InvalidValueException unreadable) {
            // Reported below.
        }
        throw Failures.of(
                "client.invalid_answer",
                "The answer to " + method + " " + path + " is not a Rivet engine's; check the endpoint",
                true,
                null);
    }

    /** Returns the body of a success. Within the deadline it repeats a call that did not connect, or whose answer allows it. */
    byte[] send(
            HttpRequest.Builder request,
            Duration timeout,
            Contracts contracts,
            BiPredicate<Integer, String> mayRepeat) {
        long deadline = System.nanoTime() + timeout.toNanos();
        for (long pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(MAX_PAUSE_MS, 2 * pauseMs)) {
            if (closed) {
                throw Failures.closed();
            }
            ActorCallException failure;
            long askedMs = 0;
            try {
                HttpResponse<byte[]> response = http.send(
                        request.timeout(Duration.ofNanos(Math.max(1, deadline - System.nanoTime())))
                                .build(),
                        head -> new BoundedBody(timer, deadline));
                if (response.statusCode() / 100 == 2) {
                    return response.body();
                }
                Frame.Failure refusal = Failures.read(response);
                failure = Failures.of(refusal, response.statusCode(), contracts);
                if (!mayRepeat.test(response.statusCode(), refusal.fullCode())) {
                    throw failure;
                }
                askedMs = refusal.metadata() instanceof Map<?, ?> fields
                                && fields.get("retry_after_ms") instanceof Long delay
                        ? delay
                        : 0;
            } catch (ConnectException | HttpConnectTimeoutException unreachable) {
                failure = Failures.of(
                        "client.unreachable",
                        "Cannot reach the engine at " + config.endpoint() + "; the call was not sent",
                        false,
                        unreachable);
            } catch (HttpTimeoutException late) {
                throw Failures.of(
                        "client.timeout",
                        "No answer in " + timeout.toMillis() + " ms; the call may have taken effect",
                        true,
                        late);
            } catch (SSLHandshakeException untrusted) {
                throw Failures.of(
                        "client.tls",
                        "TLS with " + config.endpoint() + " failed: " + untrusted.getMessage(),
                        false,
                        untrusted);
            } catch (IOException lost) {
                throw Failures.of(
                        "client.connection_lost",
                        "The answer was lost (" + lost.getMessage() + "); the call may have taken effect",
                        true,
                        lost);
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
                throw Failures.of("client.interrupted", "Interrupted; the call may have taken effect", true, interrupt);
            }
            pauseOrThrow(Math.max(pauseMs, askedMs), deadline, failure);
        }
    }

    /** Runs a blocking call on a thread of the client's. */
    <R extends @Nullable Object> CompletableFuture<R> async(Supplier<R> call) {
        CompletableFuture<R> result = new CompletableFuture<>();
        Runnable task = () -> {
            try {
                result.complete(call.get());
            } catch (RuntimeException | Error failure) {
                result.completeExceptionally(failure);
            }
        };
        if (waiting.size() >= MAX_WAITING_CALLS) {
            result.completeExceptionally(Failures.overloaded("asynchronous calls are waiting"));
        } else {
            complete(task);
        }
        return result;
    }

    /** Runs a task that completes a future, on a bounded number of threads, since a user's stage may block. */
    void complete(Runnable task) {
        waiting.add(task);
        if (runners.tryAcquire()) {
            callback(this::runWaiting);
        }
    }

    /** Runs the task on another thread, or on this one once the client is closed. */
    void callback(Runnable task) {
        try {
            callbacks.execute(task);
        } catch (RejectedExecutionException shutDown) {
            task.run();
        }
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        List.copyOf(connections).forEach(SocketConnection::close);
        timer.shutdownNow();
        callbacks.shutdownNow();
        try {
            // From JDK 21. Before that its one thread ends when it is collected.
            HttpClient.class.getMethod("shutdown").invoke(http);
        } catch (ReflectiveOperationException older) {
            // See above.
        }
    }

    private void runWaiting() {
        do {
            for (Runnable task; (task = waiting.poll()) != null; ) {
                task.run();
            }
            runners.release();
        } while (!waiting.isEmpty() && runners.tryAcquire());
    }

    private static void pauseOrThrow(long millis, long deadline, ActorCallException failure) {
        if (TimeUnit.MILLISECONDS.toNanos(millis) >= deadline - System.nanoTime()) {
            throw failure;
        }
        try {
            Thread.sleep(millis);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw failure;
        }
    }

    private static ThreadFactory threads(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
