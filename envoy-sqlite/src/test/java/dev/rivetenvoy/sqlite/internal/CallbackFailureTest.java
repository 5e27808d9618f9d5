package dev.rivetenvoy.sqlite.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.client.storage.StorageException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What can go wrong in Java while SQLite is on the stack. */
class CallbackFailureTest extends Hosts {
    private int overflows;
    private int successes;
    private int wrongAnswers;

    @Test
    void aFailedReadEndsTheTransactionAndNothingRunsOutsideIt() {
        StoredActor actor = actorWithRows(host(), 2000).startOn(host());
        actor.backend.begin();
        actor.run("DELETE FROM t WHERE id = 1");
        StorageException timeout = new StorageException(StorageException.Outcome.REFUSED, "storage.timeout", "late");
        actor.gate = () -> CompletableFuture.failedFuture(timeout);
        assertThat(failureOf(() -> actor.run("DELETE FROM t WHERE id = 1500"))).isSameAs(timeout);
        actor.gate = () -> CompletableFuture.completedFuture(null);
        assertThat(actor.backend.survived(timeout)).isFalse();
        assertThat(failureOf(() -> actor.run("DELETE FROM t"))).hasMessageContaining("rolled back");
        assertThat(failureOf(actor.backend::commit)).hasMessageContaining("rolled back");
        actor.backend.rollback();
        assertThat(actor.value("SELECT count(*) FROM t")).isEqualTo(2000L);
    }

    @Test
    void anErrorInACallbackIsNotTakenForSuccess() {
        StoredActor actor = actorWithRows(host(), 2000).startOn(host());
        actor.value("SELECT 1");
        actor.gate = () -> {
            throw new OutOfMemoryError("in a callback");
        };
        assertThatThrownBy(() -> actor.run("SELECT count(*) FROM t")).hasMessage("in a callback");
    }

    /** Each attempt starts from an open connection, a few frames further from the end of the stack than the last. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNearlyFullStackGivesAnErrorOrTheRightAnswer(boolean withTemporaryTable) throws Exception {
        StoredActor actor = actorWithRows(host(), 4000);
        actor.write("UPDATE t SET body = id || zeroblob(1000)", "CREATE TABLE log (n)");
        List<Long> logged = new ArrayList<>();
        FutureTask<Void> attempts = new FutureTask<>(() -> {
            for (int margin = 0; successes < 100; margin += 3) {
                long id = 1 + margin * 37L % 4000;
                actor.run("PRAGMA shrink_memory");
                if (withTemporaryTable) {
                    actor.run("CREATE TEMP TABLE IF NOT EXISTS scratch (n)");
                }
                actor.run("SELECT CAST(body AS INTEGER) FROM t WHERE id = ?", 0L);
                boolean read = nearTheEnd(margin, () -> {
                    List<List<Object>> rows = actor.run("SELECT CAST(body AS INTEGER) FROM t WHERE id = ?", id)
                            .rows();
                    wrongAnswers += rows.equals(List.of(List.of(id))) ? 0 : 1;
                });
                actor.write(); // Prepares COMMIT, so that the attempt gets as far as the callbacks.
                actor.backend.begin();
                actor.run("INSERT INTO log VALUES (?)", (long) margin);
                boolean committed = nearTheEnd(margin, actor.backend::commit);
                actor.backend.rollback();
                if (committed) {
                    logged.add((long) margin);
                }
                successes += read && committed ? 1 : 0;
            }
            return null;
        });
        new Thread(null, attempts, "small stack", 512 << 10).start();
        attempts.get();
        actor.backend.makeDurable();
        assertThat(overflows).isPositive();
        assertThat(wrongAnswers).isZero();
        assertThat(actor.startOn(host()).run("SELECT n FROM log").as(Long.class))
                .containsAll(logged);
        assertThat(actor.value("PRAGMA integrity_check")).isEqualTo("ok");
    }

    /** Runs the call this many frames above the end of the stack. Returns whether it succeeded. */
    private boolean nearTheEnd(int margin, Runnable call) {
        Throwable[] failure = new Throwable[1];
        descend(margin, call, failure);
        if (failure[0] == null) {
            return true;
        }
        overflows++;
        return false;
    }

    @SuppressWarnings("InfiniteRecursion") // It is meant to reach the end of the stack.
    private static int descend(int margin, Runnable call, Throwable[] failure) {
        int height;
        try {
            height = descend(margin, call, failure) + 1;
        } catch (StackOverflowError end) {
            height = 0;
        }
        if (height == margin) {
            try {
                call.run();
            } catch (Throwable thrown) {
                failure[0] = thrown;
            }
        }
        return height;
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void moreVirtualThreadsThanCarriersCanWaitForPages() throws Exception {
        int count = Runtime.getRuntime().availableProcessors() + 20;
        LocalDatabases writer = host();
        LocalDatabases cold = host();
        CountDownLatch waiting = new CountDownLatch(count);
        CompletableFuture<Void> answer = new CompletableFuture<>();
        ExecutorService virtual = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        List<Future<Object>> results = new ArrayList<>();
        try {
            for (int i = 0; i < count; i++) {
                StoredActor actor = actorWithRows(writer, 1).startOn(cold);
                actor.value("SELECT 1");
                actor.gate = () -> {
                    waiting.countDown();
                    return answer;
                };
                results.add(virtual.submit(() -> actor.value("SELECT count(*) FROM t")));
            }
            assertThat(waiting.await(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            answer.complete(null);
            virtual.shutdown();
        }
        for (Future<Object> result : results) {
            assertThat(result.get()).isEqualTo(1L);
        }
    }
}
