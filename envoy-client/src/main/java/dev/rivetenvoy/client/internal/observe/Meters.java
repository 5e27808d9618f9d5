package dev.rivetenvoy.client.internal.observe;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.client.status.ConnectionState;
import dev.rivetenvoy.client.status.Diagnostics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A host's Micrometer meters. All but the storage timer read counts that exist anyway, so the hot path pays nothing. */
public final class Meters {
    private final @Nullable MeterRegistry registry;
    private final Tags tags;
    private final Queue<Meter> meters = new ConcurrentLinkedQueue<>();

    /** Micrometer holds what a meter reads only weakly. */
    private final List<DoubleSupplier> sources = new ArrayList<>();

    public Meters(EnvoyConfig config) {
        registry = config.meterRegistry().orElse(null);
        tags = Tags.of("pool", config.pool());
    }

    public @Nullable StorageObserver storageObserver() {
        MeterRegistry target = registry;
        if (target == null) {
            return null;
        }
        Map<List<String>, Timer> timers = new HashMap<>();
        return (operation, outcome, nanos) -> timers.computeIfAbsent(
                        List.of(operation, outcome == null ? "ok" : lower(outcome)),
                        key -> keep(Timer.builder("rivet.storage.calls")
                                .tags(tags)
                                .tags("operation", key.get(0), "outcome", key.get(1))
                                .register(target)))
                .record(nanos, TimeUnit.NANOSECONDS);
    }

    public void bind(Loop loop, Counters counters, Supplier<Diagnostics> now) {
        if (registry == null) {
            return;
        }
        gauge("rivet.connected", () -> now.get().connection().phase() == ConnectionState.Phase.OPEN ? 1 : 0);
        gauge("rivet.actors", () -> now.get().actors());
        gauge("rivet.threads", () -> now.get().threads());
        gauge("rivet.tunnels", () -> now.get().requests(), "kind", "http");
        gauge("rivet.tunnels", () -> now.get().sockets(), "kind", "websocket");
        gauge("rivet.queue.depth", () -> now.get().storageCalls(), "queue", "storage");
        gauge("rivet.queue.depth", () -> now.get().retainedEvents(), "queue", "events");
        gauge("rivet.queue.depth", () -> now.get().queuedMailboxes(), "queue", "mailboxes");
        gauge("rivet.buffered.bytes", () -> now.get().inboundBytes(), "direction", "in");
        gauge("rivet.buffered.bytes", () -> now.get().outboundBytes(), "direction", "out");
        counter("rivet.reconnects", () -> Math.max(0, now.get().connection().sessions() - 1));
        keep(FunctionTimer.builder("rivet.loop", loop, Loop::ticks, Loop::busyNanos, TimeUnit.NANOSECONDS)
                .tags(tags)
                .register(registry));
        for (Counters.Kind kind : Counters.Kind.values()) {
            String[] words = lower(kind).split("_", 2);
            counter("rivet." + words[0], () -> counters.get(kind), "reason", words[1]);
        }
    }

    public void close() {
        if (registry != null) {
            meters.forEach(registry::remove);
        }
    }

    private void gauge(String name, DoubleSupplier value, String... more) {
        sources.add(value);
        keep(Gauge.builder(name, value, DoubleSupplier::getAsDouble)
                .tags(tags)
                .tags(more)
                .register(requireNonNull(registry)));
    }

    private void counter(String name, DoubleSupplier value, String... more) {
        sources.add(value);
        keep(FunctionCounter.builder(name, value, DoubleSupplier::getAsDouble)
                .tags(tags)
                .tags(more)
                .register(requireNonNull(registry)));
    }

    private <M extends Meter> M keep(M meter) {
        meters.add(meter);
        return meter;
    }

    private static String lower(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
