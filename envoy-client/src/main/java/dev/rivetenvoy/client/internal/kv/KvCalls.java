package dev.rivetenvoy.client.internal.kv;

import dev.rivetenvoy.client.internal.storage.EngineErrors;
import dev.rivetenvoy.client.internal.storage.StorageLane;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.storage.AsyncKv;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvPage;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.protocol.KvRequest;
import dev.rivetenvoy.protocol.KvResponse;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The KV operations of one space, with the engine's limits and quirks handled. Futures complete on the loop. Input over
 * a limit throws before anything is sent.
 */
public final class KvCalls implements AsyncKv {
    private static final int KEYS_PER_REQUEST = 128;

    /** How many keys of a long get or delete are asked for at once. */
    private static final int KEYS_IN_FLIGHT = 4096;

    /** Engine 2 takes seconds over a few thousand rows. */
    private static final int ROWS_PER_REQUEST = 512;

    private final StorageLane lane;
    private final KeySpace space;
    private volatile @Nullable Stride stride;

    public KvCalls(StorageLane lane, KeySpace space) {
        this.lane = lane;
        this.space = space;
    }

    KvCalls in(KeySpace other) {
        return new KvCalls(lane, other);
    }

    CompletableFuture<Optional<byte[]>> get(byte[] key) {
        return lane.kv(new KvRequest.Get(List.of(space.stored(key)))).thenApply(response -> {
            List<byte[]> values = ((KvResponse.Got) response).values();
            return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
        });
    }

    @Override
    public CompletableFuture<List<Optional<byte[]>>> getAll(List<byte[]> keys) {
        List<byte[]> stored = stored(keys);
        // The engines order and repeat results differently, so they are matched by key.
        Map<ByteBuffer, byte[]> found = new ConcurrentHashMap<>();
        return inBatches(stored, batch -> fetch(batch, found))
                .thenApply(done -> stored.stream()
                        .map(key -> Optional.ofNullable(found.get(ByteBuffer.wrap(key))))
                        .toList());
    }

    @Override
    public CompletableFuture<Void> putAll(List<KvEntry> entries) {
        if (entries.size() > Kv.MAX_PUT_ENTRIES) {
            throw KeySpace.tooLarge("A KV put", entries.size(), Kv.MAX_PUT_ENTRIES, "entries");
        }
        List<byte[]> keys = new ArrayList<>(entries.size());
        List<byte[]> values = new ArrayList<>(entries.size());
        long total = 0;
        for (KvEntry entry : entries) {
            if (entry.value().length > Kv.MAX_VALUE_BYTES) {
                throw KeySpace.tooLarge("A KV value", entry.value().length, Kv.MAX_VALUE_BYTES, "bytes");
            }
            byte[] key = space.stored(entry.key());
            keys.add(key);
            values.add(entry.value());
            total += key.length + entry.value().length + 2L;
        }
        if (total > Kv.MAX_PUT_BYTES) {
            throw KeySpace.tooLarge("A KV put", total, Kv.MAX_PUT_BYTES, "bytes");
        }
        return write(new KvRequest.Put(keys, values));
    }

    @Override
    public CompletableFuture<Void> deleteAll(List<byte[]> keys) {
        return inBatches(stored(keys), batch -> write(new KvRequest.Delete(batch)));
    }

    @Override
    public CompletableFuture<Void> deleteRange(KvRange range) {
        return write(new KvRequest.DeleteRange(space.start(range), space.end(range)));
    }

    @Override
    public CompletableFuture<KvPage> page(KvRange range, int limit) {
        if (limit < 0) {
            throw new IllegalArgumentException("A page's limit must not be negative, but is " + limit);
        }
        if (limit == 0) {
            return CompletableFuture.completedFuture(new KvPage(List.of(), Optional.of(range)));
        }
        CompletableFuture<KvPage> page = new CompletableFuture<>();
        read(range, guesses(range), limit, ROWS_PER_REQUEST, new ArrayList<>(), page);
        return page;
    }

