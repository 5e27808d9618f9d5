package dev.rivetenvoy.client.internal.sql;

import static dev.rivetenvoy.client.internal.engine.EngineLimits.MAX_PAGES_PER_REQUEST;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.internal.storage.StorageAccess.SqliteReply;
import dev.rivetenvoy.client.internal.turn.Futures;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** One commit of pages, direct or staged. Repeating it is safe, because the head lets only one attempt land. */
final class PageCommit {
    private static final int SEGMENTS_IN_FLIGHT = 4;
    private static final int MAX_ATTEMPTS = 5;
    private static final Set<String> LINK_FAILURES =
            Set.of(ErrorCodes.STORAGE_CONNECTION_LOST, ErrorCodes.STORAGE_SESSION_LOST, ErrorCodes.STORAGE_OVERLOADED);

    private final StorageAccess access;
    private final EnginePages reader;
    private final long head;
    private final List<Long> numbers;
    private final LongFunction<byte[]> page;
    private final long size;

    // Each stage sees what the one before it wrote.
    private int attempts;
    private boolean decisiveRequestSent;
    private boolean mayHaveLanded;

    PageCommit(
            StorageAccess access,
            EnginePages reader,
            long head,
            List<Long> numbers,
            LongFunction<byte[]> page,
            long size) {
        this.access = access;
        this.reader = reader;
        this.head = head;
        this.numbers = numbers;
        this.page = page;
        this.size = size;
    }

    /** Returns the new head. */
    CompletableFuture<Long> send() {
        attempts++;
        decisiveRequestSent = false;
        return completedFuture(numbers.size() <= MAX_PAGES_PER_REQUEST)
                .thenCompose(small -> small ? direct() : staged())
                .thenCompose(this::answered)
                .exceptionallyCompose(failure -> failed(Futures.cause(failure)));
    }

    private CompletableFuture<SqliteReply> direct() {
        return decide(
                new SqliteRequest.Commit(
                        access.actorId(), dirty(numbers), size, access.nowMillis(), access.generation(), head),
                StorageAccess.ANY_SESSION);
    }

    private CompletableFuture<SqliteReply> decide(SqliteRequest request, long session) {
        decisiveRequestSent = true;
        return access.sqlite(request, session);
    }

    /** Returns the answer to the finalize, or the begin's refusal of the head. */
    private CompletableFuture<SqliteReply> staged() {
        return access.sqlite(
                        new SqliteRequest.StageBegin(access.actorId(), access.generation(), head),
                        StorageAccess.ANY_SESSION)
                .thenCompose(begun ->
                        begun.response() instanceof SqliteResponse.Failure failure && SqlFailures.isFence(failure)
                                ? completedFuture(begun)
                                : segments(((SqliteResponse.StageBegun) succeeded(begun)).txid(), begun.session()));
    }

    @SuppressWarnings(
            "FutureReturnValueIgnored") // The inner future is a segment's answer, which the finalize waits for.
    private CompletableFuture<SqliteReply> segments(long txid, long session) {
        Map<Long, List<Long>> segments = groups();
        // A request that the engine is too busy for is repeated at its pace, but only if no later one has been sent.
        int inFlight = attempts == 1 ? SEGMENTS_IN_FLIGHT : 1;
        // Each segment is sent once the one before it was, and an earlier one was answered, so that they go in order.
        List<CompletableFuture<SqliteResponse>> answers = new ArrayList<>();
        CompletableFuture<?> previousSent = completedFuture(null);
        for (Map.Entry<Long, List<Long>> segment : segments.entrySet()) {
            CompletableFuture<?> room = answers.size() < inFlight
                    ? previousSent
                    : CompletableFuture.allOf(previousSent, answers.get(answers.size() - inFlight));
            CompletableFuture<CompletableFuture<SqliteReply>> sent = room.thenApply(unused -> access.sqlite(
                    new SqliteRequest.StageSegment(
                            access.actorId(), access.generation(), txid, segment.getKey(), dirty(segment.getValue())),
                    session));
            answers.add(sent.thenCompose(answer -> answer).thenApply(this::succeeded));
            previousSent = sent;
        }
        return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                .thenCompose(staged -> decide(
                        new SqliteRequest.Finalize(
                                access.actorId(),
                                access.generation(),
                                txid,
                                size,
                                access.nowMillis(),
                                List.copyOf(segments.keySet())),
                        session));
    }

