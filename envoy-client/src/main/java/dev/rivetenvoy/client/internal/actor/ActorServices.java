package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.engine.EngineProfile;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.internal.sql.SqlSupport;
import dev.rivetenvoy.client.internal.storage.StorageCalls;
import dev.rivetenvoy.client.internal.tunnel.TunnelRouter;
import dev.rivetenvoy.client.internal.turn.Dispatcher;

/** The host-wide parts from which each generation is assembled. A generation hands its own parts only what they use. */
public record ActorServices(
        EnvoyConfig config,
        EngineProfile engine,
        Loop loop,
        Dispatcher dispatcher,
        Counters counters,
        Journal journal,
        StorageCalls storage,
        SqlSupport sql,
        TunnelRouter tunnels,
        LocalCallLimits localCallLimits,
        SharedObjects shared) {}
