package dev.rivetenvoy.devkit.internal.engine;

import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.HostLink;
import dev.rivetenvoy.protocol.CommandWrapper;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A host, as the engine knows it across its sessions. */
final class Node {
    final HostLink.Identity identity;
    final Set<Actor> actors = new LinkedHashSet<>();
    final List<CommandWrapper> unacknowledged = new ArrayList<>();

    /** The actors that the engine took from this host, and has not started there again. */
    final Set<String> givenUp = new HashSet<>();

    Set<String> actorNames = Set.of();

    /** Set from the host's greeting to the end of that session. */
    @Nullable
    Session session;

    boolean stopping;
    long lastPingNanos;
    Handle lostTimer = () -> {};

    Node(HostLink.Identity identity) {
        this.identity = identity;
    }
}
