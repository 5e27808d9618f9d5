package dev.rivetenvoy.client.internal.engine;

import dev.rivetenvoy.protocol.Command;
import dev.rivetenvoy.protocol.CommandWrapper;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.TunnelDown;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a host knows of the engine that it has joined: its line, and the limits that it announced. The loop writes, and any
 * thread reads.
 *
 * <p>Neither the handshake nor the init names the engine's version, so the line is recognised from the first message that
 * only one line sends. Until then every answer is one that is safe on both. The newest sign wins, because an engine can be
 * upgraded under a running host.
 */
public final class EngineProfile {
    private volatile @Nullable EngineLine line;
    private volatile int maxBodyBytes = EngineLimits.MAX_FRAME_BYTES;
    private volatile long stopThresholdMs = Long.MAX_VALUE;

    /** Takes the limits from an init. */
    public void announced(ToEnvoy.Init init) {
        maxBodyBytes = (int) Math.min(init.maxResponseBytes(), EngineLimits.MAX_BODY_BYTES);
        stopThresholdMs = init.stopThresholdMs();
    }

    /** Looks for a sign of the engine's line in a message. */
    public void recognise(ToEnvoy message) {
        if (message instanceof ToEnvoy.Tunnel tunnel) {
            if (tunnel.message() instanceof TunnelDown.RequestStart request) {
                recognised(EngineLine.ofTunnel(request.generation()));
            } else if (tunnel.message() instanceof TunnelDown.SocketOpen socket) {
                recognised(EngineLine.ofTunnel(socket.generation()));
            }
        } else if (message instanceof ToEnvoy.Commands batch) {
            batch.commands().forEach(this::recognise);
        }
    }

    /**
     * Returns whether a drain must put the actors to sleep before it tells the engine that the host is stopping. At that
     * message engine 2 moves every actor that is still awake, and without another host it leaves them unreachable for
     * minutes.
     */
    public boolean mustSleepBeforeStopping() {
        return line != EngineLine.ENGINE_3;
    }

    /**
     * Returns a time that tells an actor from an earlier one with the same id. Engine 2 needs none, and its {@code createTs}
     * would not serve, because it changes with each start.
     */
    public Instant incarnation(long createTs) {
        EngineLine known = line;
        return known == null || known.reusesActorIds() ? Instant.ofEpochMilli(createTs) : Instant.EPOCH;
    }

    /** Returns {@link EngineLine#letsAdminsReadKv}, once the line is known. */
    public Optional<Boolean> letsAdminsReadKv() {
        return Optional.ofNullable(line).map(EngineLine::letsAdminsReadKv);
    }

    /** Returns the largest response body that can be sent in one message. */
    public int maxBodyBytes() {
        return maxBodyBytes;
    }

    /** Returns the largest message that can be sent on a WebSocket that an engine of this line opened. */
    public int maxSocketMessageBytes(EngineLine opener) {
        return opener.needsSingleFrameMessages() ? Math.min(maxBodyBytes, EngineLimits.MAX_FRAME_BYTES) : maxBodyBytes;
    }

    /** Returns the configured stop timeout, cut to four fifths of the time after which the engine gives a stop up. */
    public Duration stopTimeout(Duration configured) {
        Duration allowed = Duration.ofMillis(Math.max(1, stopThresholdMs / 5 * 4));
        return configured.compareTo(allowed) < 0 ? configured : allowed;
    }

    private void recognise(CommandWrapper wrapper) {
        if (wrapper.command() instanceof Command.Start start) {
            if (!start.hibernatingTunnelIds().isEmpty()) {
                recognised(EngineLine.ENGINE_2);
            } else if (wrapper.checkpoint().generation() == 0) {
                // Engine 2 counts generations from 1.
                recognised(EngineLine.ENGINE_3);
            }
        }
    }

    private void recognised(EngineLine sign) {
        if (line != sign) {
            line = sign;
        }
    }
}
