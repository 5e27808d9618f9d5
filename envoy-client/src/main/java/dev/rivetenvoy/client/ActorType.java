package dev.rivetenvoy.client;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A kind of actor: its name, its factory and its options. Immutable. */
public final class ActorType {
    /** Where an actor's SQL runs. */
    public enum SqlMode {
        /** In the JVM if {@code envoy-sqlite} is on the class path, and otherwise on the engine. */
        AUTO,
        /** Always on the engine. */
        REMOTE,
        /** In the JVM. Registering the type fails without {@code envoy-sqlite}. */
        LOCAL
    }

    private final String name;
    private final ActorFactory factory;
    private final @Nullable Duration idleTimeout;
    private final SqlMode sqlMode;
    private final boolean needsPeerSecret;
    private final @Nullable Set<String> leftBehind;

    private ActorType(
            String name,
            ActorFactory factory,
            @Nullable Duration idleTimeout,
            SqlMode sqlMode,
            boolean needsPeerSecret,
            @Nullable Set<String> leftBehind) {
        this.leftBehind = leftBehind;
        this.needsPeerSecret = needsPeerSecret;
        this.name = name;
        this.factory = factory;
        this.idleTimeout = idleTimeout;
        this.sqlMode = sqlMode;
    }

    /** Returns a type that sleeps only when asked. */
    public static ActorType of(String name, ActorFactory factory) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("An actor's name must not be blank");
        }
        return new ActorType(name, requireNonNull(factory, "factory"), null, SqlMode.AUTO, false, Set.of());
    }

    /** Returns a copy whose actors sleep once they have had no request, socket, alarm or hold for this long. */
    public ActorType sleepAfterIdle(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("sleepAfterIdle of actor " + name + " must be positive, not " + timeout);
        }
        return new ActorType(name, factory, timeout, sqlMode, needsPeerSecret, leftBehind);
    }

    /** Returns a copy with the same options and another factory, such as one that wraps this type's. */
    public ActorType withFactory(ActorFactory other) {
        return new ActorType(name, requireNonNull(other, "factory"), idleTimeout, sqlMode, needsPeerSecret, leftBehind);
    }

    /** Returns a copy whose SQL runs where {@code mode} says. */
    public ActorType sql(SqlMode mode) {
        return new ActorType(name, factory, idleTimeout, requireNonNull(mode, "mode"), needsPeerSecret, leftBehind);
    }

    /** Returns a copy that a host refuses to register unless it has a {@linkplain EnvoyConfig.Builder#peerSecret peer secret}. */
    public ActorType requirePeerSecret() {
        return new ActorType(name, factory, idleTimeout, sqlMode, true, leftBehind);
    }

    /**
     * Returns a copy whose actors may start without these parts of what the TypeScript SDK stored for them. A start that
     * would lose a part fails, and gives its name.
     */
    public ActorType leaveBehind(String... parts) {
        return new ActorType(name, factory, idleTimeout, sqlMode, needsPeerSecret, Set.copyOf(List.of(parts)));
    }

    /** Returns a copy for which the host never looks for the TypeScript SDK's data, which spares each wake a wait. */
    public ActorType withoutTakeover() {
        return new ActorType(name, factory, idleTimeout, sqlMode, needsPeerSecret, null);
    }

    /** Returns what may be {@linkplain #leaveBehind left behind}, unless the type is {@link #withoutTakeover}. */
    public Optional<Set<String>> leftBehind() {
        return Optional.ofNullable(leftBehind);
    }

    /**
     * Checks that a host with these settings can serve the type.
     *
     * @throws IllegalArgumentException saying what the settings lack
     */
    public void checkServedBy(EnvoyConfig config) {
        if (needsPeerSecret && config.peerSecrets().isEmpty()) {
            throw new IllegalArgumentException("The actor " + name + " has actions that only other actors may call, so"
                    + " every host needs the same peer secret; set RIVET_PEER_SECRET");
        }
    }

    /** Returns the name that clients use. */
    public String name() {
        return name;
    }

    /** Returns the factory. */
    public ActorFactory factory() {
        return factory;
    }

    /** Returns the idle time after which an actor sleeps, if it does. */
    public Optional<Duration> idleTimeout() {
        return Optional.ofNullable(idleTimeout);
    }

    /** Returns where SQL runs. */
    public SqlMode sqlMode() {
        return sqlMode;
    }
}
