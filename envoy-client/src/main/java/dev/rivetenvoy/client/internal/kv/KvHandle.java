package dev.rivetenvoy.client.internal.kv;

import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.internal.turn.Dispatcher;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.spi.KeySpace;
import dev.rivetenvoy.client.storage.AsyncKv;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvPage;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What actor code holds of one KV space: {@link KvCalls}, waited for or moved off the loop. */
public final class KvHandle implements Kv {
    private final KvCalls calls;
    private final StorageAccess access;
    private final Dispatcher dispatcher;

    public KvHandle(KvCalls calls, StorageAccess access, Dispatcher dispatcher) {
        this.calls = calls;
        this.access = access;
        this.dispatcher = dispatcher;
    }

    @Override
    public Optional<byte[]> get(byte[] key) {
        return access.await(calls.get(key));
    }

    @Override
    public List<Optional<byte[]>> getAll(List<byte[]> keys) {
        return access.await(calls.getAll(keys));
    }

    @Override
    public void putAll(List<KvEntry> entries) {
        access.await(calls.putAll(entries));
    }

    @Override
    public void deleteAll(List<byte[]> keys) {
        access.await(delete(keys));
    }

    @Override
    public void deleteRange(KvRange range) {
        access.await(calls.deleteRange(range));
    }

    @Override
    public KvPage page(KvRange range, int limit) {
        return access.await(calls.page(range, limit));
    }

    @Override
    public Kv space(String name) {
        return new KvHandle(calls.in(KeySpace.named(name)), access, dispatcher);
    }

    @Override
    public AsyncKv async() {
        return new Async();
    }

    /** One batch of a split delete may fail after another has landed, so no such failure may claim to have had no effect. */
    private CompletableFuture<Void> delete(List<byte[]> keys) {
        CompletableFuture<Void> deleted = calls.deleteAll(keys);
        if (keys.size() <= MAX_PUT_ENTRIES) {
            return deleted;
        }
        return deleted.exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                Futures.cause(failure) instanceof StorageException part
                        ? new StorageException(
                                Outcome.UNKNOWN,
                                part.code(),
                                "Some of the keys may have been deleted: " + part.getMessage(),
                                part)
                        : failure));
    }

    private final class Async implements AsyncKv {
        @Override
        public CompletableFuture<List<Optional<byte[]>>> getAll(List<byte[]> keys) {
            return offLoop(() -> calls.getAll(keys));
        }

        @Override
        public CompletableFuture<Void> putAll(List<KvEntry> entries) {
            return offLoop(() -> calls.putAll(entries));
        }

        @Override
        public CompletableFuture<Void> deleteAll(List<byte[]> keys) {
            return offLoop(() -> delete(keys));
        }

        @Override
        public CompletableFuture<Void> deleteRange(KvRange range) {
            return offLoop(() -> calls.deleteRange(range));
        }

        @Override
        public CompletableFuture<KvPage> page(KvRange range, int limit) {
            return offLoop(() -> calls.page(range, limit));
        }

        private <T extends @Nullable Object> CompletableFuture<T> offLoop(Supplier<CompletableFuture<T>> call) {
            try {
                return dispatcher.offLoop(call.get());
            } catch (StorageException overLimit) {
                return CompletableFuture.failedFuture(overLimit);
            }
        }
    }
}
