package dev.rivetenvoy.client.internal.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The page protocol: fenced reads, commits, staged commits, and what to do when a commit's answer is lost. */
final class EnginePages implements PageStore {
    private static final int PAGES_PER_COMMIT = 320;
    private static final int MAX_STAGED_PAGES = 32_768;
    private static final int PAGES_PER_READ = 512;
    private static final int REQUESTS_IN_FLIGHT = 4;
    private static final int MAX_ATTEMPTS = 5;
    private static final int SIZE_OFFSET = 28;

    /** How engine 2 says that a database is empty. */
    private static final Set<String> EMPTY = Set.of("depot.database_not_found", "depot.meta_missing");

    private static final Set<String> LINK_FAILURES =
            Set.of("storage.connection_lost", "storage.session_lost", "storage.overloaded");

    private final StorageAccess access;
    private long head;
    private byte @Nullable [] firstPage;

    EnginePages(StorageAccess access) {
        this.access = access;
    }

    @Override
    public Version open() {
        SqliteResponse response = access.await(fetch(List.of(1L), null)).response();
        if (response instanceof SqliteResponse.Failure failure && EMPTY.contains(SqlFailures.code(failure))) {
            head = 0;
            firstPage = null;
        } else {
            SqliteResponse.Pages pages = pages(response);
            head = requireNonNullElse(pages.head(), 0L);
            firstPage = byNumber(pages).get(1L);
        }
        return new Version(
                head,
                firstPage == null
                        ? 0
                        : Integer.toUnsignedLong(ByteBuffer.wrap(firstPage).getInt(SIZE_OFFSET)));
    }

    @Override
    public void read(long count, Consumer<byte[]> consumer) {
        if (count > 0) {
            consumer.accept(requireNonNull(firstPage));
            read(LongStream.rangeClosed(2, count).boxed().toList(), (number, bytes) -> {
                if (bytes == null || bytes.length != PAGE_BYTES) {
                    throw new StorageException(
                            Outcome.REFUSED,
                            "storage.wrong_reply",
                            "The engine did not give page " + number + " of " + access);
                }
                consumer.accept(bytes);
            });
        }
    }

    @Override
    public Version commit(List<Long> numbers, LongFunction<byte[]> page, long size) {
        if (numbers.size() > MAX_STAGED_PAGES) {
            throw new StorageException(
                    Outcome.NEVER_SENT,
                    "storage.too_large",
                    "The transaction is too large: it changes " + numbers.size() + " pages of 4 KiB, and the limit is "
                            + MAX_STAGED_PAGES + "; it was rolled back");
        }
        firstPage = null;
        boolean mayHaveLanded = false;
        for (int attempt = 1; ; attempt++) {
            boolean sent = false;
            StorageException failure;
            boolean passing;
            try {
                CompletableFuture<StorageAccess.SqliteReply> answer = numbers.size() <= PAGES_PER_COMMIT
                        ? access.sqlite(
                                new SqliteRequest.Commit(
                                        access.actorId(),
                                        dirty(numbers, page),
                                        size,
                                        access.nowMillis(),
                                        access.generation(),
                                        head),
                                StorageAccess.ANY_SESSION)
                        : stage(numbers, page, size);
                sent = true;
                SqliteResponse response = access.await(answer).response();
                if (!(response instanceof SqliteResponse.Failure refusal)) {
                    Long next = response instanceof SqliteResponse.Committed direct
                            ? direct.head()
                            : ((SqliteResponse.Finalized) response).head();
                    head = next != null ? next : open().head();
                    return new Version(head, size);
                }
                if (mayHaveLanded && SqlFailures.isFence(refusal) && landed(numbers, page, size)) {
                    return new Version(head, size);
                }
                failure = SqlFailures.of(access, refusal, true);
                passing = failure.outcome() == Outcome.UNKNOWN;
            } catch (StorageException thrown) {
                failure = thrown;
                passing = LINK_FAILURES.contains(thrown.code())
                        || (!sent && !thrown.code().startsWith("storage."));
            }
            // Repeating is safe, because the head lets only one attempt land.
            mayHaveLanded |= sent && failure.outcome() == Outcome.UNKNOWN;
            if (!passing || attempt == MAX_ATTEMPTS || access.isFenced()) {
                Outcome outcome = mayHaveLanded
                        ? Outcome.UNKNOWN
                        : failure.outcome() == Outcome.UNKNOWN ? Outcome.REFUSED : failure.outcome();
                throw outcome == failure.outcome()
                        ? failure
                        : new StorageException(
                                outcome,
                                failure.code(),
                                "A commit of " + access + (mayHaveLanded ? " may have been applied" : " had no effect"),
                                failure);
            }
        }
    }

