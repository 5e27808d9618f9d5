package dev.rivetenvoy.client.internal.link;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.internal.loop.Deadline;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.status.ConnectionState;
import dev.rivetenvoy.client.status.ConnectionState.Phase;
import dev.rivetenvoy.client.status.Status;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The {@link EngineLink}: one attempt or session at a time, over a {@link LinkTransport}. */
public final class ReconnectingLink implements EngineLink {
    private static final Duration ATTEMPT = Duration.ofSeconds(10);

    /** Up to three calls of ten seconds each. */
    private static final Duration POOL_CALLS = Duration.ofSeconds(30);

    private static final Duration CLOSING = Duration.ofSeconds(1);
    private static final Duration WATCH = Duration.ofMillis(500);
    private static final long STABLE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long SILENT_NANOS = TimeUnit.SECONDS.toNanos(12);
    private static final long STUCK_NANOS = TimeUnit.SECONDS.toNanos(15);

    /** The engine pings every three seconds. */
    private static final long SUSPECT_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long MAX_RETRY_AFTER_MS = 60_000;
    private static final int MAX_BACKLOG_BYTES = 512 * 1024;

    private final EnvoyConfig config;
    private final Loop loop;
    private final LinkTransport transport;
    private final Listener listener;
    private final ReconnectPacing pacing;
    private final OutageLog log;
    private final Lease lease;

    /** The deadline of the current phase. */
    private final Deadline timer;

    private Phase phase = Phase.WAITING;
    private Status status = Status.CONNECTING;
    private @Nullable Attempt current;
    private @Nullable Handle poolCalls;
    private @Nullable Runnable onClosed;
    private @Nullable Disconnect lastFailure;
    private int attempts;
    private long sessions;
    private long nextRetryMs;
    private boolean waitMayBeSkipped;
    private boolean poolJustCreated;

    public ReconnectingLink(
            EnvoyConfig config, Loop loop, LinkTransport transport, RandomGenerator random, Listener listener) {
        this.config = config;
        this.loop = loop;
        this.transport = transport;
        this.listener = listener;
        this.pacing = new ReconnectPacing(random);
        this.log = new OutageLog(config);
        this.lease = new Lease(loop, this::checkLease);
        this.timer = new Deadline(loop, this::timeIsUp);
    }

    @Override
    public void start() {
        if (phase == Phase.WAITING) {
            attempts++;
            phase = Phase.TOKEN;
            timer.set(ATTEMPT);
            current = new Attempt();
        }
    }

    @Override
    public void send(ToRivet message) {
        if (phase == Phase.OPEN && current != null) {
            current.wire.send(message);
        }
    }

    @Override
    public void flush() {
        if (phase == Phase.OPEN && current != null) {
            current.wire.flush();
        }
    }

    @Override
    public boolean writable() {
        if (phase != Phase.OPEN || current == null) {
            return false;
        }
        boolean room = current.wire.backlog() < MAX_BACKLOG_BYTES;
        current.roomAwaited |= !room;
        return room;
    }

    @Override
    public void checkLease() {
        if (lease.hasRunOut()) {
            lease.lapse();
            if (phase == Phase.OPEN) {
                end(Disconnect.failure(
                        ErrorCodes.CONNECTION_LEASE_ENDED, "no ping came for " + lease.age() / 1_000_000 + " ms"));
            }
            listener.leaseEnded();
        }
    }

    @Override
    public boolean holdsLease() {
        return lease.isValid();
    }

    @Override
    public void reconnectNow() {
        if (waitMayBeSkipped) {
            start();
        }
    }

    @Override
    public ConnectionState state() {
        Optional<Instant> nextRetry = phase == Phase.WAITING && attempts + sessions > 0
                ? Optional.of(Instant.ofEpochMilli(nextRetryMs))
                : Optional.empty();
        return new ConnectionState(
                phase, attempts, sessions, Optional.ofNullable(lastFailure).map(Disconnect::toString), nextRetry);
    }

