package dev.rivetenvoy.protocol;

import dev.rivetenvoy.protocol.SqliteRequest.BoundSql;
import dev.rivetenvoy.protocol.SqliteRequest.DirtyPage;
import dev.rivetenvoy.protocol.SqliteResponse.Executed;
import dev.rivetenvoy.protocol.SqliteResponse.FetchedPage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The encoding of SQLite requests and responses. The enclosing message's tag carries their kind. */
final class SqliteCodec {
    private SqliteCodec() {}

    static void writeRequest(BareWriter out, SqliteRequest request) {
        if (request instanceof SqliteRequest.Execute r) {
            writeStatement(out.str(r.namespace()).str(r.actorId()).i64(r.generation()), r.statement());
        } else if (request instanceof SqliteRequest.ExecuteBatch r) {
            out.str(r.namespace())
                    .str(r.actorId())
                    .i64(r.generation())
                    .list(r.statements(), SqliteCodec::writeStatement);
        } else if (request instanceof SqliteRequest.Exec r) {
            out.str(r.namespace()).str(r.actorId()).i64(r.generation()).str(r.sql());
        } else if (request instanceof SqliteRequest.GetPages r) {
            writeFence(out.str(r.actorId()).list(r.pageNumbers(), BareWriter::u32), r.generation(), r.head());
        } else if (request instanceof SqliteRequest.Commit r) {
            out.str(r.actorId())
                    .list(r.pages(), SqliteCodec::writePage)
                    .u32(r.sizePages())
                    .i64(r.nowMs());
            writeFence(out, r.generation(), r.head());
        } else if (request instanceof SqliteRequest.StageBegin r) {
            writeFence(out.str(r.actorId()), r.generation(), r.head());
        } else if (request instanceof SqliteRequest.StageSegment r) {
            out.str(r.actorId())
                    .optional(r.generation(), BareWriter::i64)
                    .i64(r.txid())
                    .u32(r.firstPage())
                    .list(r.pages(), SqliteCodec::writePage);
        } else {
            SqliteRequest.Finalize r = (SqliteRequest.Finalize) request;
            out.str(r.actorId())
                    .optional(r.generation(), BareWriter::i64)
                    .i64(r.txid())
                    .u32(r.sizePages())
                    .i64(r.nowMs())
                    .list(r.firstPages(), BareWriter::u32);
        }
    }

    static SqliteRequest readRequest(BareReader in, SqliteKind kind) {
        return switch (kind) {
            case GET_PAGES ->
                new SqliteRequest.GetPages(in.str(), in.list(BareReader::u32), optionalLong(in), optionalLong(in));
            case COMMIT ->
                new SqliteRequest.Commit(
                        in.str(),
                        in.list(SqliteCodec::readPage),
                        in.u32(),
                        in.i64(),
                        optionalLong(in),
                        optionalLong(in));
            case STAGE_BEGIN -> new SqliteRequest.StageBegin(in.str(), optionalLong(in), optionalLong(in));
            case STAGE_SEGMENT ->
                new SqliteRequest.StageSegment(
                        in.str(), optionalLong(in), in.i64(), in.u32(), in.list(SqliteCodec::readPage));
            case FINALIZE ->
                new SqliteRequest.Finalize(
                        in.str(), optionalLong(in), in.i64(), in.u32(), in.i64(), in.list(BareReader::u32));
            case EXEC -> new SqliteRequest.Exec(in.str(), in.str(), in.i64(), in.str());
            case EXECUTE -> new SqliteRequest.Execute(in.str(), in.str(), in.i64(), readStatement(in));
            case EXECUTE_BATCH ->
                new SqliteRequest.ExecuteBatch(in.str(), in.str(), in.i64(), in.list(SqliteCodec::readStatement));
        };
    }

    static void writeResponse(BareWriter out, SqliteResponse response) {
        if (response instanceof SqliteResponse.Failure r) {
            out.tag(1).str(r.group()).str(r.code()).str(r.message());
            return;
        }
        out.tag(0);
        if (response instanceof Executed r) {
            writeExecuted(out, r);
        } else if (response instanceof SqliteResponse.BatchExecuted r) {
            out.list(r.results(), SqliteCodec::writeExecuted);
        } else if (response instanceof SqliteResponse.ScriptRan r) {
            out.list(r.columns(), BareWriter::str).list(r.rows(), SqliteCodec::writeValues);
        } else if (response instanceof SqliteResponse.Pages r) {
            out.list(r.pages(), (o, page) -> o.u32(page.number()).optional(page.bytes(), BareWriter::data))
                    .optional(r.head(), BareWriter::i64);
        } else if (response instanceof SqliteResponse.Committed r) {
            out.optional(r.head(), BareWriter::i64);
        } else if (response instanceof SqliteResponse.StageBegun r) {
            out.i64(r.txid());
        } else if (response instanceof SqliteResponse.Staged r) {
            out.i64(r.stagedBytes());
        } else {
            out.optional(((SqliteResponse.Finalized) response).head(), BareWriter::i64);
        }
    }

