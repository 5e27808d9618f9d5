package dev.rivetenvoy.client.internal;

import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.internal.actor.ActorServices;
import dev.rivetenvoy.client.internal.actor.Actors;
import dev.rivetenvoy.client.internal.actor.Journal;
import dev.rivetenvoy.client.internal.actor.LocalCallLimits;
import dev.rivetenvoy.client.internal.actor.SharedObjects;
import dev.rivetenvoy.client.internal.engine.EngineLimits;
import dev.rivetenvoy.client.internal.engine.EngineProfile;
import dev.rivetenvoy.client.internal.link.EngineLink;
import dev.rivetenvoy.client.internal.link.LinkTransport;
import dev.rivetenvoy.client.internal.link.Outbox;
import dev.rivetenvoy.client.internal.link.ReconnectingLink;
import dev.rivetenvoy.client.internal.loop.ByteBudget;
import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.client.internal.loop.LoopDriver;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.internal.observe.Meters;
import dev.rivetenvoy.client.internal.observe.Tracing;
import dev.rivetenvoy.client.internal.sql.SqlSupport;
import dev.rivetenvoy.client.internal.storage.StorageCalls;
import dev.rivetenvoy.client.internal.tunnel.ActorTunnels;
import dev.rivetenvoy.client.internal.tunnel.TunnelRouter;
import dev.rivetenvoy.client.internal.tunnel.TunnelServices;
import dev.rivetenvoy.client.internal.turn.Dispatcher;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.internal.turn.ThreadCleaner;
import dev.rivetenvoy.client.internal.turn.Threads;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.status.Diagnostics;
import dev.rivetenvoy.client.status.Status;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A host without its threads and sockets. It joins the engine link to actors, storage and tunnels, and runs the shutdown.
 * Belongs to the loop, unless a member says otherwise.
 */
public final class HostCore implements EngineLink.Listener {
    private static final Logger LOG = LoggerFactory.getLogger("dev.rivetenvoy.client.EnvoyClient");

    private static final String SHUT_DOWN = "its host shut down";

    // These are thread-safe.
    final EnvoyConfig config;
    final Loop loop;
    final Dispatcher dispatcher;
    final SharedObjects shared = new SharedObjects();
    final StatusBoard status;
    final SqlSupport sql;
    final Meters meters;

    /** Completed off the loop. */
    final CompletableFuture<Void> started = new CompletableFuture<>();

    /** Completed on the loop, as its last act. */
    final CompletableFuture<Void> ended = new CompletableFuture<>();

    final Actors actors;

    private final EngineProfile engine = new EngineProfile();
    private final Counters counters = new Counters();
    private final Outbox outbox;
    private final TunnelServices tunnelServices;
    private final TunnelRouter tunnels;
    private final EngineLink link;
    private final Journal journal;
    private final StorageCalls storage;
    private final Runnable flushJournal;
    private final Deadline drainDeadline;
    private final Deadline lateStarts;
    private final Deadline lastAcks;
    private boolean inSession;
    private boolean everStarted;
    private boolean greetingOutdated;
    private boolean draining;
    private boolean announced;
    private boolean closing;
    private @Nullable EnvoyException failure;

