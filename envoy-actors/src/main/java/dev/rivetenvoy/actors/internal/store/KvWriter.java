package dev.rivetenvoy.actors.internal.store;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.spi.Backoff;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.storage.AsyncKv;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.StorageException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Turns writes into as many KV calls as the engine's limits need, and repeats a call that fails in passing. */
final class KvWriter {
    static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);

    private static final int MAX_ATTEMPTS = 8;
    private static final Backoff PACING = Backoff.ofMillis(50, 3200);
    private static final Set<String> RETRYABLE_CODES =
            Set.of(ErrorCodes.STORAGE_CONNECTION_LOST, ErrorCodes.STORAGE_OVERLOADED, ErrorCodes.STORAGE_ENGINE_ERROR);

    /** This many keep the link busy and the host's queue of calls short. */
    private static final int PUTS_AT_ONCE = 8;

    private final ActorContext actor;
    private final AsyncKv kv;

    KvWriter(ActorContext actor, AsyncKv kv) {
        this.actor = actor;
        this.kv = kv;
    }

    /** Returns whether the writes, and two small ones more, fit one put, which the engine makes atomic. */
    static boolean fitOnePut(WriteSet... sets) {
        long entries = 2;
        long bytes = 256;
        for (WriteSet writes : sets) {
            entries += writes.values.size();
            bytes += writes.bytes + 2L * writes.values.size();
            if (entries > Kv.MAX_PUT_ENTRIES
                    || bytes > Kv.MAX_PUT_BYTES
                    || !writes.deletedRanges.isEmpty()
                    || writes.values.containsValue(null)) {
                return false;
            }
        }
        return true;
    }

    /** Makes the writes. After a failure some may have been made, and making all of them again is harmless. */
    CompletableFuture<Void> apply(WriteSet writes) {
        CompletableFuture<Void> done = DONE;
        for (KeyRange range : writes.deletedRanges) {
            done = done.thenCompose(before -> repeated(() -> kv.deleteRange(range.toKv())));
        }
        List<KvEntry> entries = new ArrayList<>(writes.values.size());
        List<byte[]> deleted = new ArrayList<>(0);
        writes.values.forEach((key, value) -> {
            if (value == null) {
                deleted.add(key.bytes);
            } else {
                entries.add(KvEntry.of(key.bytes, value));
            }
        });
        if (!deleted.isEmpty()) {
            done = done.thenCompose(before -> repeated(() -> kv.deleteAll(deleted)));
        }
        return done.thenCompose(before -> putAll(entries));
    }

    CompletableFuture<Void> put(StoreKey key, byte[] value) {
        return putAll(List.of(KvEntry.of(key.bytes, value)));
    }

    CompletableFuture<Void> delete(StoreKey key) {
        return repeated(() -> kv.deleteAll(List.of(key.bytes)));
    }

    CompletableFuture<Void> setAlarm(Instant time) {
        return repeated(() -> actor.setAlarmAsync(time));
    }

    CompletableFuture<Void> putAll(List<KvEntry> entries) {
        List<List<KvEntry>> puts = split(entries);
        if (puts.size() == 1) {
            return repeated(() -> kv.putAll(entries));
        }
        CompletableFuture<Void> done = DONE;
        for (int at = 0; at < puts.size(); at += PUTS_AT_ONCE) {
            List<List<KvEntry>> round = puts.subList(at, Math.min(puts.size(), at + PUTS_AT_ONCE));
            done = done.thenCompose(before -> CompletableFuture.allOf(
                    round.stream().map(put -> repeated(() -> kv.putAll(put))).toArray(CompletableFuture<?>[]::new)));
        }
        return done;
    }

    /**
     * Frees the space of deleted keys and abandoned ranges. The next save may begin when the future completes, though the
     * last calls may still be on their way: it is queued behind them. If they are lost, what they leave is never read.
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    CompletableFuture<Void> collectGarbage(WriteSet writes) {
        List<byte[]> deleted = new ArrayList<>(0);
        writes.values.forEach((key, value) -> {
            if (value != null && value.length == 0 && Layout.isOwn(key)) {
                deleted.add(key.bytes);
            }
        });
        writes.abandoned().forEach(range -> kv.deleteRange(range.toKv()));
        if (deleted.size() > Kv.MAX_PUT_ENTRIES) {
            // A long delete is sent in parts, and the next save must not get between them.
            return repeated(() -> kv.deleteAll(deleted));
        }
        if (!deleted.isEmpty()) {
            kv.deleteAll(deleted);
        }
        return DONE;
    }

    private CompletableFuture<Void> repeated(Supplier<CompletableFuture<Void>> call) {
        return repeated(call, 0);
    }

    /** Repeating is harmless, because nothing else writes these keys until the save is over. */
    private CompletableFuture<Void> repeated(Supplier<CompletableFuture<Void>> call, int retries) {
        return call.get().exceptionallyCompose(failure -> {
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
            if (retries + 1 == MAX_ATTEMPTS
                    || !(cause instanceof StorageException storage && RETRYABLE_CODES.contains(storage.code()))) {
                return CompletableFuture.failedFuture(failure);
            }
            CompletableFuture<Boolean> pause = new CompletableFuture<>();
            actor.afterOutsideTurn(PACING.ceiling(retries), () -> pause.complete(true));
            return pause.thenCompose(done -> repeated(call, retries + 1));
        });
    }

    private static List<List<KvEntry>> split(List<KvEntry> entries) {
        List<List<KvEntry>> puts = new ArrayList<>(1);
        int start = 0;
        long size = 0;
        for (int i = 0; i < entries.size(); i++) {
            long more = entries.get(i).key().length + entries.get(i).value().length + 2L;
            if (i - start == Kv.MAX_PUT_ENTRIES || size + more > Kv.MAX_PUT_BYTES) {
                puts.add(entries.subList(start, i));
                start = i;
                size = 0;
            }
            size += more;
        }
        if (start < entries.size()) {
            puts.add(entries.subList(start, entries.size()));
        }
        return puts;
    }
}
