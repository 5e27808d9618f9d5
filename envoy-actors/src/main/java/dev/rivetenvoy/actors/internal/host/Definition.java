package dev.rivetenvoy.actors.internal.host;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.actors.internal.contract.Signature;
import dev.rivetenvoy.actors.internal.contract.StateCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that the actors of one type share. Thread-safe. */
public final class Definition {
    final Contracts contracts;
    final Contract actions;
    final TypedActor.Factory<?> factory;
    final StateCodec codec;
    final Duration actionTimeout;
    final int maxIncomingBytes;
    final int maxOutgoingBytes;

    private final List<Class<?>> interfaces = new ArrayList<>();

    public Definition(
            Contracts contracts,
            Class<?> type,
            List<Class<?>> internal,
            TypedActor.Factory<?> factory,
            Duration actionTimeout,
            int maxIncomingBytes,
            int maxOutgoingBytes) {
        this.contracts = contracts;
        this.actions = contracts.actions(type);
        this.factory = factory;
        this.codec = contracts.storage();
        this.actionTimeout = actionTimeout;
        this.maxIncomingBytes = maxIncomingBytes;
        this.maxOutgoingBytes = maxOutgoingBytes;
        Contract.eventsOf(type).ifPresent(contracts::events);
        interfaces.add(type);
        for (Class<?> more : internal) {
            for (Signature method : contracts.actions(more).methods()) {
                if (schedulable(method.name()) != null) {
                    throw new IllegalArgumentException(more.getSimpleName() + "." + method.name()
                            + " has the name of another of the actor's methods; rename one");
                }
            }
            interfaces.add(more);
        }
    }

    @Nullable
    Signature schedulable(String name) {
        return interfaces.stream()
                .map(type -> contracts.actions(type).find(name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    Contract scheduling(Class<?> type) {
        if (interfaces.stream().noneMatch(type::isAssignableFrom)) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " is not one of this actor's interfaces; add it with TypedActor.internal");
        }
        return contracts.actions(type);
    }

    Object checked(@Nullable Object instance) {
        for (Class<?> type : interfaces) {
            if (!type.isInstance(instance)) {
                throw new IllegalStateException("The factory must return an object that implements " + type.getName());
            }
        }
        return requireNonNull(instance);
    }

    /** Returns the encoded message, or throws if it is too long. */
    byte[] outgoing(byte[] message) {
        if (message.length > maxOutgoingBytes) {
            throw new Refused(
                    400,
                    "message.outgoing_too_long",
                    "The message has " + message.length + " bytes, and the limit is " + maxOutgoingBytes);
        }
        return message;
    }

    Refused incomingTooLong() {
        return new Refused(
                400, "message.incoming_too_long", "The message is longer than " + maxIncomingBytes + " bytes");
    }
}