    /** Sends every segment, and returns the answer to the finalize, or the refusal of the begin. */
    private CompletableFuture<StorageAccess.SqliteReply> stage(
            List<Long> numbers, LongFunction<byte[]> page, long size) {
        StorageAccess.SqliteReply begun = access.await(access.sqlite(
                new SqliteRequest.StageBegin(access.actorId(), access.generation(), head), StorageAccess.ANY_SESSION));
        if (begun.response() instanceof SqliteResponse.Failure failure && SqlFailures.isFence(failure)) {
            return CompletableFuture.completedFuture(begun);
        }
        long txid = ((SqliteResponse.StageBegun) succeeded(begun.response())).txid();
        Map<Long, List<Long>> segments = numbers.stream()
                .collect(Collectors.groupingBy(
                        number -> number / PAGES_PER_COMMIT * PAGES_PER_COMMIT, TreeMap::new, Collectors.toList()));
        List<Long> firsts = List.copyOf(segments.keySet());
        pipeline(
                firsts,
                first -> access.sqlite(
                        new SqliteRequest.StageSegment(
                                access.actorId(),
                                access.generation(),
                                txid,
                                first,
                                dirty(requireNonNull(segments.get(first)), page)),
                        begun.session()),
                (first, response) -> succeeded(response));
        return access.sqlite(
                new SqliteRequest.Finalize(
                        access.actorId(), access.generation(), txid, size, access.nowMillis(), firsts),
                begun.session());
    }

    /** The head has moved. That was an earlier attempt of ours if the engine now has exactly these pages. */
    private boolean landed(List<Long> numbers, LongFunction<byte[]> page, long size) {
        AtomicBoolean same = new AtomicBoolean(open().pages() == size);
        read(numbers, (number, bytes) -> same.compareAndSet(true, Arrays.equals(bytes, page.apply(number))));
        return same.get();
    }

    private void read(List<Long> numbers, BiConsumer<Long, byte @Nullable []> consumer) {
        List<List<Long>> groups = new ArrayList<>();
        for (int at = 0; at < numbers.size(); at += PAGES_PER_READ) {
            groups.add(numbers.subList(at, Math.min(numbers.size(), at + PAGES_PER_READ)));
        }
        pipeline(groups, group -> fetch(group, head), (group, response) -> {
            Map<Long, byte[]> found = byNumber(pages(response));
            group.forEach(number -> consumer.accept(number, found.get(number)));
        });
    }

    private <T> void pipeline(
            List<T> items,
            Function<T, CompletableFuture<StorageAccess.SqliteReply>> send,
            BiConsumer<T, SqliteResponse> receive) {
        Queue<CompletableFuture<StorageAccess.SqliteReply>> inFlight = new ArrayDeque<>();
        for (int sent = 0, received = 0; received < items.size(); received++) {
            while (sent < items.size() && inFlight.size() < REQUESTS_IN_FLIGHT) {
                inFlight.add(send.apply(items.get(sent++)));
            }
            receive.accept(items.get(received), access.await(inFlight.remove()).response());
        }
    }

    private CompletableFuture<StorageAccess.SqliteReply> fetch(List<Long> numbers, @Nullable Long expectedHead) {
        return access.sqlite(
                new SqliteRequest.GetPages(access.actorId(), numbers, access.generation(), expectedHead),
                StorageAccess.ANY_SESSION);
    }

    private SqliteResponse.Pages pages(SqliteResponse response) {
        return (SqliteResponse.Pages) succeeded(response);
    }

    private SqliteResponse succeeded(SqliteResponse response) {
        if (response instanceof SqliteResponse.Failure failure) {
            throw SqlFailures.of(access, failure, false);
        }
        return response;
    }

    /** Engine 3 appends pages that were not asked for. */
    private static Map<Long, byte[]> byNumber(SqliteResponse.Pages pages) {
        Map<Long, byte[]> found = new HashMap<>();
        for (SqliteResponse.FetchedPage page : pages.pages()) {
            if (page.bytes() != null) {
                found.put(page.number(), page.bytes());
            }
        }
        return found;
    }

    private static List<SqliteRequest.DirtyPage> dirty(List<Long> numbers, LongFunction<byte[]> page) {
        return numbers.stream()
                .map(number -> new SqliteRequest.DirtyPage(number, page.apply(number)))
                .toList();
    }
}
