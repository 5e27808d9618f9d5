package dev.rivetenvoy.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation on an actor's database. An SQL value is null, a {@code Long}, a {@code Double}, a {@code String} or a
 * {@code byte[]}.
 */
public sealed interface SqliteRequest {
    /** Returns the exchange that this request opens. */
    SqliteKind kind();

    record GetPages(
            String actorId,
            List<Long> pageNumbers,
            @Nullable Long generation,
            @Nullable Long head) implements SqliteRequest {
        @Override
        public SqliteKind kind() {
            return SqliteKind.GET_PAGES;
        }
    }

    record Commit(
            String actorId,
            List<DirtyPage> pages,
            long sizePages,
            long nowMs,
            @Nullable Long generation,
            @Nullable Long head)
            implements SqliteRequest {
        @Override
        public SqliteKind kind() {
            return SqliteKind.COMMIT;
        }
    }

    record StageBegin(
            String actorId,
            @Nullable Long generation,
            @Nullable Long head) implements SqliteRequest {
        @Override
        public SqliteKind kind() {
            return SqliteKind.STAGE_BEGIN;
        }
    }

    record StageSegment(String actorId, @Nullable Long generation, long txid, long firstPage, List<DirtyPage> pages)
            implements SqliteRequest {
        @Override
        public SqliteKind kind() {
            return SqliteKind.STAGE_SEGMENT;
        }
    }

    record Finalize(
            String actorId, @Nullable Long generation, long txid, long sizePages, long nowMs, List<Long> firstPages)
            implements SqliteRequest {
        @Override
        public SqliteKind kind() {
            return SqliteKind.FINALIZE;
        }
    }

    record Exec(String namespace, String actorId, long generation, String sql) implements SqliteRequest {
        @Override
        public SqliteKind kind() {
            return SqliteKind.EXEC;
        }
    }

    record Execute(String namespace, String actorId, long generation, BoundSql statement) implements SqliteRequest {
        @Override
        public SqliteKind kind() {
            return SqliteKind.EXECUTE;
        }
    }

    record ExecuteBatch(String namespace, String actorId, long generation, List<BoundSql> statements)
            implements SqliteRequest {
        @Override
        public SqliteKind kind() {
            return SqliteKind.EXECUTE_BATCH;
        }
    }

    record DirtyPage(long number, byte[] bytes) {}

    record BoundSql(String sql, @Nullable List<@Nullable Object> params) {}
}
