package dev.rivetenvoy.sqlite.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.client.spi.LocalSql;
import dev.rivetenvoy.client.spi.PageStore;
import dev.rivetenvoy.client.spi.SqlBackend;
import dev.rivetenvoy.client.spi.SqlText;
import dev.rivetenvoy.client.sql.SqlResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** One actor, with its pages in a map in place of an engine. */
final class StoredActor implements LocalSql.Actor, PageStore {
    final Map<Long, byte[]> pages = new HashMap<>();
    final List<List<Long>> reads = new ArrayList<>();
    final List<Integer> commits = new ArrayList<>();
    Instant incarnation = Instant.EPOCH;
    long head;
    long size;
    SqlBackend backend;

    /** Each read and commit happens once this has completed. */
    volatile Supplier<CompletableFuture<?>> gate = () -> CompletableFuture.completedFuture(null);

    private final String id = UUID.randomUUID().toString();
    private Consumer<Boolean> finish = destroyed -> {};

    /** Ends the running generation, if any, and starts one on the host. */
    StoredActor startOn(LocalDatabases host) {
        stop(false);
        reads.clear();
        backend = host.open(this, this);
        return this;
    }

    void stop(boolean destroyed) {
        finish.accept(destroyed);
        finish = again -> {};
    }

    /** Runs a statement, and leaves any commit unshipped. */
    SqlResult run(String sql, Object... values) {
        String verb = sql.substring(0, (sql + " ").indexOf(' '));
        SqlText.Effect effect = verb.equals("SELECT")
                ? SqlText.Effect.READ
                : sql.matches("PRAGMA \\w+=.*") ? SqlText.Effect.SETTING : SqlText.Effect.WRITE;
        return backend.execute(new SqlBackend.Bound(
                new SqlText(sql, verb, values.length, effect, sql, false, false), List.of(values), false));
    }

    Object value(String sql) {
        return run(sql).rows().get(0).get(0);
    }

    /** Runs statements as one durable transaction. */
    void write(String... statements) {
        backend.begin();
        try {
            for (String statement : statements) {
                run(statement);
            }
            backend.commit();
        } finally {
            backend.rollback();
        }
        backend.makeDurable();
    }

    /** Returns the statement that adds rows of this size to the table {@code t}. */
    static String fill(int rows, int bytes) {
        return "INSERT INTO t (body) WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " + rows
                + ") SELECT randomblob(" + bytes + ") FROM n";
    }

    @Override
    public CompletableFuture<Fetched> open() {
        return read(List.of(1L));
    }

    @Override
    public CompletableFuture<Fetched> read(List<Long> numbers) {
        reads.add(numbers);
        return gate.get().thenApply(open -> {
            Map<Long, byte[]> found = new HashMap<>();
            numbers.stream()
                    .filter(number -> number <= size)
                    .forEach(number -> found.put(number, pages.getOrDefault(number, new byte[PAGE_BYTES])));
            return new Fetched(new Version(head, size), found);
        });
    }

    @Override
    public CompletableFuture<Version> commit(List<Long> numbers, LongFunction<byte[]> page, long newSize) {
        return gate.get().thenApply(open -> {
            assertThat(numbers).isSorted().hasSizeLessThanOrEqualTo(MAX_COMMIT_PAGES);
            numbers.forEach(number -> pages.put(number, page.apply(number)));
            assertThat(PageStore.sizeOf(pages.get(1L))).isEqualTo(newSize);
            pages.keySet().removeIf(number -> number > newSize);
            commits.add(numbers.size());
            size = newSize;
            return new Version(++head, size);
        });
    }

    @Override
    public String actorId() {
        return id;
    }

    @Override
    public Instant incarnation() {
        return incarnation;
    }

    @Override
    public boolean isFenced() {
        return false;
    }

    @Override
    public <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
        }
    }

    @Override
    public void onFinished(Consumer<Boolean> listener) {
        finish = listener;
    }
}
