package dev.rivetenvoy.client.internal.sql;

import static java.util.Objects.requireNonNullElse;

import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads and commits pages, fenced by the head. One operation runs at a time, because a read that overtook a commit's
 * answer would name an old head, and that ends the generation.
 */
final class EnginePages implements PageStore {
    /** How engine 2 says that a database is empty. */
    private static final Set<String> EMPTY = Set.of(ErrorCodes.DEPOT_DATABASE_NOT_FOUND, ErrorCodes.DEPOT_META_MISSING);

    private final StorageAccess access;
    private volatile Version version = new Version(0, 0);

    /** Completes when the operation that was asked for last has ended. Guarded by this. */
    private CompletableFuture<?> idle = CompletableFuture.completedFuture(null);

    EnginePages(StorageAccess access) {
        this.access = access;
    }

    @Override
    public CompletableFuture<Fetched> open() {
        return inOrder(() -> readCurrent().thenApply(first -> {
            version = first.version();
            return first;
        }));
    }

    @Override
    public CompletableFuture<Fetched> read(List<Long> numbers) {
        return inOrder(() -> read(numbers, version));
    }

    @Override
    public CompletableFuture<Version> commit(List<Long> numbers, LongFunction<byte[]> page, long size) {
        return inOrder(() -> new PageCommit(access, this, version.head(), numbers, page, size)
                .send()
                .thenApply(head -> {
                    version = new Version(head, size);
                    return version;
                }));
    }

    /** Reads the first page with no fence, at once. */
    CompletableFuture<Fetched> readCurrent() {
        return fetch(List.of(1L), null).thenApply(response -> {
            if (response instanceof SqliteResponse.Failure failure && EMPTY.contains(SqlFailures.code(failure))) {
                return new Fetched(new Version(0, 0), Map.of());
            }
            SqliteResponse.Pages answer = pages(response);
            Map<Long, byte[]> pages = byNumber(answer);
            byte[] first = pages.get(1L);
            return new Fetched(
                    new Version(requireNonNullElse(answer.head(), 0L), first == null ? 0 : PageStore.sizeOf(first)),
                    pages);
        });
    }

    /** Reads pages of the given version, at once. */
    CompletableFuture<Fetched> read(List<Long> numbers, Version of) {
        return fetch(numbers, of.head()).thenApply(response -> new Fetched(of, byNumber(pages(response))));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The stage only lets the next operation start.
    private <T> CompletableFuture<T> inOrder(Supplier<CompletableFuture<T>> operation) {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        CompletableFuture<?> previous;
        synchronized (this) {
            previous = idle;
            idle = ended;
        }
        CompletableFuture<T> result = previous.thenCompose(unused -> operation.get());
        result.handle((value, failure) -> ended.complete(true));
        return result;
    }

    private CompletableFuture<SqliteResponse> fetch(List<Long> numbers, @Nullable Long expectedHead) {
        return access.sqlite(
                        new SqliteRequest.GetPages(access.actorId(), numbers, access.generation(), expectedHead),
                        StorageAccess.ANY_SESSION)
                .thenApply(StorageAccess.SqliteReply::response);
    }

    private SqliteResponse.Pages pages(SqliteResponse response) {
        if (response instanceof SqliteResponse.Failure failure) {
            throw SqlFailures.of(access, failure, false);
        }
        return (SqliteResponse.Pages) response;
    }

    /** Engine 3 appends pages that were not asked for. */
    private static Map<Long, byte[]> byNumber(SqliteResponse.Pages pages) {
        Map<Long, byte[]> found = new HashMap<>();
        for (SqliteResponse.FetchedPage page : pages.pages()) {
            if (page.bytes() != null && page.bytes().length == PAGE_BYTES) {
                found.put(page.number(), page.bytes());
            }
        }
        return found;
    }
}