    /**
     * The engines disagree on prefixes and on exclusive ranges. Both get an inclusive range right, except that engine 2
     * includes its end. One row more than is wanted tells whether any is left.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Every result goes to the page.
    private void read(
            KvRange range,
            List<byte[]> guesses,
            int limit,
            int maxRows,
            List<KvEntry> entries,
            CompletableFuture<KvPage> page) {
        byte[] end = guesses.isEmpty() ? space.end(range) : space.stored(guesses.get(0));
        int wanted = Math.min(limit - entries.size(), maxRows);
        // In reverse, engine 2 may spend the first row on the end.
        long asked = wanted + (range.isReversed() ? 2L : 1L);
        lane.kv(new KvRequest.Scan(new KvRequest.Range(space.start(range), end, false), range.isReversed(), asked))
                .thenAccept(response -> {
                    KvResponse.Scanned rows = (KvResponse.Scanned) response;
                    int goal = entries.size() + wanted;
                    boolean more = false;
                    for (int i = 0; i < rows.keys().size() && !more; i++) {
                        if (!Arrays.equals(rows.keys().get(i), end)) {
                            more = entries.size() == goal;
                            if (!more) {
                                entries.add(KvEntry.of(
                                        space.userKey(rows.keys().get(i)),
                                        rows.values().get(i)));
                            }
                        }
                    }
                    Optional<KvRange> rest =
                            more ? Optional.of(range.after(entries.get(goal - 1).key())) : Optional.empty();
                    if (more && goal >= Stride.MIN_ROWS) {
                        stride = new Stride(
                                entries.get(Math.max(0, goal - ROWS_PER_REQUEST))
                                        .key(),
                                entries.get(goal - 1).key());
                    }
                    if (!more && !guesses.isEmpty()) {
                        byte[] reached = guesses.get(0);
                        KvRange beyond = range.end()
                                .map(real -> KvRange.between(reached, real))
                                .orElseGet(() -> KvRange.from(reached));
                        read(beyond, guesses.subList(1, guesses.size()), limit, maxRows, entries, page);
                    } else if (more && goal < limit) {
                        read(rest.orElseThrow(), guesses(rest.orElseThrow()), limit, maxRows, entries, page);
                    } else {
                        page.complete(new KvPage(Collections.unmodifiableList(entries), rest));
                    }
                })
                .whenComplete((done, failure) -> {
                    if (failure != null && wanted > 1 && isReplyTooLarge(failure)) {
                        read(range, guesses, limit, wanted / 2, entries, page);
                    } else if (failure != null) {
                        page.completeExceptionally(Futures.cause(failure));
                    }
                });
    }

    private List<byte[]> guesses(KvRange range) {
        Stride last = stride;
        return last == null ? List.of() : last.ends(range);
    }

    private CompletableFuture<Void> fetch(List<byte[]> keys, Map<ByteBuffer, byte[]> found) {
        return lane.kv(new KvRequest.Get(keys))
                .thenAccept(response -> {
                    KvResponse.Got got = (KvResponse.Got) response;
                    for (int i = 0; i < got.keys().size(); i++) {
                        found.put(
                                ByteBuffer.wrap(got.keys().get(i)), got.values().get(i));
                    }
                })
                .exceptionallyCompose(failure -> {
                    int half = keys.size() / 2;
                    return half > 0 && isReplyTooLarge(failure)
                            ? fetch(keys.subList(0, half), found)
                                    .thenCompose(done -> fetch(keys.subList(half, keys.size()), found))
                            : CompletableFuture.failedFuture(failure);
                });
    }

    private CompletableFuture<Void> write(KvRequest request) {
        return lane.kv(request).thenAccept(response -> {});
    }

    private List<byte[]> stored(List<byte[]> keys) {
        List<byte[]> stored = new ArrayList<>(keys.size());
        keys.forEach(key -> stored.add(space.stored(key)));
        return stored;
    }

    private static CompletableFuture<Void> inBatches(
            List<byte[]> keys, Function<List<byte[]>, CompletableFuture<Void>> call) {
        if (keys.size() <= KEYS_PER_REQUEST) {
            return call.apply(keys);
        }
        int half = (keys.size() / KEYS_PER_REQUEST + 1) / 2 * KEYS_PER_REQUEST;
        List<byte[]> rest = keys.subList(half, keys.size());
        CompletableFuture<Void> first = inBatches(keys.subList(0, half), call);
        return keys.size() <= KEYS_IN_FLIGHT
                ? CompletableFuture.allOf(first, inBatches(rest, call))
                : first.thenCompose(done -> inBatches(rest, call));
    }

    private static boolean isReplyTooLarge(Throwable failure) {
        return Futures.cause(failure) instanceof StorageException storage
                && storage.code().equals(EngineErrors.REPLY_TOO_LARGE);
    }
}
