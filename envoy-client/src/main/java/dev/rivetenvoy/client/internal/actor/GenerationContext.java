package dev.rivetenvoy.client.internal.actor;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.Work;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.internal.kv.KeySpace;
import dev.rivetenvoy.client.internal.kv.KvCalls;
import dev.rivetenvoy.client.internal.kv.KvHandle;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.spi.CurrentActor;
import dev.rivetenvoy.client.spi.TurnListener;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.storage.Kv;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What actor code holds of its generation. Its parts are made at first use, so that an idle actor stays small. */
final class GenerationContext implements ActorContext, ActorRuntime {
    private static final TurnListener NO_LISTENER = new TurnListener() {};

    private final Generation generation;
    private final @Nullable String key;
    private final byte @Nullable [] input;
    private volatile TurnListener turnListener = NO_LISTENER;
    private @Nullable Kv kv;
    private @Nullable LocalWork work;

    GenerationContext(Generation generation, @Nullable String key, byte @Nullable [] input) {
        this.generation = generation;
        // Engine 3 gives an actor without a key the empty one.
        this.key = key == null || key.isEmpty() ? null : key;
        this.input = input;
    }

    @Override
    public String id() {
        return generation.id();
    }

    @Override
    public String name() {
        return generation.log().name();
    }

    @Override
    public Optional<String> key() {
        return Optional.ofNullable(key);
    }

    @Override
    public long generation() {
        return generation.entry.generation;
    }

    @Override
    public Instant createdAt() {
        return Instant.ofEpochMilli(generation.entry.createTs);
    }

    @Override
    public Optional<byte[]> input() {
        return Optional.ofNullable(input).map(byte[]::clone);
    }

    @Override
    public Instant now() {
        return Instant.ofEpochMilli(generation.services.loop().millis());
    }

    @Override
    public EnvoyConfig config() {
        return generation.services.config();
    }

    @Override
    public <T extends AutoCloseable> T shared(Class<T> type, Supplier<T> factory) {
        return generation.services.shared().get(type, factory);
    }

    @Override
    public synchronized Kv kv() {
        if (kv == null) {
            kv = new KvHandle(
                    new KvCalls(generation.lane, KeySpace.DEFAULT),
                    generation.storage,
                    generation.services.dispatcher());
        }
        return kv;
    }

    @Override
    public Sql sql() {
        return generation.storage.sql();
    }

    @Override
    public void setAlarm(Instant time) {
        generation.storage.await(generation.alarm.set(requireNonNull(time, "time")));
    }

    @Override
    public CompletableFuture<Void> setAlarmAsync(@Nullable Instant time) {
        return generation.services.dispatcher().offLoop(generation.alarm.set(time));
    }

    @Override
    public void clearAlarm() {
        generation.storage.await(generation.alarm.set(null));
    }

    @Override
    public Optional<Instant> alarm() {
        generation.awaitRecords();
        return generation.alarm.time();
    }

    @Override
    public void sleep() {
        generation.services.loop().post(generation::requestSleep);
    }

    @Override
    public void destroy() {
        if (!generation.mailbox().isClosed()) {
            generation.services.loop().post(generation::requestDestroy);
        }
    }

    @Override
    public void crash(Throwable cause) {
        generation.crash("The actor crashed", requireNonNull(cause, "cause"));
    }

    @Override
    public boolean isStopping() {
        return generation.isStopping();
    }

    @Override
    public Handle keepAwake() {
        return generation.holds.take(false);
    }

    @Override
    public Handle admitWork() {
        return generation.holds.take(true);
    }

    @Override
    public Handle after(Duration delay, Task task) {
        return work().inTurnAfter(requireNonNull(delay, "delay"), false, task);
    }

    @Override
    public Handle every(Duration period, Task task) {
        if (period.isNegative() || period.isZero()) {
            throw new IllegalArgumentException("A timer's period must be positive, not " + period);
        }
        return work().inTurnAfter(period, true, task);
    }

    @Override
    public Handle afterOutsideTurn(Duration delay, Task task) {
        return work().besideAfter(requireNonNull(delay, "delay"), task);
    }

    @Override
    public void post(Task task) {
        work().post(task);
    }

    @Override
    public Handle background(Task task) {
        return work().background(task);
    }

    @Override
    public <T extends @Nullable Object, E extends Exception> T outsideTurn(Work<T, E> body) throws E {
        return generation.mailbox().outsideTurn(body);
    }

    @Override
    public <T extends @Nullable Object, E extends Exception> T inTurn(Work<T, E> body) throws E {
        ActorRuntime previous = CurrentActor.swap(this);
        try {
            return generation.mailbox().inTurn(body);
        } finally {
            CurrentActor.swap(previous);
        }
    }

    @Override
    public <T extends @Nullable Object, E extends Exception> T giveUpTurn(Work<T, E> body) throws E {
        return turnListener.outsideTurn(this, body);
    }

    @Override
    public Optional<Thread> turnHolder() {
        return Optional.ofNullable(generation.mailbox().holder());
    }

    @Override
    public OptionalLong deadlineNanos() {
        return turnListener.deadlineNanos();
    }

    @Override
    public ActorContext context() {
        return this;
    }

    @Override
    public long nanoTime() {
        return generation.services.loop().nanos();
    }

    @Override
    public boolean isDraining() {
        return generation.host.isDraining();
    }

    @Override
    public boolean holdsTurn() {
        return generation.mailbox().holdsTurn();
    }

    @Override
    public <T extends @Nullable Object> T await(CompletableFuture<T> future) {
        return generation.storage.await(future);
    }

    @Override
    public void setTurnListener(TurnListener listener) {
        turnListener = requireNonNull(listener, "listener");
    }

    @Override
    public void onFinished(Runnable listener) {
        generation.storage.onFinished(destroyed -> listener.run());
    }

    @Override
    public List<WebSocket> webSockets() {
        generation.awaitRecords();
        return generation.tunnels.webSockets();
    }

    @Override
    public String toString() {
        return generation.toString();
    }

    TurnListener turnListener() {
        return turnListener;
    }

    void stopTimers() {
        work().stop(false);
    }

    void dropPostedTasks() {
        work().dropPosted();
    }

    void finish() {
        work().stop(true);
    }

    private synchronized LocalWork work() {
        if (work == null) {
            work = new LocalWork(generation);
        }
        return work;
    }
}
