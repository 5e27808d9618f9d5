package dev.rivetenvoy.actors.internal.call;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Collects a body up to a size and a deadline. The JDK's own timeout ends with the headers. */
final class BoundedBody implements HttpResponse.BodySubscriber<byte[]> {
    private final HttpResponse.BodySubscriber<byte[]> all = HttpResponse.BodySubscribers.ofByteArray();
    private final ScheduledExecutorService timer;
    private final long deadlineNanos;
    private Flow.@Nullable Subscription subscription;
    private @Nullable Future<?> watch;
    private long bytes;

    BoundedBody(ScheduledExecutorService timer, long deadlineNanos) {
        this.timer = timer;
        this.deadlineNanos = deadlineNanos;
    }

    @Override
    public CompletionStage<byte[]> getBody() {
        return all.getBody();
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
        subscription = given;
        watch = timer.schedule(
                () -> abort(new HttpTimeoutException("The body did not end in time")),
                deadlineNanos - System.nanoTime(),
                TimeUnit.NANOSECONDS);
        all.onSubscribe(given);
    }

    @Override
    public void onNext(List<ByteBuffer> parts) {
        for (ByteBuffer part : parts) {
            bytes += part.remaining();
        }
        if (bytes > EngineHttp.MAX_ANSWER_BYTES) {
            abort(new IOException("it is longer than " + EngineHttp.MAX_ANSWER_BYTES + " bytes"));
        } else {
            all.onNext(parts);
        }
    }

    @Override
    public void onError(Throwable failure) {
        stopWatching();
        all.onError(failure);
    }

    @Override
    public void onComplete() {
        stopWatching();
        all.onComplete();
    }

    private void abort(IOException why) {
        stopWatching();
        all.getBody().toCompletableFuture().completeExceptionally(why);
        requireNonNull(subscription).cancel();
    }

    private void stopWatching() {
        if (watch != null) {
            watch.cancel(false);
        }
    }
}
