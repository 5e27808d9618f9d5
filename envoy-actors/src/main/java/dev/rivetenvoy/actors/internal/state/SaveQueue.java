package dev.rivetenvoy.actors.internal.state;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.storage.AsyncKv;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one save at a time, and lets output go, in order, once every save before it is confirmed. Turns that end while a
 * save is in flight share the next. Thread-safe.
 */
public final class SaveQueue {
    /** Past either bound, a turn waits for the saves before it. */
    private static final long MAX_WAITING_BYTES = 8 << 20;

    private static final int MAX_WAITING_OUTPUTS = 16_384;

    private final ActorContext actor;
    private final AsyncKv kv;

    // Guarded by this.
    private @Nullable Save writing;
    private @Nullable Save next;
    private List<Output> ready = new ArrayList<>(0);
    private long readyBytes;
    private boolean releasing;
    private @Nullable Handle hold;
    private long saves;
    private boolean failed;

    private volatile long confirmed;

    SaveQueue(ActorContext actor, AsyncKv kv) {
        this.actor = actor;
        this.kv = kv;
        actor.onFinished(this::dropAll);
    }

    /** Waits until all that was queued before is durable. */
    public void await() {
        synchronized (this) {
            if (writing == null && !failed) {
                return;
            }
        }
        awaitRelease();
    }

    private void awaitRelease() {
        CompletableFuture<Boolean> saved = new CompletableFuture<>();
        queue(
                null,
                List.of(new Output() {
                    @Override
                    public void release() {
                        saved.complete(true);
                    }

                    @Override
                    public void drop() {
                        saved.completeExceptionally(new EnvoyException(
                                "actor.stopped",
                                "The state of " + actor + " could not be saved, and it restarts from storage"));
                    }
                }),
                0);
        actor.await(saved);
    }

    /** Lets {@code changes} add to the next save, and releases the outputs after it. */
    void add(@Nullable Consumer<Save> changes, List<Output> outputs, long outputBytes) {
        if (queue(changes, outputs, outputBytes)) {
            try {
                awaitRelease();
            } catch (EnvoyException stoppedOrInterrupted) {
                // The outputs are queued, and will hear what becomes of them.
            }
        }
    }

    long confirmed() {
        return confirmed;
    }

    /** Returns true if too much is waiting. */
    private boolean queue(@Nullable Consumer<Save> changes, List<Output> outputs, long outputBytes) {
        Save started = null;
        boolean full = false;
        boolean refused;
        boolean mine = false;
        synchronized (this) {
            refused = failed;
            if (!refused) {
                if (changes != null) {
                    next = next != null ? next : new Save(++saves, actor, kv);
                    changes.accept(next);
                }
                Save last = next != null ? next : writing;
                if (last != null) {
                    last.outputs.addAll(outputs);
                    last.outputBytes += outputBytes;
                    full = (next != null && next.bytes > MAX_WAITING_BYTES)
                            || last.outputBytes > MAX_WAITING_BYTES
                            || last.outputs.size() > MAX_WAITING_OUTPUTS;
                    started = writing == null ? advance() : null;
                } else if (releasing) {
                    ready.addAll(outputs);
                    readyBytes += outputBytes;
                    full = readyBytes > MAX_WAITING_BYTES || ready.size() > MAX_WAITING_OUTPUTS;
                } else {
                    releasing = true;
                    mine = true;
                }
            }
        }
        if (refused) {
            outputs.forEach(Output::drop);
        } else if (started != null) {
            write(started);
        } else if (mine) {
            release(outputs);
        }
        return full;
    }

    private @Nullable Save advance() {
        writing = next;
        next = null;
        if (writing != null && hold == null) {
            hold = ActorRuntime.of(actor).admitWork();
        }
        return writing;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The stage handles every result.
    private void write(Save save) {
        CompletableFuture.completedFuture(save).thenCompose(Save::write).whenComplete((done, failure) -> {
            if (failure == null) {
                written(save);
            } else {
                // Callers hear first, because the crash ends their tunnels.
                dropAll();
                actor.crash(failure);
            }
        });
    }

    private void written(Save save) {
        save.collectGarbage();
        Save following;
        boolean mine;
        synchronized (this) {
            if (failed) {
                return;
            }
            confirmed = save.number;
            ready.addAll(save.outputs);
            following = advance();
            mine = !releasing;
            releasing = true;
        }
        if (following != null) {
            write(following);
        }
        if (mine) {
            release(List.of());
        }
    }

    /** Only one thread at a time is here, so outputs keep their order. */
    private void release(List<Output> first) {
        for (List<Output> batch = first; ; ) {
            try {
                batch.forEach(Output::release);
            } catch (RuntimeException | Error failure) {
                actor.crash(failure);
            }
            synchronized (this) {
                if (ready.isEmpty()) {
                    releasing = false;
                    if (writing == null && hold != null) {
                        hold.close();
                        hold = null;
                    }
                    return;
                }
                readyBytes = 0;
                batch = ready;
                ready = new ArrayList<>(0);
            }
        }
    }

    private void dropAll() {
        List<Output> dropped = new ArrayList<>();
        synchronized (this) {
            failed = true;
            Stream.of(writing, next).filter(Objects::nonNull).forEach(save -> dropped.addAll(save.outputs));
            writing = null;
            next = null;
        }
        dropped.forEach(Output::drop);
    }
}
