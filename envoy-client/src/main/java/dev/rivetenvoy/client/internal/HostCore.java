package dev.rivetenvoy.client.internal;

import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.internal.actor.Actors;
import dev.rivetenvoy.client.internal.actor.Journal;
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
import dev.rivetenvoy.client.internal.shared.Services;
import dev.rivetenvoy.client.internal.shared.SharedObjects;
import dev.rivetenvoy.client.internal.sql.SqlSupport;
import dev.rivetenvoy.client.internal.storage.StorageCalls;
import dev.rivetenvoy.client.internal.turn.Dispatcher;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.internal.turn.Threads;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.status.Diagnostics;
import dev.rivetenvoy.client.status.Status;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A client, without its threads and sockets: joins the connection to actors, storage and tunnels, and runs the shutdown.
 * Belongs to the loop, unless a member says otherwise.
 */
public final class HostCore implements EngineLink.Listener {
    private static final Logger LOG = LoggerFactory.getLogger("dev.rivetenvoy.client.EnvoyClient");

    private static final String SHUT_DOWN = "its host shut down";

    /**
     * At Stopping, engine 2 tries to move every actor that is not yet asleep, and with no other host it then leaves the actor
     * unreachable for minutes. So there the actors get this long to fall asleep first.
     */
    private static final Duration SLEEP_FIRST = Duration.ofMillis(1500);

    /** Until the engine has acted on Stopping it places actors here, and those would wait out the lost threshold. */
    private static final Duration LATE_STARTS = Duration.ofMillis(100);

    /** Engine 3 can drop events that a close follows at once, and their actors then wait out the lost threshold. Engine 2 seldom acknowledges. */
    private static final Duration LAST_ACKS = Duration.ofMillis(500);

    // These are thread-safe.
    final Services services;
    final StatusBoard status;
    final SqlSupport sql;
    final Meters meters;

    /** Completed off the loop. */
    final CompletableFuture<Void> started = new CompletableFuture<>();

    /** Completed on the loop, as its last act. */
    final CompletableFuture<Void> ended = new CompletableFuture<>();

    final Actors actors;

    private final Loop loop;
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
        loop = new Loop(driver);
        link = new ReconnectingLink(config, loop, transport, random, this);
        Dispatcher dispatcher = new Dispatcher(loop, threads, config.maxThreads());
        long bytes = config.maxBufferedBytes();
        services = new Services(
                config,
                loop,
                new Outbox(loop, link),
                dispatcher,
                new Counters(),
                new Tracing(config.observationRegistry()),
                config.jsonCodec().orElseGet(JacksonJson::new),
                new ByteBudget(bytes),
                new ByteBudget(bytes / 2),
                new ByteBudget(bytes / 2),
                new SharedObjects());
        status = new StatusBoard(dispatcher, config.statusListeners());
        meters = new Meters(config);
        journal = new Journal(services);
        flushJournal = journal::flush;
        storage = new StorageCalls(services, meters.storageObserver());
        sql = new SqlSupport(config);
        actors = new Actors(services, journal, storage, sql);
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
        meters.bind(loop, services.counters(), this::diagnostics);
        loop.post(link::start);
    }

    /** From any thread. */
    public void register(ActorType type) {
        actors.register(type);
        loop.post(() -> {
            greetingOutdated = true;
            services.outbox().send(actors.announcement());
            actors.typesChanged();
        });
    }

    public void reconnectNow() {
        link.reconnectNow();
    }

    public void shutdown() {
        if (!draining && !closing) {
            draining = true;
            if (actors.size() > 0 && actors.tunnels().hasSeenUnnamed()) {
                lateStarts.set(SLEEP_FIRST);
            } else {
                announceDrain();
            }
            actors.drain();
            status.set(Status.DRAINING);
            drainDeadline.set(services.config().drainTimeout());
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
                services.outbox().pump(flushJournal);
            } finally {
                lastAcks.set(LAST_ACKS);
                closeIfHeard();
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
                actors.tunnels().requests(),
                actors.tunnels().sockets(),
                storage.size(),
                journal.retainedEvents(),
                journal.size(),
                services.dispatcher().queued(),
                services.dispatcher().runners(),
                services.inbound().used(),
                services.responses().used() + services.messages().used());
    }

    @Override
    public List<ToRivet> greeting() {
        greetingOutdated = false;
        return draining ? List.of(actors.announcement(), new ToRivet.Stopping()) : List.of(actors.announcement());
    }

    @Override
    public void limitsAnnounced(ToEnvoy.Init init) {
        actors.limitsAnnounced(init);
        actors.tunnels().limitsAnnounced(init);
    }

    @Override
    public void sessionBegan() {
        inSession = true;
        if (greetingOutdated) {
            greeting().forEach(services.outbox()::send);
        }
        journal.sessionBegan();
        storage.sessionBegan();
        if (!everStarted) {
            everStarted = true;
            services.dispatcher().submit(() -> started.complete(null));
        }
    }

    @Override
    public void received(ToEnvoy message) {
        if (message instanceof ToEnvoy.Tunnel tunnel) {
            actors.tunnels().received(tunnel);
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
        actors.tunnels().sessionEnded();
        loop.requestTick();
    }

    @Override
    public void leaseEnded() {
        if (actors.size() > 0) {
            LOG.warn(
                    "The engine has been out of reach for too long, and may run this host's {} actors elsewhere. They are aborted here",
                    actors.size());
            services.counters().count(Counters.Kind.FENCED_LOST_LEASE);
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

    private void closeIfHeard() {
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
            services.outbox().send(new ToRivet.Stopping());
            lateStarts.set(LATE_STARTS);
        }
    }

    private void closeTick() {
        services.outbox().pump(flushJournal);
        if (draining && actors.size() == 0 && !(inSession && lateStarts.isSet()) && !journal.hasUnwrittenStop()) {
            shutdownNow();
        }
        closeIfHeard();
        services.dispatcher().dispatch();
    }

    private void end() {
        if (loop.hasEnded()) {
            return;
        }
        try {
            lateStarts.cancel();
            lastAcks.cancel();
            storage.close();
            actors.tunnels().close();
            services.outbox().clear();
            journal.clear();
        } finally {
            status.set(failure == null ? Status.STOPPED : Status.FAILED);
            EnvoyException unstarted = failure != null
                    ? failure
                    : new EnvoyException(
                            ErrorCodes.CLIENT_STOPPED, "The client was stopped before the engine accepted it");
            if (!everStarted) {
                services.dispatcher().submit(() -> started.completeExceptionally(unstarted));
            }
            services.dispatcher().dispatchRemaining();
            loop.end();
            Futures.settle(ended, failure);
        }
    }
}
