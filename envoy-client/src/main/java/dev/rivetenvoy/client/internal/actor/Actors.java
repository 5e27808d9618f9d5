package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.internal.shared.Services;
import dev.rivetenvoy.client.internal.sql.SqlSupport;
import dev.rivetenvoy.client.internal.storage.StorageCalls;
import dev.rivetenvoy.client.internal.tunnel.TunnelRouter;
import dev.rivetenvoy.client.status.HostedActor;
import dev.rivetenvoy.protocol.Checkpoint;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.CommandWrapper;
import dev.rivetenvoy.protocol.Event;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The actors that run here, and the engine's commands to them. Belongs to the loop, unless a member says otherwise. */
public final class Actors {
    final Services services;
    final Journal journal;
    final StorageCalls storage;
    final SqlSupport sql;
    final TunnelRouter tunnels;

    /** At most one generation of each actor. Only the loop writes. */
    private final Map<String, Generation> live = new ConcurrentHashMap<>();

    private final Map<String, ActorType> types = new ConcurrentHashMap<>();
    private Duration stopTimeout;
    private volatile boolean draining;

    public Actors(Services services, Journal journal, StorageCalls storage, SqlSupport sql) {
        this.services = services;
        this.journal = journal;
        this.storage = storage;
        this.sql = sql;
        this.stopTimeout = services.config().stopTimeout();
        this.tunnels = new TunnelRouter(services, actorId -> {
            Generation generation = live.get(actorId);
            return generation == null ? null : generation.tunnels;
        });
    }

    public TunnelRouter tunnels() {
        return tunnels;
    }

    /** From any thread. */
    public void register(ActorType type) {
        sql.check(type);
        if (types.putIfAbsent(type.name(), type) != null) {
            throw new IllegalArgumentException("An actor named " + type.name() + " is already registered; rename one");
        }
    }

    /** Starts the actors that were waiting for their type. */
    public void typesChanged() {
        all().forEach(Generation::findType);
    }

    public ToRivet announcement() {
        Map<String, String> names = new TreeMap<>();
        types.keySet().forEach(name -> names.put(name, "{}"));
        return new ToRivet.Metadata(names, null);
    }

    public void limitsAnnounced(ToEnvoy.Init init) {
        Duration allowed = Duration.ofMillis(Math.max(1, init.stopThresholdMs() / 5 * 4));
        stopTimeout = Collections.min(List.of(services.config().stopTimeout(), allowed));
    }

    public void commanded(List<CommandWrapper> batch) {
        Set<Checkpoint> lost = new HashSet<>();
        for (CommandWrapper each : batch) {
            if (each.command() instanceof Command.Stop stop && stop.cause() == Command.StopCause.LOST) {
                lost.add(withoutIndex(each.checkpoint()));
            }
        }
        for (CommandWrapper each : batch) {
            if (each.command() instanceof Command.Start start) {
                start(each.checkpoint(), start, lost.contains(withoutIndex(each.checkpoint())));
            } else {
                stop(each.checkpoint(), ((Command.Stop) each.command()).cause());
            }
        }
    }

    /** Asks every actor to sleep, also those that start later. Engine 3 would never stop them by itself. */
    public void drain() {
        draining = true;
        all().forEach(Generation::requestSleep);
    }

    public void abortAll(String why) {
        List<Generation> all = all();
        // All are fenced before any is interrupted, since one's failure may set another going.
        all.forEach(generation -> generation.lane.fence());
        all.forEach(generation -> generation.abort(why));
    }

    /** From any thread. */
    public int size() {
        return live.size();
    }

    /** From any thread. */
    public List<HostedActor> describe() {
        return live.values().stream().map(Generation::describe).toList();
    }

    /** From any thread. */
    public Optional<HostedActor> describe(String actorId) {
        return Optional.ofNullable(live.get(actorId)).map(Generation::describe);
    }

    /** From any thread. */
    public boolean sleep(String actorId) {
        Generation generation = live.get(actorId);
        if (generation != null) {
            generation.context.sleep();
        }
        return generation != null;
    }

    @Nullable
    ActorType type(String name) {
        return types.get(name);
    }

    /** From any thread. */
    boolean isDraining() {
        return draining;
    }

    Duration stopTimeout() {
        return stopTimeout;
    }

    void finished(Generation generation) {
        live.remove(generation.id(), generation);
    }

    private void start(Checkpoint checkpoint, Command.Start start, boolean alreadyLost) {
        Journal.Entry known = journal.find(checkpoint);
        // Engine 3 gives a re-created actor its old id, and counts its generations and commands from the beginning.
        if (known != null && known.createTs >= start.createTs()) {
            journal.commanded(known, checkpoint.index());
            services.counters().count(Counters.Kind.DROPPED_REPLAYED_COMMAND);
            return;
        }
        if (known != null
                && known.createTs == Long.MIN_VALUE
                && checkpoint.index() <= known.commandIndex
                && start.preloadedKv() == null) {
            // Its stop overtook it, and was answered.
            journal.commanded(known, checkpoint.index());
            return;
        }
        Generation other = live.get(checkpoint.actorId());
        boolean outdated = other != null
                && other.entry.generation > checkpoint.generation()
                && other.entry.createTs >= start.createTs();
        if (other != null && !outdated) {
            other.log().warn("The engine has started the actor again, so this start is aborted", null);
            other.abort("a newer start replaced it");
        }
        Journal.Entry entry = journal.open(checkpoint, start.createTs());
        journal.commanded(entry, checkpoint.index());
        if (outdated || alreadyLost) {
            journal.emit(
                    entry,
                    new Event.Stopped(
                            false, outdated ? "a newer generation runs here" : "it was lost before it started"));
            return;
        }
        Generation generation = new Generation(this, entry, start);
        live.put(entry.actorId, generation);
        generation.begin(start.hibernatingTunnelIds());
        if (draining) {
            generation.requestSleep();
        }
    }

    private void stop(Checkpoint checkpoint, Command.StopCause cause) {
        Journal.Entry entry = journal.find(checkpoint);
        if (entry == null) {
            entry = journal.open(checkpoint, Long.MIN_VALUE);
            journal.commanded(entry, checkpoint.index());
            journal.emit(entry, new Event.Stopped(false, "it does not run on this host"));
            return;
        }
        Generation generation = live.get(checkpoint.actorId());
        if (!journal.commanded(entry, checkpoint.index())) {
            services.counters().count(Counters.Kind.DROPPED_REPLAYED_COMMAND);
        } else if (generation != null && generation.entry.equals(entry)) {
            generation.stop(cause);
        }
    }

    private List<Generation> all() {
        return List.copyOf(live.values());
    }

    private static Checkpoint withoutIndex(Checkpoint checkpoint) {
        return new Checkpoint(checkpoint.actorId(), checkpoint.generation(), 0);
    }
}