    private CompletableFuture<Long> answered(SqliteReply reply) {
        SqliteResponse response = reply.response();
        if (response instanceof SqliteResponse.Failure refusal) {
            if (!mayHaveLanded || !SqlFailures.isFence(refusal)) {
                throw SqlFailures.of(access, refusal, true);
            }
            // The head has moved. That was an earlier attempt of ours if the engine now has exactly these pages.
            return reader.readCurrent()
                    .thenCompose(now -> isStoredIn(now.version()).thenApply(landed -> {
                        if (!landed) {
                            throw SqlFailures.of(access, refusal, true);
                        }
                        return now.version().head();
                    }));
        }
        Long next = response instanceof SqliteResponse.Committed direct
                ? direct.head()
                : ((SqliteResponse.Finalized) response).head();
        if (next != null) {
            return completedFuture(next);
        }
        mayHaveLanded = true;
        return reader.readCurrent().thenApply(now -> now.version().head());
    }

    private CompletableFuture<Boolean> isStoredIn(PageStore.Version version) {
        CompletableFuture<Boolean> same = completedFuture(version.pages() == size);
        for (List<Long> group : groups().values()) {
            same = same.thenCompose(soFar -> !soFar
                    ? completedFuture(false)
                    : reader.read(group, version)
                            .thenApply(stored -> group.stream()
                                    .allMatch(number ->
                                            Arrays.equals(stored.pages().get(number), page.apply(number)))));
        }
        return same;
    }

    private CompletableFuture<Long> failed(Throwable thrown) {
        StorageException failure = thrown instanceof StorageException storage
                ? storage
                : new StorageException(
                        Outcome.NEVER_SENT, ErrorCodes.STORAGE_INTERRUPTED, "Its pages could not be read", thrown);
        boolean unanswered = failure.outcome() == Outcome.UNKNOWN;
        boolean fromEngine = !failure.code().startsWith("storage.");
        mayHaveLanded |= decisiveRequestSent && unanswered;
        boolean passing =
                LINK_FAILURES.contains(failure.code()) || (fromEngine && (unanswered || !decisiveRequestSent));
        if (passing && attempts < MAX_ATTEMPTS && !access.isFenced()) {
            return send();
        }
        Outcome outcome = mayHaveLanded ? Outcome.UNKNOWN : unanswered ? Outcome.REFUSED : failure.outcome();
        return failedFuture(
                outcome == failure.outcome()
                        ? failure
                        : new StorageException(
                                outcome,
                                failure.code(),
                                "A commit of " + access + (mayHaveLanded ? " may have been applied" : " had no effect"),
                                failure));
    }

    private SqliteResponse succeeded(SqliteReply reply) {
        if (reply.response() instanceof SqliteResponse.Failure failure) {
            throw SqlFailures.of(access, failure, false);
        }
        return reply.response();
    }

    /** Groups the pages as the engine wants its segments, by the first page number of each. */
    private Map<Long, List<Long>> groups() {
        return numbers.stream()
                .collect(Collectors.groupingBy(
                        number -> number / MAX_PAGES_PER_REQUEST * MAX_PAGES_PER_REQUEST,
                        TreeMap::new,
                        Collectors.toList()));
    }

    private List<SqliteRequest.DirtyPage> dirty(List<Long> some) {
        List<SqliteRequest.DirtyPage> pages = new ArrayList<>(some.size());
        for (long number : some) {
            pages.add(new SqliteRequest.DirtyPage(number, page.apply(number)));
        }
        return pages;
    }
}
