package dev.rivetenvoy.actors.internal.state;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.storage.AsyncKv;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The changes of one or more turns, written so that either all of them are in storage or none is. */
final class Save {
    private static final int MAX_ATTEMPTS = 8;
    private static final Set<String> PASSING =
            Set.of("storage.connection_lost", "storage.overloaded", "storage.engine_error");

    final long number;

    /** KV values by key. An empty one marks a deletion, since a put and a delete cannot be atomic together. */
    final Map<StoreKey, byte[]> values = new LinkedHashMap<>();

    /** Ranges that nothing refers to once this has been saved. */
    final List<KvRange> garbage = new ArrayList<>(0);

    final List<Output> outputs = new ArrayList<>();

    /** The time by which the actor must be woken, if that is earlier than before. */
    @Nullable
    Instant alarm;

    long bytes;
    long outputBytes;

    private final ActorContext actor;
    private final AsyncKv kv;

    Save(long number, ActorContext actor, AsyncKv kv) {
        this.number = number;
        this.actor = actor;
        this.kv = kv;
    }

    void put(StoreKey key, byte[] value) {
        byte[] replaced = values.put(key, value);
        bytes += replaced == null ? key.bytes.length + value.length : value.length - replaced.length;
    }

    CompletableFuture<Void> write() {
        Instant time = alarm;
        // An alarm without its schedule is harmless, and the other way round is not.
        return time == null
                ? writeValues()
                : repeated(() -> actor.setAlarmAsync(time), 1).thenCompose(done -> writeValues());
    }

    /** Call it after the write and before the next. If these calls are lost, what they leave is never read. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void collectGarbage() {
        List<byte[]> deleted = new ArrayList<>(0);
        values.forEach((key, value) -> {
            if (value.length == 0) {
                deleted.add(key.bytes);
            }
        });
        // One call for each group, so that all are queued ahead of the next save, which may write these keys again.
        for (int at = 0; at < deleted.size(); at += Kv.MAX_PUT_ENTRIES) {
            kv.deleteAll(deleted.subList(at, Math.min(deleted.size(), at + Kv.MAX_PUT_ENTRIES)));
        }
        garbage.forEach(kv::deleteRange);
    }

    /** Finishes a large save that an earlier generation committed. Blocks. */
    static void redo(ActorContext actor, Kv kv, byte[] count) {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        KvRange pieces = KvRange.between(
                StoreKey.REDO.bytes,
                StoreKey.REDO.withNumber(ByteBuffer.wrap(count).getInt()).bytes);
        kv.scan(pieces).forEach(piece -> log.writeBytes(piece.value()));
        Save save = new Save(0, actor, kv.async());
        BareReader in = new BareReader(log.toByteArray());
        for (int left = in.count(); left > 0; left--) {
            save.put(new StoreKey(in.data()), in.data());
        }
        in.end();
        actor.await(save.apply());
        save.collectGarbage();
    }

    private CompletableFuture<Void> writeValues() {
        List<List<KvEntry>> puts = puts(values);
        if (puts.size() <= 1) {
            return putAll(puts);
        }
        // Too much for one put: first a log of it all, then the one small put that commits the log.
        BareWriter out = new BareWriter().varint(values.size());
        values.forEach((key, value) -> out.data(key.bytes).data(value));
        Map<StoreKey, byte[]> log = new LinkedHashMap<>();
        for (int at = 0; at < out.size(); at += Kv.MAX_VALUE_BYTES) {
            log.put(
                    StoreKey.REDO.withNumber(log.size()),
                    Arrays.copyOfRange(out.array(), at, Math.min(out.size(), at + Kv.MAX_VALUE_BYTES)));
        }
        byte[] count = ByteBuffer.allocate(Integer.BYTES).putInt(log.size()).array();
        return putAll(puts(log))
                .thenCompose(done -> putAll(puts(Map.of(StoreKey.REDO_COUNT, count))))
                .thenCompose(done -> apply());
    }

    private CompletableFuture<Void> apply() {
        garbage.add(KvRange.prefix(StoreKey.REDO.bytes));
        return putAll(puts(values))
                .thenCompose(done -> repeated(() -> kv.deleteAll(List.of(StoreKey.REDO_COUNT.bytes)), 1));
    }

    /** Eight at a time, which keeps the link busy and the host's queue of calls short. */
    private CompletableFuture<Void> putAll(List<List<KvEntry>> puts) {
        if (puts.size() == 1) {
            return repeated(() -> kv.putAll(puts.get(0)), 1);
        }
        int now = Math.min(8, puts.size());
        CompletableFuture<Void> first = CompletableFuture.allOf(
                puts.subList(0, now).stream().map(put -> putAll(List.of(put))).toArray(CompletableFuture<?>[]::new));
        return now == puts.size() ? first : first.thenCompose(done -> putAll(puts.subList(now, puts.size())));
    }

    /** Repeating is harmless, because nothing else writes these keys until the save is over. */
    private CompletableFuture<Void> repeated(Supplier<CompletableFuture<Void>> call, int attempt) {
        return call.get().exceptionallyCompose(failure -> {
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
            if (attempt == MAX_ATTEMPTS
                    || !(cause instanceof StorageException storage && PASSING.contains(storage.code()))) {
                return CompletableFuture.failedFuture(failure);
            }
            CompletableFuture<Boolean> pause = new CompletableFuture<>();
            actor.afterOutsideTurn(Duration.ofMillis(25L << attempt), () -> pause.complete(true));
            return pause.thenCompose(done -> repeated(call, attempt + 1));
        });
    }

    private static List<List<KvEntry>> puts(Map<StoreKey, byte[]> values) {
        List<List<KvEntry>> puts = new ArrayList<>(1);
        List<KvEntry> put = List.of();
        long size = 0;
        for (Map.Entry<StoreKey, byte[]> entry : values.entrySet()) {
            // With room for the space's prefix.
            long more = entry.getKey().bytes.length + entry.getValue().length + 32L;
            if (put.isEmpty() || put.size() == Kv.MAX_PUT_ENTRIES || size + more > Kv.MAX_PUT_BYTES) {
                put = new ArrayList<>();
                puts.add(put);
                size = 0;
            }
            put.add(KvEntry.of(entry.getKey().bytes, entry.getValue()));
            size += more;
        }
        return puts;
    }
}
