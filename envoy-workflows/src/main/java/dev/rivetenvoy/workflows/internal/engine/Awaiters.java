package dev.rivetenvoy.workflows.internal.engine;

import dev.rivetenvoy.actors.spi.WorkflowHost;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.workflows.internal.store.Times;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The callers that wait for runs to end. One that is woken looks at its run again, so a needless wake is harmless. Used in a turn. */
final class Awaiters {
    private final WorkflowHost host;
    private final Map<String, List<CompletableFuture<Boolean>>> byRun = new LinkedHashMap<>(0);

    Awaiters(WorkflowHost host) {
        this.host = host;
    }

    /** Gives up the turn until it is woken or the time is up. */
    @SuppressWarnings("CollectionUndefinedEquality") // Futures are compared by identity.
    void await(String runKey, long waitMs) {
        ActorContext actor = host.runtime().context();
        CompletableFuture<Boolean> woken = new CompletableFuture<>();
        byRun.computeIfAbsent(runKey, key -> new ArrayList<>(1)).add(woken);
        try (Handle timer = waitMs == Times.NEVER
                ? () -> {}
                : actor.afterOutsideTurn(Duration.ofMillis(waitMs), () -> woken.complete(false))) {
            host.context().outsideTurn(() -> actor.await(woken));
        } finally {
            if (actor.holdsTurn()) {
                byRun.computeIfPresent(runKey, (key, all) -> all.remove(woken) && all.isEmpty() ? null : all);
            }
        }
    }

    void wake(String runKey) {
        byRun.getOrDefault(runKey, List.of()).forEach(woken -> woken.complete(true));
    }

    void wakeAll() {
        byRun.keySet().forEach(this::wake);
    }
}