    /** From any thread. Nothing happens before {@link #start}. */
    public HostCore(
            EnvoyConfig config, LoopDriver driver, LinkTransport transport, Threads threads, RandomGenerator random) {
        this.config = config;
        loop = new Loop(driver);
        link = new ReconnectingLink(config, loop, transport, random, this);
        outbox = new Outbox(loop, link);
        dispatcher = new Dispatcher(
                loop,
                threads,
                new ThreadCleaner(config.observationRegistry(), config.threadCleanups()),
                config.maxThreads());
        status = new StatusBoard(dispatcher, config.statusListeners());
        meters = new Meters(config);
        Tracing tracing = new Tracing(config.observationRegistry());
        journal = new Journal(loop, outbox);
        flushJournal = journal::flush;
        storage = new StorageCalls(config, loop, outbox, counters, tracing, meters.storageObserver());
        sql = new SqlSupport(config);
        long bytes = config.maxBufferedBytes();
        tunnelServices = new TunnelServices(
                config,
                engine,
                loop,
                outbox,
                dispatcher,
                counters,
                tracing,
                config.jsonCodec().orElseGet(JacksonJson::new),
                new ByteBudget(bytes),
                new ByteBudget(bytes / 2),
                new ByteBudget(bytes / 2));
        tunnels = new TunnelRouter(tunnelServices, this::tunnelsOf);
        LocalCallLimits localCallLimits = new LocalCallLimits(config, dispatcher, counters, link::holdsLease);
        actors = new Actors(new ActorServices(
                config, engine, loop, dispatcher, counters, journal, storage, sql, tunnels, localCallLimits, shared));
        config.actors().forEach(actors::register);
        drainDeadline = new Deadline(loop, () -> {
            LOG.warn(
                    "The drain took over {} ms, so {} actors are aborted",
                    config.drainTimeout().toMillis(),
                    actors.size());
            shutdownNow();
        });
        lateStarts = new Deadline(loop, this::announceDrain);
        lastAcks = new Deadline(loop, () -> link.close(this::end));
        loop.closeTicksWith(this::closeTick);
    }

    /** From any thread. */
    public void start() {
        meters.bind(loop, counters, this::diagnostics);
        loop.post(link::start);
    }

    /** From any thread. */
    public void register(ActorType type) {
        actors.register(type);
        loop.post(() -> {
            greetingOutdated = true;
            outbox.send(actors.announcement());
            actors.typesChanged();
        });
    }

    public void reconnectNow() {
        link.reconnectNow();
    }

    public void shutdown() {
        if (!draining && !closing) {
            draining = true;
            if (actors.size() > 0 && engine.mustSleepBeforeStopping()) {
                lateStarts.set(EngineLimits.SLEEP_BEFORE_STOPPING);
            } else {
                announceDrain();
            }
            actors.drain();
            status.set(Status.DRAINING);
            drainDeadline.set(config.drainTimeout());
        }
    }

    public void shutdownNow() {
        link.checkLease();
        if (!closing) {
            closing = true;
            draining = true;
            announceDrain();
            drainDeadline.cancel();
            try {
                actors.abortAll(SHUT_DOWN);
                outbox.pump(flushJournal);
            } finally {
                lastAcks.set(EngineLimits.LAST_ACKS);
                closeOnceEventsAreAcknowledged();
            }
        }
    }

    /** An exception escaped a task of the loop, whose state can no longer be trusted. */
    public void bug(Throwable bug) {
        LOG.error("The client stops because of an internal error", bug);
        if (failure == null) {
            failure = new EnvoyException(
                    ErrorCodes.CLIENT_INTERNAL_ERROR, "The client stopped because of an internal error", bug);
        }
        try {
            if (closing) {
                end();
            } else {
                shutdownNow();
            }
        } catch (Throwable again) {
            bug.addSuppressed(again.equals(bug) ? new IllegalStateException("It happened again") : again);
            end();
        }
    }

    /** Exact on the loop. From elsewhere the numbers may be a moment old, which suits a gauge. */
    public Diagnostics diagnostics() {
        return new Diagnostics(
                status.get(),
                link.state(),
                actors.size(),
                tunnels.requests(),
                tunnels.sockets(),
                storage.size(),
                journal.retainedEvents(),
                journal.size(),
                dispatcher.queued(),
                dispatcher.runners(),
                tunnelServices.inbound().used(),
                tunnelServices.responses().used() + tunnelServices.messages().used());
    }

    @Override
    public List<ToRivet> greeting() {
        greetingOutdated = false;
        return draining ? List.of(actors.announcement(), new ToRivet.Stopping()) : List.of(actors.announcement());
    }

