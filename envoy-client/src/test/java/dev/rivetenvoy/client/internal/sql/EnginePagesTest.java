package dev.rivetenvoy.client.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rivetenvoy.client.internal.storage.StorageAccess;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.storage.StorageException;
import dev.rivetenvoy.client.storage.StorageException.Outcome;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a commit does when its answer is lost. */
class EnginePagesTest {
    private enum Fate {
        ANSWERED,
        LOST_BEFORE,
        LOST_AFTER,
        TIMED_OUT
    }

    private final Deque<Fate> fates = new ArrayDeque<>();
    private final Map<Long, byte[]> stored = new HashMap<>();
    private final Map<Long, byte[]> staged = new HashMap<>();
    private final List<Throwable> crashes = new ArrayList<>();
    private long head;

    private final EnginePages pages = new EnginePages((StorageAccess) Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {StorageAccess.class},
            (proxy, method, arguments) -> switch (method.getName()) {
                case "sqlite" -> send((SqliteRequest) arguments[0]);
                case "crash" -> crashes.add((Throwable) arguments[0]);
                case "isFenced" -> !crashes.isEmpty();
                case "generation", "nowMillis" -> 0L;
                default -> "a";
            }));

    private CompletableFuture<StorageAccess.SqliteReply> send(SqliteRequest request) {
        Fate fate = request instanceof SqliteRequest.GetPages || fates.isEmpty() ? Fate.ANSWERED : fates.remove();
        SqliteResponse response = fate == Fate.LOST_BEFORE ? null : answer(request);
        return fate == Fate.ANSWERED
                ? CompletableFuture.completedFuture(new StorageAccess.SqliteReply(response, 1))
                : CompletableFuture.failedFuture(new StorageException(
                        Outcome.UNKNOWN,
                        fate == Fate.TIMED_OUT ? "storage.timeout" : "storage.connection_lost",
                        "lost"));
    }

    private SqliteResponse answer(SqliteRequest request) {
        if (request instanceof SqliteRequest.GetPages get) {
            return new SqliteResponse.Pages(
                    get.pageNumbers().stream()
                            .map(number -> new SqliteResponse.FetchedPage(number, stored.get(number)))
                            .toList(),
                    head);
        } else if (request instanceof SqliteRequest.StageSegment segment) {
            assertThat(segment.pages())
                    .allMatch(
                            page -> page.number() >= segment.firstPage() && page.number() < segment.firstPage() + 320);
            segment.pages().forEach(page -> staged.put(page.number(), page.bytes()));
            return new SqliteResponse.Staged(0);
        } else if (request instanceof SqliteRequest.Finalize) {
            stored.putAll(staged);
            return new SqliteResponse.Finalized(++head);
        }
        long expected = request instanceof SqliteRequest.Commit direct
                ? direct.head()
                : ((SqliteRequest.StageBegin) request).head();
        if (expected != head) {
            return new SqliteResponse.Failure(request.kind(), "depot", "head_fence_mismatch", "moved");
        }
        if (request instanceof SqliteRequest.Commit commit) {
            commit.pages().forEach(page -> stored.put(page.number(), page.bytes()));
            return new SqliteResponse.Committed(++head);
        }
        return new SqliteResponse.StageBegun(9);
    }

    private PageStore.Version commit(int count) {
        CompletableFuture<PageStore.Version> commit = pages.commit(
                LongStream.rangeClosed(1, count).boxed().toList(),
                number -> ByteBuffer.allocate(PageStore.PAGE_BYTES)
                        .putInt(28, count)
                        .array(),
                count);
        try {
            return commit.join();
        } catch (CompletionException wrapped) {
            throw (RuntimeException) wrapped.getCause();
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 0", "700, 0", "700, 2", "700, 4", "2000, 6"})
    void aCutAtAnyStepEndsInExactlyOneCommit(int count, int step) {
        for (Fate cut : List.of(Fate.LOST_BEFORE, Fate.LOST_AFTER)) {
            long before = pages.open().join().version().head();
            fates.addAll(Collections.nCopies(step, Fate.ANSWERED));
            fates.add(cut);
            assertThat(commit(count)).isEqualTo(new PageStore.Version(before + 1, count));
            assertThat(stored).hasSize(count);
        }
        assertThat(crashes).isEmpty();
    }

    @Test
    void noAnswerInTimeIsUnknown() {
        fates.add(Fate.TIMED_OUT);
        assertThat(catchThrowableOfType(StorageException.class, () -> commit(3)).outcome())
                .isEqualTo(Outcome.UNKNOWN);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHeadThatSomeoneElseMovedStopsTheActor(boolean afterACut) {
        head++;
        fates.add(afterACut ? Fate.LOST_BEFORE : Fate.ANSWERED);
        assertThatThrownBy(() -> commit(3)).isInstanceOf(StorageException.class);
        assertThat(crashes).hasSize(1);
    }
}
