package dev.rivetenvoy.client.internal.actor;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.internal.kv.KvCalls;
import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.client.internal.observe.ActorLog;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.internal.storage.StorageLane;
import dev.rivetenvoy.client.internal.tunnel.ActorTunnels;
import dev.rivetenvoy.client.internal.tunnel.SocketRecord;
import dev.rivetenvoy.client.internal.tunnel.TunnelTarget;
import dev.rivetenvoy.client.internal.turn.Dispatcher;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.internal.turn.Mailbox;
import dev.rivetenvoy.client.spi.CurrentActor;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.KeySpace;
import dev.rivetenvoy.client.spi.LocalActor;
import dev.rivetenvoy.client.spi.TurnListener;
import dev.rivetenvoy.client.status.HostedActor;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvPage;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.Event;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of an actor, from its start command to its Stopped event. It assembles the run's parts and moves them through the
 * lifecycle. Each part sees it only through that part's own small interface. Belongs to the loop, unless a member says
 * otherwise.
 */
final class Generation
        implements TunnelTarget,
                StorageLane.Owner,
                Mailbox.Owner,
                Alarm.Owner,
                OrderlyStop.Owner,
                LocalCalls.Owner,
                GenerationStorage.Owner,
                GenerationContext.Owner {
    /** The set of actors that the generation belongs to. */
    interface Registry {
        @Nullable
        ActorType type(String name);

        boolean isDraining();

        void finished(Generation generation);
    }

    /** How long a start waits for its type, which the application may be about to register. */
    private static final Duration REGISTRATION_WAIT = Duration.ofSeconds(2);

    private static final ActorCallbacks NOT_STARTED = new ActorCallbacks() {};
    private static final TurnListener NO_LISTENER = new TurnListener() {};

    private enum State {
        STARTING,
        RUNNING,
        STOPPING,
        FINISHED
    }

    private final Registry registry;
    private final ActorServices services;
    private final Journal.Entry entry;
    private final ActorIdentity identity;
    private final ActorLog log;
    private final Mailbox mailbox;
    private final StorageLane lane;
    private final GenerationStorage storage;
    private final ActorTunnels tunnels;
    private final Holds holds;
    private final Alarm alarm;
    private final ActorTasks tasks;
    private final LocalCalls localCalls;
    private final GenerationContext context;

    /** Times the wait for the type, then the start, and then the idle time. */
    private final Deadline timer;

    private volatile ActorCallbacks callbacks = NOT_STARTED;
    private volatile @Nullable ActorType type;
    private volatile TurnListener turnListener = NO_LISTENER;
    private volatile State state = State.STARTING;
    private volatile boolean stopping;

    // These two are set by the thread that asks, so that local calls are refused before the loop has heard of it.
    private volatile boolean askedToSleep;
    private volatile boolean askedToBeDestroyed;

    /** Set until the library's own records have been read. */
    private volatile @Nullable CompletableFuture<Boolean> loading = new CompletableFuture<>();

    private volatile List<KvEntry> takeoverRecord = List.of();

    private @Nullable OrderlyStop stop;
    private @Nullable String crashed;
    private boolean recordsAnswered;
    private boolean hookDone;
    private boolean wantsSleep;
    private boolean wantsDestroy;
    private boolean toldToDestroy;

    Generation(
            Registry registry,
            ActorServices services,
            GenerationContext.HostView host,
            Journal.Entry entry,
            Command.Start start) {
        this.registry = registry;
        this.services = services;
        this.entry = entry;
        Loop loop = services.loop();
        Dispatcher dispatcher = services.dispatcher();
        identity = new ActorIdentity(entry.actorId, entry.generation, start);
        log = identity.log;
        timer = new Deadline(loop, this::timeIsUp);
        mailbox = new Mailbox(dispatcher, this);
        lane = new StorageLane(services.storage(), this, hasEmptyKv(start));
        storage = new GenerationStorage(
                this, identity, mailbox, lane, services.config(), services.engine(), loop, dispatcher, services.sql());
        tunnels = new ActorTunnels(services.tunnels(), this);
        holds = new Holds(loop, this::workEnded);
        alarm = new Alarm(this, log, mailbox, holds, loop);
        tasks = new ActorTasks(log, mailbox, holds, loop, dispatcher, services.counters(), this::isStopping);
        localCalls = new LocalCalls(this, identity, mailbox, holds, dispatcher, services.localCallLimits());
        context = new GenerationContext(this, identity, mailbox, storage, alarm, holds, tasks, tunnels, host);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The stage handles every result.
    void begin(List<Long> hibernating) {
        // The records are read while the start hook runs, so that a wake costs one round trip and not two.
        CompletableFuture<KvPage> read = records().page(KvRange.all(), Integer.MAX_VALUE);
        // A new actor has none, which is known at once. A real answer arrives inside the lane's code, so it is posted.
        Consumer<Runnable> then = read.isDone() ? Runnable::run : services.loop()::post;
        read.whenComplete((records, failure) -> then.accept(() -> {
            loaded(records, failure, hibernating);
            recordsAnswered = true;
            abortIfCrashed();
        }));
        findType();
        if (type == null) {
            timer.set(REGISTRATION_WAIT);
        }
    }

    void findType() {
        ActorType found = registry.type(log.name());
        if (type == null && found != null && state == State.STARTING) {
            type = found;
            timer.set(services.config().startTimeout());
            mailbox.enqueue(() -> runStartHook(found));
        }
    }

    /** From any thread. */
    @Override
    public void askToSleep() {
        askedToSleep = true;
        services.loop().post(this::requestSleep);
    }

    /** From any thread. */
    @Override
    public void askToBeDestroyed() {
        if (!mailbox.isClosed()) {
            askedToBeDestroyed = true;
            services.loop().post(this::requestDestroy);
        }
    }

    void requestSleep() {
        askedToSleep = true;
        if (!wantsSleep && !wantsDestroy && !stopping) {
            wantsSleep = true;
            if (state == State.RUNNING) {
                emit(new Event.SleepIntent());
            }
        }
    }

    private void requestDestroy() {
        if (!wantsDestroy && !toldToDestroy) {
            wantsDestroy = true;
            if (state == State.RUNNING || state == State.STOPPING) {
                emit(new Event.StopIntent());
            }
        }
    }

    void stop(Command.StopCause cause) {
        log.debug("Told to stop: " + cause);
        if (cause == Command.StopCause.LOST) {
            toldToDestroy = false;
            log.warn("The engine gave up on this start", null);
            abort("the engine gave up on it");
            return;
        }
        toldToDestroy |= cause == Command.StopCause.DESTROY || cause == Command.StopCause.STOP_INTENT;
        stopping = true;
        if (stop == null) {
            stop = new OrderlyStop(
                    this,
                    mailbox,
                    tunnels,
                    localCalls,
                    tasks,
                    holds,
                    lane,
                    services.loop(),
                    services.engine().stopTimeout(services.config().stopTimeout()));
        }
        if (toldToDestroy || !(registry.isDraining() || cause == Command.StopCause.GOING_AWAY)) {
            stop.denyBackgroundGrace();
        }
        if (state == State.RUNNING) {
            beginStop(stop);
        }
    }

    /** From any thread. Storage and further turns are refused before this returns. */
    @Override
    public void crash(String what, Throwable cause) {
        if (!mailbox.isClosed()) {
            log.warn(what, cause);
            // The engine's message names only the class: the text may hold a user's data.
            restart(what + ": " + cause.getClass().getName());
        }
    }

    /** From any thread. */
    @Override
    public void restart(String reason) {
        lane.fence();
        mailbox.close();
        services.loop().post(() -> {
            crashed = reason;
            abortIfCrashed();
        });
    }

    @Override
    public void abort(String why) {
        if (state != State.FINISHED) {
            services.counters().count(Counters.Kind.FENCED_ABORTED_ACTOR);
            finish(why);
        }
    }

    /** Sends Stopped. Engine 2 destroys an actor that reports success unasked, so every failure is reported as an error. */
    @Override
    public void finish(@Nullable String failure) {
        if (state == State.FINISHED) {
            return;
        }
        state = State.FINISHED;
        log.debug(failure == null ? "Stopped" : "Aborted, because " + failure);
        stopping = true;
        timer.cancel();
        if (stop != null) {
            stop.cancel();
        }
        lane.fence();
        tunnels.cutOffAll();
        mailbox.close();
        alarm.finish(failure != null, toldToDestroy);
        lane.close();
        localCalls.cutOff();
        tasks.finish();
        CompletableFuture<Boolean> unfinished = loading;
        if (unfinished != null) {
            unfinished.completeExceptionally(closedError());
        }
        emit(failure == null || toldToDestroy ? new Event.Stopped(true, null) : new Event.Stopped(false, failure));
        registry.finished(this);
        storage.finish(toldToDestroy || wantsDestroy);
    }

    @Override
    public void emit(Event event) {
        services.journal().emit(entry, event);
    }

    @Override
    public boolean isRunning() {
        return state == State.RUNNING;
    }

    @Override
    public boolean isBeingDestroyed() {
        return toldToDestroy;
    }

    /** From any thread. */
    @Override
    public boolean isStopping() {
        return stopping || mailbox.isClosed();
    }

    /** From any thread. */
    @Override
    public ActorType type() {
        return requireNonNull(type);
    }

    /** From any thread but the loop: waits until the alarm and the hibernating sockets are known. */
    @Override
    public void awaitRecords() {
        CompletableFuture<Boolean> pending = loading;
        if (pending != null) {
            storage.await(pending);
        }
    }

    /** From any thread. */
    HostedActor describe() {
        return new HostedActor(id(), log.name(), entry.generation, tunnels.requests(), tunnels.openSockets());
    }

    /** From any thread: something that a stop may be waiting for has ended. */
    @Override
    public void workEnded() {
        if (stopping) {
            services.loop().post(() -> {
                if (stop != null && state == State.STOPPING) {
                    stop.advance();
                }
            });
        }
    }

    /** From any thread: refuses new storage calls, ahead of an abort. */
    void fence() {
        lane.fence();
    }

    ActorIdentity identity() {
        return identity;
    }

    boolean isRecordedIn(Journal.Entry other) {
        return entry.equals(other);
    }

    ActorTunnels tunnels() {
        return tunnels;
    }

    /** From any thread. */
    Optional<LocalActor> asLocalActor() {
        return localCalls.isAvailable() ? Optional.of(localCalls) : Optional.empty();
    }

    @Override
    public boolean acceptsLocalCalls() {
        return state == State.RUNNING && !askedToSleep && !askedToBeDestroyed && !isStopping();
    }

    @Override
    public boolean hasAskedToBeDestroyed() {
        return askedToBeDestroyed;
    }

    @Override
    public TurnListener turnListener() {
        return turnListener;
    }

    @Override
    public void setTurnListener(TurnListener listener) {
        turnListener = listener;
    }

    @Override
    public String id() {
        return entry.actorId;
    }

    @Override
    public ActorLog log() {
        return log;
    }

    @Override
    public Mailbox mailbox() {
        return mailbox;
    }

    @Override
    public ActorCallbacks callbacks() {
        return callbacks;
    }

    @Override
    public KvCalls records() {
        return new KvCalls(lane, KeySpace.RECORDS);
    }

    @Override
    public StorageAccess storage() {
        return storage;
    }

    @Override
    public void noteActivity() {
        holds.touch();
    }

    @Override
    public void disowned() {
        log.warn("The engine says that this actor no longer runs here", null);
        abort("the engine disowned it");
    }

    @Override
    public void storageIdle() {
        workEnded();
    }

    @Override
    public void entered() {
        log.enter();
        CurrentActor.swap(context);
    }

    @Override
    public void left() {
        storage.abandonTransaction();
        CurrentActor.swap(null);
    }

    @Override
    public void turnEnding() {
        try {
            storage.abandonTransaction();
            turnListener.onTurnEnd();
        } catch (Throwable failure) {
            crash("The turn listener failed", failure);
        }
    }

    @Override
    public void failed(Throwable failure) {
        crash("A turn failed", failure);
    }

    @Override
    public RuntimeException closedError() {
        return new EnvoyException(ErrorCodes.ACTOR_STOPPED, "This start of " + log + " is stopping or has finished");
    }

    @Override
    public String toString() {
        return log.toString();
    }

    private void runStartHook(ActorType found) {
        try {
            if (!identity.isFirstStart && found.leftBehind().isPresent()) {
                awaitRecords();
                PlainTakeover.run(
                        context, log, takeoverRecord, found.leftBehind().orElseThrow());
            }
            callbacks = requireNonNull(found.factory().create(context), "The factory returned null");
            callbacks.onStart();
            services.loop().post(() -> {
                hookDone = true;
                runIfReady();
            });
        } catch (Throwable failure) {
            crash("The start failed", failure);
        }
    }

    private void loaded(@Nullable KvPage records, @Nullable Throwable failure, List<Long> hibernating) {
        if (state != State.STARTING) {
            return;
        }
        if (records == null) {
            crash("The actor's records could not be read", Futures.cause(requireNonNull(failure)));
            return;
        }
        try {
            takeoverRecord = withTag(records, PlainTakeover.KEY_TAG);
            alarm.load(withTag(records, Alarm.KEY_TAG));
            tunnels.restore(withTag(records, SocketRecord.KEY_TAG), hibernating);
        } catch (UncheckedIOException unreadable) {
            crash("The actor's records could not be read", unreadable);
            return;
        }
        requireNonNull(loading).complete(true);
        loading = null;
        runIfReady();
    }

    /** The abort waits for the records, because without knowing the alarm it would have to ask for another start. */
    private void abortIfCrashed() {
        if (crashed != null && recordsAnswered) {
            abort(crashed);
        }
    }

    private void runIfReady() {
        if (state != State.STARTING || !hookDone || loading != null || mailbox.isClosed()) {
            return;
        }
        state = State.RUNNING;
        timer.cancel();
        emit(new Event.Running());
        if (wantsDestroy) {
            emit(new Event.StopIntent());
        } else if (wantsSleep && !stopping) {
            emit(new Event.SleepIntent());
        }
        tunnels.serve();
        if (stop != null) {
            beginStop(stop);
        } else {
            holds.touch();
            type().idleTimeout().ifPresent(timer::set);
            alarm.update();
        }
    }

    private void beginStop(OrderlyStop orderly) {
        state = State.STOPPING;
        timer.cancel();
        orderly.begin();
    }

    private void timeIsUp() {
        if (state == State.STARTING) {
            String why = type == null
                    ? "no actor of that name is registered"
                    : "the start took over " + services.config().startTimeout().toMillis() + " ms";
            log.warn("The start failed: " + why, mailbox.whereTurnIs());
            abort(why);
            return;
        }
        long timeout = TimeUnit.NANOSECONDS.convert(type().idleTimeout().orElseThrow());
        long idle = tunnels.keepsAwake() ? 0 : holds.idleNanos();
        if (idle >= timeout) {
            requestSleep();
        } else {
            timer.set(timeout - idle);
        }
    }

    /** Returns true if the start command shows that the actor has no keys at all, as it does for a new actor. */
    private static boolean hasEmptyKv(Command.Start start) {
        Command.PreloadedKv preloaded = start.preloadedKv();
        return preloaded != null
                && preloaded.entries().isEmpty()
                && preloaded.requestedPrefixes().stream().anyMatch(prefix -> prefix.length == 0);
    }

    private static List<KvEntry> withTag(KvPage records, byte tag) {
        return records.entries().isEmpty()
                ? List.of()
                : records.entries().stream()
                        .filter(entry -> entry.key().length > 0 && entry.key()[0] == tag)
                        .toList();
    }
}
