package dev.rivetenvoy.client;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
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

    private ActorType(String name, ActorFactory factory, @Nullable Duration idleTimeout, SqlMode sqlMode) {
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
        return new ActorType(name, requireNonNull(factory, "factory"), null, SqlMode.AUTO);
    }

    /** Returns a copy whose actors sleep once they have had no request, socket, alarm or hold for this long. */
    public ActorType sleepAfterIdle(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("sleepAfterIdle of actor " + name + " must be positive, not " + timeout);
        }
        return new ActorType(name, factory, timeout, sqlMode);
    }

    /** Returns a copy whose SQL runs where {@code mode} says. */
    public ActorType sql(SqlMode mode) {
        return new ActorType(name, factory, idleTimeout, requireNonNull(mode, "mode"));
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
