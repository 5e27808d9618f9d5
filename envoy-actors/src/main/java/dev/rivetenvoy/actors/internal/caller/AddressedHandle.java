package dev.rivetenvoy.actors.internal.caller;

import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorCalls;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.internal.contract.Signature;
import dev.rivetenvoy.actors.internal.wire.CallAnswer;
import dev.rivetenvoy.actors.internal.wire.CallRequest;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@link ActorHandle}. */
final class AddressedHandle<T> extends Calls<T> implements ActorHandle<T> {
    private static final long MAX_TOKEN_SECONDS = 86_400;

    private final Address address;
    private final @Nullable String idempotencyKey;

    AddressedHandle(Directory<T> directory, Address address, @Nullable String idempotencyKey) {
        super(directory);
        this.address = address;
        this.idempotencyKey = idempotencyKey;
    }

    @Override
    public String id() {
        return directory.management().resolve(address);
    }

    @Override
    public ActorCalls<T> withIdempotencyKey(String key) {
        if (!CallRequest.isValidKey(key)) {
            throw new IllegalArgumentException(CallRequest.KEY_RULE);
        }
        return new AddressedHandle<>(directory, address, key);
    }

    @Override
    public ActorConnection<T> connect() {
        return open(new SocketConnection<>(directory, address));
    }

    @Override
    public <E> ActorConnection<T> connect(Class<E> events, E listener) {
        SocketConnection<T> connection = new SocketConnection<>(directory, address);
        connection.on(events, listener);
        return open(connection);
    }

    @Override
    public String issueToken(Duration lifetime) {
        if (lifetime.toSeconds() < 1 || lifetime.toSeconds() > MAX_TOKEN_SECONDS) {
            throw new IllegalArgumentException("A token's lifetime must be from 1 second to 24 hours, not " + lifetime);
        }
        Object grant = Map.of("resource", "actor_gateway", "target", Map.of("id", id()), "operations", List.of("read"));
        Object body = Map.of(
                "namespace", http.config().namespace(), "duration", lifetime.toSeconds(), "grants", List.of(grant));
        try {
            return String.valueOf(
                    directory.management().call("POST", "/auth/tokens", body).get("token"));
        } catch (ActorCallException failure) {
            throw failure.code().equals("http.status_404")
                    ? Failures.of(
                            ErrorCodes.CLIENT_UNSUPPORTED, "This engine has no scoped tokens; engine 3 has", false)
                    : failure;
        }
    }

    @Override
    public void exportTo(OutputStream file, String inspectorToken) throws IOException {
        CopyTransfer.export(caller, id(), inspectorToken, file);
    }

    @Override
    public void restoreFrom(InputStream file, String inspectorToken) throws IOException {
        CopyTransfer.restore(caller, id(), inspectorToken, file);
    }

    @Override
    public void sleep() {
        stop("POST", "/sleep", Map.of());
    }

    @Override
    public void destroy() {
        stop("DELETE", "", null);
    }

    @Override
    Supplier<@Nullable Object> call(Signature method, List<?> arguments, Map<String, String> trace, Duration timeout) {
        CallAnswer answer =
                Failures.resultOf(prepare(method, arguments, trace, timeout).run());
        return answer::result;
    }

    @Override
    CompletableFuture<Supplier<@Nullable Object>> start(
            Signature method, List<?> arguments, Map<String, String> trace, Duration timeout) {
        return prepare(method, arguments, trace, timeout).start().thenApply(answer -> answer::result);
    }

    @Override
    QueueSender queueSender(Map<String, String> trace) {
        return new QueueSender(directory, address, idempotencyKey, trace);
    }

    private ActionCall prepare(Signature method, List<?> arguments, Map<String, String> trace, Duration timeout) {
        Invocation invocation = new Invocation(
                method.name(), arguments, directory.params(), idempotencyKey, method.isActorsOnly(), trace);
        return new ActionCall(caller, address, invocation, caller.origin(), timeout);
    }

    private void stop(String method, String path, @Nullable Object json) {
        String id = directory.management().resolve(address.withoutCreation());
        try {
            directory.management().call(method, "/actors/" + id + path, json);
        } finally {
            caller.transports.targets.reroute(address, id);
        }
    }

    private ActorConnection<T> open(SocketConnection<T> connection) {
        return caller.outsideTurn(() -> {
            caller.opened(connection);
            return connection.open();
        });
    }
}