    @Override
    public void close(Runnable done) {
        boolean open = phase == Phase.OPEN;
        phase = Phase.CLOSED;
        onClosed = done;
        lease.release();
        if (open && current != null) {
            timer.set(CLOSING);
            current.wire.close();
        } else {
            closed();
        }
    }

    private void closed() {
        abandon();
        Runnable done = onClosed;
        onClosed = null;
        if (done != null) {
            loop.post(done);
        }
    }

    private void timeIsUp() {
        switch (phase) {
            case WAITING -> start();
            case OPEN -> requireNonNull(current).watch();
            case CLOSED -> closed();
            default -> end(Disconnect.failure(ErrorCodes.CONNECTION_TIMEOUT, "no answer in time, in phase " + phase));
        }
    }

    private void abandon() {
        timer.cancel();
        Attempt attempt = current;
        current = null;
        if (attempt != null) {
            attempt.wire.abandon();
        }
        if (poolCalls != null) {
            poolCalls.close();
            poolCalls = null;
        }
    }

    private void end(Disconnect disconnect) {
        boolean wasOpen = phase == Phase.OPEN;
        boolean mayCreatePool = config.createPool() && !poolJustCreated;
        poolJustCreated = false;
        abandon();
        phase = Phase.WAITING;
        if (wasOpen) {
            listener.sessionEnded();
        }
        if (phase == Phase.CLOSED) {
            return;
        }
        if (disconnect.nextStep() == Disconnect.NextStep.CREATE_POOL && mayCreatePool) {
            createPool(disconnect.code().equals(ErrorCodes.WS_NO_RUNNER_CONFIG));
        } else {
            retryOrFail(disconnect, wasOpen);
        }
    }

    private void createPool(boolean engine2) {
        phase = Phase.POOL;
        timer.set(POOL_CALLS);
        poolCalls = transport.createPool(
                engine2,
                failure -> failure.ifPresentOrElse(this::end, () -> {
                    poolCalls = null;
                    poolJustCreated = true;
                    phase = Phase.WAITING;
                    start();
                }));
    }

    private void retryOrFail(Disconnect disconnect, boolean wasOpen) {
        lastFailure = disconnect;
        long waitMs = switch (disconnect.nextStep()) {
            case RETRY ->
                wasOpen
                        ? pacing.afterSessionMs(listener.hasLiveActors())
                        : pacing.afterFailureMs(listener.hasLiveActors());
            case AWAIT_SETUP, CREATE_POOL -> pacing.afterRefusalMs(sessions > 0, loop.nanos());
            case GIVE_UP -> -1;
        };
        if (waitMs < 0) {
            phase = Phase.CLOSED;
            lease.release();
            listener.failed(new EnvoyException(
                    disconnect.code(),
                    "Cannot join the engine at " + config.endpoint() + " (namespace " + config.namespace() + ", pool "
                            + config.pool() + "): " + disconnect));
            return;
        }
        boolean refused = disconnect.nextStep() != Disconnect.NextStep.RETRY;
        waitMs = Math.max(waitMs, Math.min(MAX_RETRY_AFTER_MS, disconnect.retryAfterMs()));
        waitMayBeSkipped = !refused && disconnect.retryAfterMs() == 0;
        nextRetryMs = loop.millis() + waitMs;
        timer.set(Duration.ofMillis(waitMs));
        log.failed(disconnect, attempts, waitMs, refused && sessions > 0, loop.nanos());
        report(Status.RETRYING);
    }

    private void report(Status next) {
        if (status != next) {
            status = next;
            listener.statusChanged(next);
        }
    }

    /** One socket. Once it is no longer the current one, nothing that it delivers has any effect. */
    private final class Attempt implements LinkTransport.Events {
        final LinkTransport.Wire wire;
        boolean roomAwaited;
        private boolean vouched;
        private long acceptedNanos;
        private long lastInputNanos;
        private long lastProgressNanos;

