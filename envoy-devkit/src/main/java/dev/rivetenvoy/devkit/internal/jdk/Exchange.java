package dev.rivetenvoy.devkit.internal.jdk;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.devkit.internal.engine.Computer;
import dev.rivetenvoy.devkit.internal.engine.HttpCall;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** Sends one of the JDK's requests to the in-memory engine, and streams the response to its body handler. */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome goes to the response's future.
public final class Exchange<T> implements HttpCall.Client, Flow.Subscription {
    private final Computer computer;
    private final HttpRequest request;
    private final HttpResponse.BodyHandler<T> handler;
    private final Deliveries deliveries;
    private final CompletableFuture<HttpResponse<T>> response = new CompletableFuture<>();
    private volatile HttpResponse.@Nullable BodySubscriber<T> subscriber;
    private volatile Handle connection = () -> {};
    private volatile Handle timeout = () -> {};

    private Exchange(Computer computer, HttpRequest request, HttpResponse.BodyHandler<T> handler) {
        this.computer = computer;
        this.request = request;
        this.handler = handler;
        deliveries = new Deliveries(computer);
    }

    /** The request's body is read whole before it is sent. */
    public static <T> CompletableFuture<HttpResponse<T>> send(
            Computer computer, HttpRequest request, HttpResponse.BodyHandler<T> handler) {
        Exchange<T> exchange = new Exchange<>(computer, request, handler);
        HttpResponse.BodySubscriber<byte[]> whole = HttpResponse.BodySubscribers.ofByteArray();
        request.bodyPublisher().orElseGet(HttpRequest.BodyPublishers::noBody).subscribe(new OneAtATime(whole));
        whole.getBody().whenComplete((body, failure) -> {
            if (failure == null) {
                computer.execute(() -> exchange.begin(body));
            } else {
                exchange.response.completeExceptionally(failure);
            }
        });
        return exchange.response;
    }

    @Override
    public void began(int status, Map<String, String> fields) {
        timeout.close();
        Map<String, List<String>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        fields.forEach((name, value) ->
                values.computeIfAbsent(name, same -> new ArrayList<>()).add(value));
        Info info = new Info(status, HttpHeaders.of(values, (name, value) -> true), HttpClient.Version.HTTP_1_1);
        deliveries.add(false, () -> {
            HttpResponse.BodySubscriber<T> reader = handler.apply(info);
            subscriber = reader;
            reader.onSubscribe(this);
            reader.getBody().whenComplete((body, failure) -> {
                if (failure == null) {
                    response.complete(new Answer<>(request, status, info.headers, info.version, body));
                } else {
                    response.completeExceptionally(failure);
                }
            });
        });
    }

    @Override
    public void received(byte[] chunk, Runnable consumed) {
        deliveries.add(true, () -> {
            requireNonNull(subscriber).onNext(List.of(ByteBuffer.wrap(chunk)));
            computer.execute(consumed);
        });
    }

    @Override
    public void ended() {
        deliveries.add(false, () -> requireNonNull(subscriber).onComplete());
    }

    @Override
    public void broke(boolean connected) {
        fail(new IOException("The connection to the engine was lost"));
    }

    @Override
    public void request(long more) {
        deliveries.request(more);
    }

    @Override
    public void cancel() {
        connection.close();
    }

    private void begin(byte[] body) {
        Map<String, String> headers = new HashMap<>();
        request.headers()
                .map()
                .forEach((name, values) -> headers.put(
                        name.toLowerCase(Locale.ROOT),
                        String.join(name.equalsIgnoreCase("cookie") ? "; " : ", ", values)));
        connection = computer.request(HttpCall.Head.of(request.method(), request.uri(), headers), body, this);
        request.timeout()
                .ifPresent(limit -> timeout = computer.schedule(TimeUnit.NANOSECONDS.convert(limit), () -> {
                    cancel();
                    fail(new java.net.http.HttpTimeoutException("request timed out"));
                }));
    }

    private void fail(IOException failure) {
        timeout.close();
        deliveries.add(false, () -> {
            if (subscriber != null) {
                subscriber.onError(failure);
            }
            response.completeExceptionally(failure);
        });
    }

    private record Info(int statusCode, HttpHeaders headers, HttpClient.Version version)
            implements HttpResponse.ResponseInfo {}

    private record Answer<T>(
            HttpRequest request, int statusCode, HttpHeaders headers, HttpClient.Version version, T body)
            implements HttpResponse<T> {
        @Override
        public Optional<HttpResponse<T>> previousResponse() {
            return Optional.empty();
        }

        @Override
        public Optional<SSLSession> sslSession() {
            return Optional.empty();
        }

        @Override
        public URI uri() {
            return request.uri();
        }
    }

    /** The JDK's publishers give single buffers, and its subscribers take lists. */
    private record OneAtATime(Flow.Subscriber<List<ByteBuffer>> target) implements Flow.Subscriber<ByteBuffer> {
        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            target.onSubscribe(subscription);
        }

        @Override
        public void onNext(ByteBuffer buffer) {
            target.onNext(List.of(buffer));
        }

        @Override
        public void onError(Throwable failure) {
            target.onError(failure);
        }

        @Override
        public void onComplete() {
            target.onComplete();
        }
    }
}
