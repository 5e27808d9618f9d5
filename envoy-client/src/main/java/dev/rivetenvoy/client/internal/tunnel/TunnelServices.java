package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.JsonCodec;
import dev.rivetenvoy.client.internal.engine.EngineProfile;
import dev.rivetenvoy.client.internal.link.Outbox;
import dev.rivetenvoy.client.internal.loop.ByteBudget;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.internal.observe.Tracing;
import dev.rivetenvoy.client.internal.turn.Dispatcher;

/**
 * What all of one host's tunnels share.
 *
 * @param inbound bytes from clients that handlers have not finished with
 * @param responses bytes of HTTP responses that wait for the link or the client
 * @param messages bytes of WebSocket messages that wait for the link
 */
public record TunnelServices(
        EnvoyConfig config,
        EngineProfile engine,
        Loop loop,
        Outbox outbox,
        Dispatcher dispatcher,
        Counters counters,
        Tracing tracing,
        JsonCodec json,
        ByteBudget inbound,
        ByteBudget responses,
        ByteBudget messages) {}