        Attempt() {
            wire = transport.dial(this);
        }

        @Override
        public void reached(Phase next) {
            if (isLive()) {
                phase = next;
            }
        }

        @Override
        public void opened() {
            if (isLive()) {
                phase = Phase.INIT;
                listener.greeting().forEach(wire::send);
                wire.flush();
            }
        }

        @Override
        public void inputArrived() {
            lastInputNanos = loop.nanos();
            if (isLive()) {
                loop.inputArrived();
            }
        }

        @Override
        public void received(ToEnvoy message) {
            // First, so that a process thawed after a freeze cannot renew its lease with buffered pings.
            checkLease();
            if (!isLive()) {
                return;
            }
            if (message instanceof ToEnvoy.Ping ping) {
                pinged(ping);
            } else if (message instanceof ToEnvoy.Init init) {
                initialised(init);
            } else if (phase == Phase.OPEN) {
                listener.received(message);
            } else {
                end(Disconnect.failure(ErrorCodes.CONNECTION_PROTOCOL_ERROR, "the engine's init did not come first"));
            }
        }

        @Override
        public void wrote() {
            lastProgressNanos = loop.nanos();
            if (roomAwaited && isLive() && wire.backlog() < MAX_BACKLOG_BYTES) {
                roomAwaited = false;
                loop.requestTick();
            }
        }

        @Override
        public void vouched(boolean now) {
            checkLease();
            if (!isLive() || phase != Phase.OPEN) {
                return;
            }
            vouched = now;
            if (vouched) {
                lease.release();
                timer.cancel();
            } else {
                lastInputNanos = loop.nanos();
                lease.renew();
                watch();
            }
        }

        @Override
        public void ended(Disconnect disconnect) {
            if (isLive()) {
                end(disconnect);
            } else if (equals(current)) {
                closed();
            }
        }

        void watch() {
            checkLease();
            if (!isLive()) {
                return;
            }
            long now = loop.nanos();
            lastProgressNanos = wire.backlog() == 0 ? now : lastProgressNanos;
            if (now - lastInputNanos >= SILENT_NANOS) {
                end(Disconnect.failure(ErrorCodes.CONNECTION_READ_TIMEOUT, "the engine sent nothing for 12 s"));
            } else if (now - lastProgressNanos >= STUCK_NANOS) {
                end(Disconnect.failure(ErrorCodes.CONNECTION_WRITE_TIMEOUT, "the engine read nothing for 15 s"));
            } else {
                if (now - acceptedNanos >= STABLE_NANOS) {
                    pacing.sessionLasted();
                }
                timer.set(WATCH);
                report(lease.age() >= SUSPECT_NANOS ? Status.SUSPECT : Status.CONNECTED);
            }
        }

        private void pinged(ToEnvoy.Ping ping) {
            wire.send(new ToRivet.Pong(ping.ts()));
            wire.flush();
            if (phase == Phase.OPEN) {
                if (!vouched) {
                    lease.renew();
                }
                report(Status.CONNECTED);
                listener.pinged();
            }
        }

        /** The first init begins the session. Engine 3 sends another for each new list of actor names. */
        private void initialised(ToEnvoy.Init init) {
            lease.setLength(init.lostThresholdMs());
            listener.limitsAnnounced(init);
            if (phase != Phase.OPEN) {
                accepted();
            }
        }

        private void accepted() {
            phase = Phase.OPEN;
            attempts = 0;
            sessions++;
            poolJustCreated = false;
            acceptedNanos = loop.nanos();
            lastProgressNanos = acceptedNanos;
            lease.renew();
            timer.set(WATCH);
            log.connected();
            report(Status.CONNECTED);
            listener.sessionBegan();
        }

        private boolean isLive() {
            return equals(current) && phase != Phase.CLOSED;
        }
    }
}
