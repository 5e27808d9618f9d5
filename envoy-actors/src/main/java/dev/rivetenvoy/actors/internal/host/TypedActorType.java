package dev.rivetenvoy.actors.internal.host;

import dev.rivetenvoy.actors.Interceptor;
import dev.rivetenvoy.actors.RetryPolicy;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.internal.contract.Contracts;
import dev.rivetenvoy.actors.internal.gateway.MessageLimits;
import dev.rivetenvoy.actors.internal.gateway.QueueOutcomes;
import dev.rivetenvoy.actors.internal.invoke.ActorInterfaces;
import dev.rivetenvoy.actors.internal.state.Migrations;
import dev.rivetenvoy.actors.spi.Inspector;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that the actors of one type share. */
public record TypedActorType(
        Contracts contracts,
        ActorInterfaces interfaces,
        TypedActor.Factory<?> factory,
        Migrations migrations,
        Set<String> leftBehind,
        List<Interceptor> interceptors,
        Duration actionTimeout,
        RetryPolicy retryPolicy,
        MessageLimits limits,
        QueueOutcomes queueOutcomes,
        @Nullable Inspector inspector) {}