    @Override
    public void limitsAnnounced(ToEnvoy.Init init) {
        engine.announced(init);
    }

    @Override
    public void sessionBegan() {
        inSession = true;
        if (greetingOutdated) {
            greeting().forEach(outbox::send);
        }
        journal.sessionBegan();
        storage.sessionBegan();
        if (!everStarted) {
            everStarted = true;
            dispatcher.submit(() -> started.complete(null));
        }
    }

    @Override
    public void received(ToEnvoy message) {
        engine.recognise(message);
        if (message instanceof ToEnvoy.Tunnel tunnel) {
            tunnels.received(tunnel);
        } else if (message instanceof ToEnvoy.Kv kv) {
            storage.answered(kv.requestId(), kv.response());
        } else if (message instanceof ToEnvoy.Sqlite sqlite) {
            storage.answered(sqlite.requestId(), sqlite.response());
        } else if (message instanceof ToEnvoy.Commands commands) {
            actors.commanded(commands.commands());
            if (closing) {
                actors.abortAll(SHUT_DOWN);
            }
        } else if (message instanceof ToEnvoy.AckEvents ack) {
            journal.acknowledged(ack.checkpoints());
        }
    }

    @Override
    public void pinged() {
        journal.pinged();
    }

    @Override
    public void sessionEnded() {
        inSession = false;
        journal.sessionEnded();
        storage.sessionEnded();
        tunnels.sessionEnded();
        loop.requestTick();
    }

    @Override
    public void leaseEnded() {
        if (actors.size() > 0) {
            LOG.warn(
                    "The engine has been out of reach for too long, and may run this host's {} actors elsewhere. They are aborted here",
                    actors.size());
            counters.count(Counters.Kind.FENCED_LOST_LEASE);
        }
        actors.abortAll("its host lost the engine");
        if (draining) {
            shutdownNow();
        }
    }

    @Override
    public void statusChanged(Status next) {
        if (!draining) {
            status.set(next);
        }
    }

    @Override
    public void failed(EnvoyException reason) {
        if (!draining) {
            LOG.error("{}", reason.getMessage());
            failure = reason;
        }
        shutdownNow();
    }

    @Override
    public boolean hasLiveActors() {
        return actors.size() > 0;
    }

    private @Nullable ActorTunnels tunnelsOf(String actorId) {
        return actors.tunnelsOf(actorId);
    }

    private void closeOnceEventsAreAcknowledged() {
        if (lastAcks.isSet() && !(inSession && (lateStarts.isSet() || journal.hasUnacknowledgedStop()))) {
            lastAcks.cancel();
            link.close(this::end);
        }
    }

    private void announceDrain() {
        loop.requestTick();
        if (!announced) {
            announced = true;
            greetingOutdated = true;
            outbox.send(new ToRivet.Stopping());
            lateStarts.set(EngineLimits.LATE_STARTS);
        }
    }

    private void closeTick() {
        outbox.pump(flushJournal);
        if (draining && actors.size() == 0 && !(inSession && lateStarts.isSet()) && !journal.hasUnwrittenStop()) {
            shutdownNow();
        }
        closeOnceEventsAreAcknowledged();
        dispatcher.dispatch();
    }

    private void end() {
        if (loop.hasEnded()) {
            return;
        }
        try {
            lateStarts.cancel();
            lastAcks.cancel();
            storage.close();
            tunnels.close();
            outbox.clear();
            journal.clear();
        } finally {
            status.set(failure == null ? Status.STOPPED : Status.FAILED);
            EnvoyException unstarted = failure != null
                    ? failure
                    : new EnvoyException(
                            ErrorCodes.CLIENT_STOPPED, "The client was stopped before the engine accepted it");
            if (!everStarted) {
                dispatcher.submit(() -> started.completeExceptionally(unstarted));
            }
            dispatcher.dispatchRemaining();
            loop.end();
            Futures.settle(ended, failure);
        }
    }
}