    static SqliteResponse readResponse(BareReader in, SqliteKind kind) {
        if (in.tag("SqliteResponse", 2) == 1) {
            return new SqliteResponse.Failure(kind, in.str(), in.str(), in.str());
        }
        return switch (kind) {
            case GET_PAGES ->
                new SqliteResponse.Pages(
                        in.list(i -> new FetchedPage(i.u32(), i.optional(BareReader::data))), optionalLong(in));
            case COMMIT -> new SqliteResponse.Committed(optionalLong(in));
            case STAGE_BEGIN -> new SqliteResponse.StageBegun(in.i64());
            case STAGE_SEGMENT -> new SqliteResponse.Staged(in.i64());
            case FINALIZE -> new SqliteResponse.Finalized(optionalLong(in));
            case EXEC -> new SqliteResponse.ScriptRan(in.list(BareReader::str), in.list(SqliteCodec::readValues));
            case EXECUTE -> readExecuted(in);
            case EXECUTE_BATCH -> new SqliteResponse.BatchExecuted(in.list(SqliteCodec::readExecuted));
        };
    }

    private static void writeFence(BareWriter out, @Nullable Long generation, @Nullable Long head) {
        out.optional(generation, BareWriter::i64).optional(head, BareWriter::i64);
    }

    private static @Nullable Long optionalLong(BareReader in) {
        return in.optional(BareReader::i64);
    }

    private static void writePage(BareWriter out, DirtyPage page) {
        out.u32(page.number()).data(page.bytes());
    }

    private static DirtyPage readPage(BareReader in) {
        return new DirtyPage(in.u32(), in.data());
    }

    private static void writeStatement(BareWriter out, BoundSql statement) {
        out.str(statement.sql()).optional(statement.params(), SqliteCodec::writeValues);
    }

    private static BoundSql readStatement(BareReader in) {
        return new BoundSql(in.str(), in.optional(SqliteCodec::readValues));
    }

    private static void writeExecuted(BareWriter out, Executed result) {
        out.list(result.columns(), BareWriter::str)
                .list(result.rows(), SqliteCodec::writeValues)
                .i64(result.changes())
                .optional(result.lastInsertRowId(), BareWriter::i64);
    }

    private static Executed readExecuted(BareReader in) {
        return new Executed(in.list(BareReader::str), in.list(SqliteCodec::readValues), in.i64(), optionalLong(in));
    }

    private static void writeValues(BareWriter out, List<@Nullable Object> values) {
        out.list(values, SqliteCodec::writeValue);
    }

    @SuppressWarnings("NullAway") // The list's items are nullable, which NullAway cannot see through Function.
    private static List<@Nullable Object> readValues(BareReader in) {
        return in.list(SqliteCodec::readValue);
    }

    private static void writeValue(BareWriter out, @Nullable Object value) {
        if (value == null) {
            out.tag(0);
        } else if (value instanceof Long number) {
            out.tag(1).i64(number);
        } else if (value instanceof Double number) {
            // A float is the one big-endian value in the protocol.
            out.tag(2).i64(Long.reverseBytes(Double.doubleToRawLongBits(number)));
        } else if (value instanceof String text) {
            out.tag(3).str(text);
        } else if (value instanceof byte[] bytes) {
            out.tag(4).data(bytes);
        } else {
            throw new IllegalArgumentException(
                    "Not an SQL value: " + value.getClass().getName());
        }
    }

    private static @Nullable Object readValue(BareReader in) {
        return switch (in.tag("SqliteValue", 5)) {
            case 0 -> null;
            case 1 -> Long.valueOf(in.i64());
            case 2 -> Double.valueOf(Double.longBitsToDouble(Long.reverseBytes(in.i64())));
            case 3 -> in.str();
            default -> in.data();
        };
    }
}
