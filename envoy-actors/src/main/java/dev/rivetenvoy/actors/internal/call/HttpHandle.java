package dev.rivetenvoy.actors.internal.call;

import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.actors.internal.wire.BareFrames;
import dev.rivetenvoy.actors.internal.wire.Encoding;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The {@link ActorHandle}. */
final class HttpHandle<T> extends Calls<T> implements ActorHandle<T> {
    private static final long MAX_TOKEN_SECONDS = 86_400;

    private final Address address;

    HttpHandle(Directory<T> directory, Address address) {
        super(directory);
        this.address = address;
    }

    @Override
    public String id() {
        return directory.caller().turns().outside(address::resolve);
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
                "namespace", engine.config.namespace(), "duration", lifetime.toSeconds(), "grants", List.of(grant));
        try {
            return String.valueOf(directory
                    .caller()
                    .turns()
                    .outside(() -> directory.manage("POST", "/auth/tokens", body))
                    .get("token"));
        } catch (ActorCallException failure) {
            throw failure.code().equals("http.status_404")
                    ? Failures.of(
                            "client.unsupported", "This engine has no scoped tokens; engine 3 has", false, failure)
                    : failure;
        }
    }

    @Override
    public void sleep() {
        directory
                .caller()
                .turns()
                .outside(() -> directory.manage("POST", "/actors/" + address.existing() + "/sleep", Map.of()));
    }

    @Override
    public void destroy() {
        directory.caller().turns().outside(() -> directory.manage("DELETE", "/actors/" + address.existing(), null));
    }

    @Override
    CompletableFuture<@Nullable Object> start(String action, List<?> arguments, Map<String, String> trace) {
        byte[] body = BareFrames.writeValue(arguments);
        return engine.async(() -> post(action, body, trace, true));
    }

    @Override
    @Nullable
    Object call(String action, List<?> arguments, Map<String, String> trace) {
        return post(action, BareFrames.writeValue(arguments), trace, true);
    }

    private @Nullable Object post(String action, byte[] body, Map<String, String> trace, boolean mayResolveAgain) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(address.url("/action/" + EngineHttp.encode(action))))
                .header("content-type", Encoding.BARE.contentType())
                .header("x-rivet-encoding", "bare")
                .header(EngineHttp.NAMESPACE, engine.config.namespace())
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        trace.forEach(request::header);
        engine.config.token().ifPresent(token -> request.header("x-rivet-token", token));
        if (directory.params() != null) {
            request.header("x-rivet-conn-params", directory.params());
        }
        try {
            return BareFrames.readValue(engine.send(
                    request,
                    directory.timeout(),
                    directory.caller().contracts(),
                    (status, code) -> Failures.NOT_BEGUN.contains(code)));
        } catch (InvalidValueException unreadable) {
            throw Failures.of("client.invalid_answer", String.valueOf(unreadable.getMessage()), true, null);
        } catch (ActorCallException failure) {
            if (failure.code().equals("actor.not_found") && address.forget() && mayResolveAgain) {
                return post(action, body, trace, false);
            }
            throw failure;
        }
    }

    private ActorConnection<T> open(SocketConnection<T> connection) {
        return directory.caller().turns().outside(() -> {
            directory.caller().turns().opened(connection);
            return connection.open();
        });
    }
}
