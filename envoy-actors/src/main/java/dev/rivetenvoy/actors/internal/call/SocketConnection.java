package dev.rivetenvoy.actors.internal.call;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.internal.wire.BareFrames;
import dev.rivetenvoy.actors.internal.wire.Frame;
import dev.rivetenvoy.client.Handle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link ActorConnection}: keeps calls and subscriptions across one socket after another. */
@SuppressWarnings("FutureReturnValueIgnored") // Timers and stages here handle their own results.
final class SocketConnection<T> extends Calls<T> implements ActorConnection<T>, ActorSocket.Owner {
    private static final int MAX_CALLS = 65_536;
    private static final long MAX_CALL_BYTES = 64 << 20;
    private static final long FIRST_PAUSE_MS = 100;
    private static final long MAX_PAUSE_MS = 10_000;
    private static final long INIT_SECONDS = 60;
    private static final long STABLE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final Pattern CODE = Pattern.compile("[a-z_]+\\.\\w+");

    /** Refusals that another attempt would only meet again. */
    private static final Pattern FINAL = Pattern.compile(
            "(user|auth|api|namespace|rivetkit)\\..*|guard\\.query_invalid.*"
                    + "|actor\\.(not_found|route_not_found|invalid_.*|validation_error|unsupported_.*|no_runner_config_configured)");

    private static final class Call {
        final CompletableFuture<@Nullable Object> result = new CompletableFuture<>();
        final long deadlineNanos;
        final byte[] message;

        /** Whether a user's stage may be chained on the result, and so must not run on the socket's thread. */
        final boolean chained;

        boolean sent;

        Call(byte[] message, long deadlineNanos, boolean chained) {
            this.message = message;
            this.deadlineNanos = deadlineNanos;
            this.chained = chained;
        }
    }

    private final Address address;
    private final Listeners listeners;
    private final CompletableFuture<Void> opened = new CompletableFuture<>();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    // Guarded by this. Calls are in order of deadline.
    private final Map<Long, Call> calls = new LinkedHashMap<>();
    private Set<String> subscribed = Set.of();
    private @Nullable ActorSocket socket;
    private @Nullable ActorCallException refusal;
    private @Nullable ActorCallException ended;
    private long nextId;
    private long bytes;
    private long pauseMs;
    private long readySince;
    private boolean ready;
    private boolean everReady;
    private boolean expiring;

    SocketConnection(Directory<T> directory, Address address) {
        super(directory);
        this.address = address;
        this.listeners = new Listeners(engine);
    }

    SocketConnection<T> open() {
        engine.connections.add(this);
        if (engine.isClosed()) {
            close();
        }
        engine.callback(this::dial);
        return this;
    }

    @Override
    public <E> Handle on(Class<E> events, E target) {
        Listeners.Listener listener = new Listeners.Listener(
                directory.caller().contracts().events(events), requireNonNull(target, "listener"));
        listeners.all.add(listener);
        subscribe();
        return () -> {
            listeners.all.remove(listener);
            subscribe();
        };
    }

    @Override
    public Handle onReconnect(Runnable listener) {
        listeners.reconnects.add(listener);
        return () -> listeners.reconnects.remove(listener);
    }

    @Override
    public CompletableFuture<Void> opened() {
        return opened.copy();
    }

    @Override
    public CompletableFuture<Void> closed() {
        return closed.copy();
    }

    @Override
    public synchronized boolean isOpen() {
        return ready;
    }

    @Override
    public void close() {
        end(Failures.closed(), true);
    }

    @Override
    CompletableFuture<@Nullable Object> start(String action, List<?> arguments, Map<String, String> trace) {
        return enqueue(action, arguments, true);
    }

    @Override
    @Nullable
    Object call(String action, List<?> arguments, Map<String, String> trace) {
        try {
            return enqueue(action, arguments, false).get();
        } catch (ExecutionException failed) {
            throw Failures.here(failed.getCause());
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw Failures.of("client.interrupted", "Interrupted; the call may have taken effect", true, interrupt);
        }
    }

    @Override
    public void received(ActorSocket from, Frame frame, int size) {
        synchronized (this) {
            if (!from.equals(socket)) {
                return;
            }
            if (frame instanceof Frame.ActionResponse response) {
                settle(response.id(), result -> result.complete(response.output()));
            } else if (frame instanceof Frame.Failure failure) {
                ActorCallException exception =
                        Failures.of(failure, 0, directory.caller().contracts());
                if (failure.actionId() == null) {
                    refusal = exception;
                } else {
                    settle(failure.actionId(), result -> result.completeExceptionally(exception));
                }
            } else if (frame instanceof Frame.Init && !ready) {
                becomeReady(from);
            }
        }
        if (frame instanceof Frame.Emitted event && !listeners.deliver(event, size)) {
            from.end("client.listener_too_slow");
        }
    }

