package dev.rivetenvoy.actors.internal.caller;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.client.ActorInfo;
import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.actors.internal.wire.ActorKeys;
import dev.rivetenvoy.client.spi.EngineHttp;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@link ActorDirectory}.
 *
 * @param params JSON, in ASCII
 * @param input CBOR
 */
record Directory<T>(
        Caller caller,
        Class<T> type,
        Contract contract,
        @Nullable String params,
        byte @Nullable [] input,
        String pool,
        Duration timeout)
        implements ActorDirectory<T> {
    private static final Pattern ID = Pattern.compile("[\\w-]+");

    @Override
    public ActorDirectory<T> withParams(Object value) {
        return new Directory<>(
                caller,
                type,
                contract,
                new String(JsonTrees.write(tree(value), false), US_ASCII),
                input,
                pool,
                timeout);
    }

    @Override
    public ActorDirectory<T> withInput(Object value) {
        return new Directory<>(caller, type, contract, params, CborWriter.write(tree(value)), pool, timeout);
    }

    @Override
    public ActorDirectory<T> withPool(String name) {
        return new Directory<>(caller, type, contract, params, input, name.strip(), timeout);
    }

    @Override
    public ActorDirectory<T> withTimeout(Duration limit) {
        if (limit.compareTo(Duration.ofMillis(1)) < 0 || limit.compareTo(Duration.ofDays(365)) > 0) {
            throw new IllegalArgumentException("The timeout must be from 1 ms to 365 days, not " + limit);
        }
        return new Directory<>(caller, type, contract, params, input, pool, limit);
    }

    @Override
    public ActorHandle<T> getOrCreate(String... key) {
        return handle(Address.ofKey(name(), List.of(key), creation()));
    }

    @Override
    public ActorHandle<T> get(String... key) {
        return handle(Address.ofKey(name(), List.of(key), null));
    }

    @Override
    public ActorHandle<T> byId(String id) {
        if (!ID.matcher(id.strip()).matches()) {
            throw new IllegalArgumentException("An actor's id has only letters and digits");
        }
        return handle(Address.ofId(name(), id.strip()));
    }

    @Override
    public ActorHandle<T> create(String... key) {
        String joined = Address.ofKey(name(), List.of(key), null).keyOrId();
        return byId(management().create(name(), key.length == 0 ? null : joined, creation()));
    }

    @Override
    public Stream<ActorInfo> list() {
        return Stream.<Optional<Map<?, ?>>>iterate(
                        Optional.of(page(null)),
                        Optional::isPresent,
                        last -> last.flatMap(Directory::cursor).map(this::page))
                .flatMap(page -> Management.actorsIn(page.orElseThrow()))
                .map(actor -> new ActorInfo(
                        Management.idOf(actor),
                        ActorKeys.split(actor.get("key") instanceof String key ? key : ""),
                        Instant.ofEpochMilli(actor.get("create_ts") instanceof Long millis ? millis : 0)));
    }

    @Override
    public String toString() {
        return "ActorDirectory[" + name() + "]";
    }

    String name() {
        return Contract.actorName(type);
    }

    Management management() {
        return new Management(caller, timeout);
    }

    private ActorHandle<T> handle(Address address) {
        return new AddressedHandle<>(this, address, null);
    }

    private Address.Creation creation() {
        return new Address.Creation(pool, input);
    }

    private Map<?, ?> page(@Nullable String cursor) {
        return management()
                .call(
                        "GET",
                        "/actors?name=" + EngineHttp.encode(name()) + "&limit=100"
                                + (cursor == null ? "" : "&cursor=" + EngineHttp.encode(cursor)),
                        null);
    }

    private @Nullable Object tree(Object value) {
        return caller.contracts.binder().toTree(value);
    }

    private static Optional<String> cursor(Map<?, ?> page) {
        return page.get("pagination") instanceof Map<?, ?> paging && paging.get("cursor") instanceof String cursor
                ? Optional.of(cursor)
                : Optional.empty();
    }
}
