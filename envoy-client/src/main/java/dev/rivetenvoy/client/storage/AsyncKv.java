package dev.rivetenvoy.client.storage;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The calls of {@link Kv}, without blocking. They reach the engine in call order; if the connection drops, a later write
 * may be applied although an earlier one failed. Futures complete on a thread that holds no turn, in no set order. Do
 * not change an array until its call has completed.
 */
public interface AsyncKv {
    /** See {@link Kv#getAll}. */
    CompletableFuture<List<Optional<byte[]>>> getAll(List<byte[]> keys);

    /** See {@link Kv#putAll}. */
    CompletableFuture<Void> putAll(List<KvEntry> entries);

    /** See {@link Kv#deleteAll}. */
    CompletableFuture<Void> deleteAll(List<byte[]> keys);

    /** See {@link Kv#deleteRange}. */
    CompletableFuture<Void> deleteRange(KvRange range);

    /** See {@link Kv#page}. */
    CompletableFuture<KvPage> page(KvRange range, int limit);
}