    @Override
    public synchronized void ended(ActorSocket from, String reason) {
        if (!from.equals(socket)) {
            return;
        }
        Matcher code = CODE.matcher(reason);
        ActorCallException cause = refusal != null
                ? refusal
                : Failures.of(
                        code.lookingAt() ? code.group() : "client.connection_lost",
                        "The socket closed: " + reason,
                        false,
                        null);
        boolean wasReady = ready;
        socket = null;
        refusal = null;
        ready = false;
        failWhere(
                call -> call.sent,
                call -> Failures.of(cause.code(), cause.getMessage() + "; the call may have taken effect", true, null));
        if (!wasReady
                && FINAL.matcher(cause.code()).matches()
                && !(cause.code().equals("actor.not_found") && address.forget())) {
            end(cause, false);
            return;
        }
        pauseMs = wasReady && System.nanoTime() - readySince > STABLE_NANOS ? 0 : pauseMs;
        later(
                TimeUnit.MILLISECONDS.toNanos(
                        pauseMs / 2 + ThreadLocalRandom.current().nextLong(pauseMs / 2 + 1)),
                () -> engine.callback(this::dial));
        pauseMs = Math.min(MAX_PAUSE_MS, Math.max(FIRST_PAUSE_MS, 2 * pauseMs));
    }

    private void dial() {
        ActorSocket next = new ActorSocket(engine, this);
        synchronized (this) {
            if (ended != null) {
                return;
            }
            socket = next;
        }
        later(TimeUnit.SECONDS.toNanos(INIT_SECONDS), () -> {
            if (!isOpen()) {
                next.end("client.timeout");
            }
        });
        try {
            next.dial(address.url("/connect"), directory.params());
        } catch (RuntimeException failure) {
            next.end(failure instanceof ActorCallException known ? known.code() : "client.no_token");
        }
    }

    private void becomeReady(ActorSocket open) {
        ready = true;
        readySince = System.nanoTime();
        subscribed = Set.of();
        subscribe();
        List.copyOf(calls.values()).forEach(call -> send(open, call));
        if (everReady) {
            listeners.reconnected();
        }
        everReady = true;
        engine.callback(() -> opened.complete(null));
    }

    private synchronized void subscribe() {
        ActorSocket open = socket;
        if (ready && open != null) {
            Set<String> wanted = listeners.names();
            Stream.concat(wanted.stream(), subscribed.stream())
                    .filter(name -> wanted.contains(name) != subscribed.contains(name))
                    .forEach(name -> open.send(BareFrames.write(new Frame.Subscription(name, wanted.contains(name)))));
            subscribed = wanted;
        }
    }

    private synchronized CompletableFuture<@Nullable Object> enqueue(
            String action, List<?> arguments, boolean chained) {
        if (ended != null || calls.size() >= MAX_CALLS || bytes > MAX_CALL_BYTES) {
            return CompletableFuture.failedFuture(
                    ended != null ? ended : Failures.overloaded("calls on this connection are unanswered"));
        }
        long id = nextId++;
        Call call = new Call(
                BareFrames.write(new Frame.ActionRequest(id, action, arguments)),
                System.nanoTime() + directory.timeout().toNanos(),
                chained);
        calls.put(id, call);
        bytes += call.message.length;
        if (!expiring) {
            expire();
        }
        if (ready && socket != null) {
            send(socket, call);
        }
        return call.result;
    }

    private synchronized void expire() {
        long now = System.nanoTime();
        failWhere(
                call -> now - call.deadlineNanos >= 0,
                call -> Failures.of(
                        "client.timeout",
                        "No answer in " + directory.timeout().toMillis() + " ms; the call "
                                + (call.sent ? "may have taken effect" : "was not sent"),
                        call.sent,
                        null));
        expiring = !calls.isEmpty();
        if (expiring) {
            later(
                    Math.max(
                            calls.values().iterator().next().deadlineNanos - now,
                            directory.timeout().toNanos() / 100),
                    this::expire);
        }
    }

    private synchronized void end(ActorCallException cause, boolean asked) {
        if (ended != null) {
            return;
        }
        ended = cause;
        ready = false;
        if (socket != null) {
            socket.close();
            socket = null;
        }
        engine.connections.remove(this);
        failWhere(
                call -> true,
                call -> call.sent
                        ? Failures.of(cause.code(), cause.getMessage() + "; the call may have taken effect", true, null)
                        : cause);
        engine.callback(() -> {
            opened.completeExceptionally(cause);
            if (asked) {
                closed.complete(null);
            } else {
                closed.completeExceptionally(cause);
            }
        });
    }

    private void failWhere(Predicate<Call> test, Function<Call, ActorCallException> failure) {
        calls.entrySet().stream()
                .filter(entry -> test.test(entry.getValue()))
                .map(entry -> Map.entry(entry.getKey(), failure.apply(entry.getValue())))
                .toList()
                .forEach(entry -> settle(entry.getKey(), result -> result.completeExceptionally(entry.getValue())));
    }

    private void settle(long id, Consumer<CompletableFuture<@Nullable Object>> completion) {
        Call call = calls.remove(id);
        if (call != null) {
            bytes -= call.message.length;
            if (call.chained) {
                engine.complete(() -> completion.accept(call.result));
            } else {
                completion.accept(call.result);
            }
        }
    }

    private void later(long nanos, Runnable task) {
        try {
            engine.timer.schedule(task, nanos, TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException clientClosed) {
            // Closing the client has ended this connection too.
        }
    }

    private static void send(ActorSocket open, Call call) {
        call.sent = true;
        open.send(call.message);
    }
}
