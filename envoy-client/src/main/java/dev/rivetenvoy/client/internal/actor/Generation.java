package dev.rivetenvoy.client.internal.actor;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.internal.kv.KeySpace;
import dev.rivetenvoy.client.internal.kv.KvCalls;
import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.observe.ActorLog;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.internal.shared.Services;
import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.internal.storage.StorageLane;
import dev.rivetenvoy.client.internal.tunnel.ActorTunnels;
import dev.rivetenvoy.client.internal.tunnel.SocketRecord;
import dev.rivetenvoy.client.internal.tunnel.TunnelTarget;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.internal.turn.Mailbox;
import dev.rivetenvoy.client.spi.CurrentActor;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.status.HostedActor;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvPage;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.Event;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of an actor, from its start command to its Stopped event. Belongs to the loop, unless a member says otherwise. */
final class Generation implements TunnelTarget, StorageLane.Owner, Mailbox.Owner {
    /** How long a start waits for its type, which the application may be about to register. */
    private static final Duration REGISTRATION_WAIT = Duration.ofSeconds(2);

    private static final ActorCallbacks NOT_STARTED = new ActorCallbacks() {};

    private enum State {
        STARTING,
        RUNNING,
        STOPPING,
        FINISHED
    }

    final Actors host;
    final Services services;
    final Journal.Entry entry;
    final StorageLane lane;
    final ActorTunnels tunnels;
    final Alarm alarm;
    final Holds holds;
    final GenerationContext context;
    final GenerationStorage storage;

    private final ActorLog log;
    private final Mailbox mailbox;

    /** Ends the wait for a type, then the start, and then finds idleness. */
    private final Deadline timer;

    private volatile ActorCallbacks callbacks = NOT_STARTED;
    private volatile @Nullable ActorType type;
    private volatile boolean stopping;

    /** Set until the library's own records have been read. */
    private volatile @Nullable CompletableFuture<Boolean> loading = new CompletableFuture<>();

    private State state = State.STARTING;
    private @Nullable OrderlyStop stop;
    private @Nullable String crashed;
    private boolean recordsAnswered;
    private boolean hookDone;
    private boolean wantsSleep;
    private boolean wantsDestroy;
    private boolean toldToDestroy;

    Generation(Actors host, Journal.Entry entry, Command.Start start) {
        this.host = host;
        this.services = host.services;
        this.entry = entry;
        Command.PreloadedKv preloaded = start.preloadedKv();
        boolean isNew = preloaded != null
                && preloaded.entries().isEmpty()
                && preloaded.requestedPrefixes().stream().anyMatch(prefix -> prefix.length == 0);
        log = new ActorLog(start.name(), entry.actorId, entry.generation);
        mailbox = new Mailbox(services.dispatcher(), this);
        lane = new StorageLane(host.storage, this, isNew);
        tunnels = new ActorTunnels(host.tunnels, this);
        timer = new Deadline(services.loop(), this::timeIsUp);
        alarm = new Alarm(this);
        holds = new Holds(this);
        storage = new GenerationStorage(this);
        context = new GenerationContext(this, start.key(), start.input());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The stage handles every result.
    void begin(List<Long> hibernating) {
        // Beside the start hook, so that a wake pays for one round trip and not two.
        CompletableFuture<KvPage> read = records().page(KvRange.all(), Integer.MAX_VALUE);
        // A new actor's are known at once. Otherwise the answer comes in the middle of the lane's own work.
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
        ActorType found = host.type(log.name());
        if (type == null && found != null && state == State.STARTING) {
            type = found;
            timer.set(services.config().startTimeout());
            mailbox.enqueue(() -> runStartHook(found));
        }
    }

    void requestSleep() {
        if (!wantsSleep && !wantsDestroy && !stopping) {
            wantsSleep = true;
            if (state == State.RUNNING) {
                emit(new Event.SleepIntent());
            }
        }
    }

    void requestDestroy() {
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
            stop = new OrderlyStop(this, host.stopTimeout());
        }
        if (state == State.RUNNING) {
            beginStop(stop);
        }
    }

    /** From any thread. Storage and further turns are refused before this returns. */
    void crash(String what, Throwable cause) {
        if (!mailbox.isClosed()) {
            log.warn(what, cause);
            lane.fence();
            mailbox.close();
            // The engine's message names only the class: the text may hold a user's data.
            services.loop().post(() -> {
                crashed = what + ": " + cause.getClass().getName();
                abortIfCrashed();
            });
        }
    }

    void abort(String why) {
        if (state != State.FINISHED) {
            services.counters().count(Counters.Kind.FENCED_ABORTED_ACTOR);
            finish(why);
        }
    }

    /** Sends Stopped. Ok would destroy an actor on engine 2 unless it answers a stop, so every failure is an Error. */
    void finish(@Nullable String failure) {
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
        context.finish();
        CompletableFuture<Boolean> unfinished = loading;
        if (unfinished != null) {
            unfinished.completeExceptionally(closedError());
        }
        emit(failure == null || toldToDestroy ? new Event.Stopped(true, null) : new Event.Stopped(false, failure));
        host.finished(this);
        storage.finish(toldToDestroy || wantsDestroy);
    }

    void emit(Event event) {
        host.journal.emit(entry, event);
    }

    boolean isRunning() {
        return state == State.RUNNING;
    }

    boolean isBeingDestroyed() {
        return toldToDestroy;
    }

    /** From any thread. */
    boolean isStopping() {
        return stopping || mailbox.isClosed();
    }

    /** From any thread. */
    ActorType type() {
        return requireNonNull(type);
    }

    /** From any thread but the loop: waits until the alarm and the hibernating sockets are known. */
    void awaitRecords() {
        CompletableFuture<Boolean> pending = loading;
        if (pending != null) {
            storage.await(pending);
        }
    }

    /** From any thread. */
    HostedActor describe() {
        return new HostedActor(
                id(),
                log.name(),
                entry.generation,
                tunnels.requests(),
                tunnels.webSockets().size());
    }

    /** From any thread: something that a stop may be waiting for has ended. */
    void workEnded() {
        if (stopping) {
            services.loop().post(() -> {
                if (stop != null && state == State.STOPPING) {
                    stop.advance();
                }
            });
        }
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
    public void tunnelActivity() {
        holds.touch();
        workEnded();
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
        log.leave();
    }

    @Override
    public void turnEnding() {
        try {
            storage.abandonTransaction();
            context.turnListener().onTurnEnd();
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

    /** Waits for the records: not knowing whether there is an alarm, the abort would have to ask for another start. */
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
            log.warn("The start failed: " + why, null);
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

    private static List<KvEntry> withTag(KvPage records, byte tag) {
        return records.entries().isEmpty()
                ? List.of()
                : records.entries().stream()
                        .filter(entry -> entry.key().length > 0 && entry.key()[0] == tag)
                        .toList();
    }
}
