package dev.rivetenvoy.actors;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.actors.internal.gateway.MessageLimits;
import dev.rivetenvoy.actors.internal.gateway.QueueOutcomes;
import dev.rivetenvoy.actors.internal.host.TypedActorType;
import dev.rivetenvoy.actors.internal.host.TypedCallbacks;
import dev.rivetenvoy.actors.internal.invoke.ActorInterfaces;
import dev.rivetenvoy.actors.internal.state.Migrations;
import dev.rivetenvoy.actors.migration.StoredState;
import dev.rivetenvoy.actors.spi.Inspector;
import dev.rivetenvoy.client.ActorType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes an {@link ActorType} of an interface and its implementation. The interface's methods are the actions, and clients
 * can call nothing else.
 *
 * <pre>{@code
 * EnvoyConfig.fromEnvironment().actor(TypedActor.of(Room.class, RoomActor::new)).build();
 * }</pre>
 *
 * @param <T> the interface
 */
public final class TypedActor<T> {
    /**
     * Makes the object that serves one start of an actor. It may also implement {@link ActorHooks}.
     *
     * @param <T> the interface
     */
    @FunctionalInterface
    public interface Factory<T> {
        /**
         * Returns the object, in the actor's first turn.
         *
         * @param context the actor's identity and services
         * @return the object
         * @throws Exception to fail the start; the actor keeps its data
         */
        T create(Context context) throws Exception;
    }

    private static final int MAX_BYTES = 15 << 20;

    private final Class<T> actions;
    private final Factory<? extends T> factory;
    private final List<Class<?>> internal = new ArrayList<>();
    private final List<Interceptor> interceptors = new ArrayList<>();
    private final SortedMap<Integer, Consumer<StoredState>> migrations = new TreeMap<>();
    private final Set<String> leftBehind = new HashSet<>();
    private RetryPolicy retryPolicy = RetryPolicy.DEFAULT;
    private @Nullable Consumer<JsonMapper.Builder> mapper;
    private @Nullable Duration idleTimeout = Duration.ofSeconds(30);
    private Duration actionTimeout = Duration.ofSeconds(60);
    private ActorType.SqlMode sqlMode = ActorType.SqlMode.AUTO;
    private int maxIncomingBytes = 64 * 1024;
    private int maxOutgoingBytes = MAX_BYTES;

    private TypedActor(Class<T> actions, Factory<? extends T> factory) {
        this.actions = actions;
        this.factory = requireNonNull(factory, "factory");
    }

    /** Returns the type with default options. See {@link #build()}. */
    public static <T> ActorType of(Class<T> actions, Factory<? extends T> factory) {
        return builder(actions, factory).build();
    }

    /** Returns a builder, which is not thread-safe. */
    public static <T> TypedActor<T> builder(Class<T> actions, Factory<? extends T> factory) {
        return new TypedActor<>(actions, factory);
    }

    /** Adds an interface of the same object, whose methods schedules can call and clients cannot. */
    public TypedActor<T> internal(Class<?> methods) {
        internal.add(methods);
        return this;
    }

    /** Adds an interceptor inside those added before. Tracing and the timeout are the first two. */
    public TypedActor<T> intercept(Interceptor interceptor) {
        interceptors.add(requireNonNull(interceptor, "interceptor"));
        return this;
    }

    /** Sets how schedules and messages that fail are tried again. The default is {@link RetryPolicy#DEFAULT}. */
    public TypedActor<T> retry(RetryPolicy policy) {
        retryPolicy = requireNonNull(policy, "retry");
        return this;
    }

    /**
     * Adds a change to stored state. Each actor runs it once, before its constructor, in the order of the numbers. A new
     * actor skips it, and a release that lacks it refuses an actor on which it has run.
     *
     * @param number 1 or 2 for the first migration, and one more for each that follows
     */
    public TypedActor<T> migration(int number, Consumer<StoredState> change) {
        if (migrations.putIfAbsent(number, requireNonNull(change, "migration")) != null) {
            throw new IllegalArgumentException("There are two migrations with the number " + number);
        }
        return this;
    }

    /**
     * Lets actors start without these parts of what the TypeScript SDK stored for them, such as {@code "workflow"} or {@code
     * "state:cache"}. A start that would lose a part fails, and gives its name.
     */
    public TypedActor<T> leaveBehind(String... parts) {
        leftBehind.addAll(List.of(parts));
        return this;
    }

    /** Configures Jackson, for arguments, results, events and state. */
    public TypedActor<T> mapper(Consumer<JsonMapper.Builder> configuration) {
        mapper = requireNonNull(configuration, "mapper");
        return this;
    }

    /** Sets how long an actor with no call, connection or task stays awake. The default is 30 seconds. */
    public TypedActor<T> sleepAfterIdle(Duration timeout) {
        idleTimeout = requireNonNull(timeout, "sleepAfterIdle");
        return this;
    }

    /** Makes actors sleep only when asked. */
    public TypedActor<T> neverIdle() {
        idleTimeout = null;
        return this;
    }

    /** Sets how long an action or hook may run before it is interrupted. The default is 60 seconds. */
    public TypedActor<T> actionTimeout(Duration timeout) {
        if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.compareTo(Duration.ofDays(365)) > 0) {
            throw new IllegalArgumentException("actionTimeout must be from 1 ms to 365 days, not " + timeout);
        }
        actionTimeout = timeout;
        return this;
    }

    /** Sets where the actor's SQL runs. */
    public TypedActor<T> sql(ActorType.SqlMode mode) {
        sqlMode = requireNonNull(mode, "sql");
        return this;
    }

    /** Sets the largest call, as encoded. The default is the official SDK's 64 KiB, and the most is 15 MiB. */
    public TypedActor<T> maxIncomingBytes(int bytes) {
        maxIncomingBytes = size("maxIncomingBytes", bytes);
        return this;
    }

    /** Sets the largest result or event, as encoded. The default, and the most, is 15 MiB. */
    public TypedActor<T> maxOutgoingBytes(int bytes) {
        maxOutgoingBytes = size("maxOutgoingBytes", bytes);
        return this;
    }

    /**
     * Returns the type. The interface is checked here, and so is an interface named {@code Events} inside it.
     *
     * @throws IllegalArgumentException naming the method, if one is overloaded or has a type that cannot travel
     */
    public ActorType build() {
        Contracts contracts = new Contracts(mapper);
        MessageLimits limits = new MessageLimits(maxIncomingBytes, maxOutgoingBytes);
        TypedActorType definition = new TypedActorType(
                contracts,
                new ActorInterfaces(contracts, actions, internal),
                factory,
                new Migrations(migrations),
                Set.copyOf(leftBehind),
                List.copyOf(interceptors),
                actionTimeout,
                retryPolicy,
                limits,
                new QueueOutcomes(contracts.binder(), limits),
                ServiceLoader.load(Inspector.class, Inspector.class.getClassLoader())
                        .findFirst()
                        .orElse(null));
        // A typed actor makes its own takeover, which has a place for more than the host's.
        ActorType type = ActorType.of(Contract.actorName(actions), context -> TypedCallbacks.open(definition, context))
                .withoutTakeover()
                .sql(sqlMode);
        if (definition.interfaces().hasActorsOnlyActions()) {
            type = type.requirePeerSecret();
        }
        return idleTimeout == null ? type : type.sleepAfterIdle(idleTimeout);
    }

    private static int size(String setting, int bytes) {
        if (bytes < 1024 || bytes > MAX_BYTES) {
            throw new IllegalArgumentException(setting + " must be from 1024 to " + MAX_BYTES + ", not " + bytes);
        }
        return bytes;
    }
}
