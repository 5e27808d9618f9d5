package dev.rivetenvoy.client.internal;

import dev.rivetenvoy.protocol.KvRequest;
import dev.rivetenvoy.protocol.KvResponse;
import dev.rivetenvoy.protocol.SqliteKind;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** One actor's storage in a model engine. Its SQL knows BEGIN, COMMIT, ROLLBACK, and an insert of one value. */
final class ModelStore {
    final TreeMap<byte[], byte[]> kv = new TreeMap<>(Arrays::compareUnsigned);
    final List<Object> rows = new ArrayList<>();
    private List<Object> transaction;

    KvResponse answer(KvRequest request) {
        if (request instanceof KvRequest.Get get) {
            List<byte[]> keys = get.keys().stream().filter(kv::containsKey).toList();
            return new KvResponse.Got(keys, keys.stream().map(kv::get).toList(), List.of());
        } else if (request instanceof KvRequest.Scan scan) {
            KvRequest.Range range = (KvRequest.Range) scan.selection();
            List<byte[]> keys = kv.subMap(range.start(), range.end()).keySet().stream()
                    .limit(scan.limit())
                    .toList();
            return new KvResponse.Scanned(keys, keys.stream().map(kv::get).toList(), List.of());
        } else if (request instanceof KvRequest.Put put) {
            IntStream.range(0, put.keys().size())
                    .forEach(i -> kv.put(put.keys().get(i), put.values().get(i)));
            return new KvResponse.Stored();
        }
        ((KvRequest.Delete) request).keys().forEach(kv::remove);
        return new KvResponse.Deleted();
    }

    SqliteResponse answer(SqliteRequest request) {
        if (request instanceof SqliteRequest.GetPages) {
            return new SqliteResponse.Pages(List.of(), 0L);
        }
        if (request instanceof SqliteRequest.ExecuteBatch batch) {
            return new SqliteResponse.BatchExecuted(batch.statements().stream()
                    .map(each -> (SqliteResponse.Executed) answer(new SqliteRequest.Execute("", "", 0, each)))
                    .toList());
        }
        SqliteRequest.BoundSql statement = ((SqliteRequest.Execute) request).statement();
        boolean ends = statement.sql().equals("COMMIT") || statement.sql().equals("ROLLBACK");
        if (ends ? transaction == null : statement.sql().equals("BEGIN") && transaction != null) {
            return new SqliteResponse.Failure(
                    SqliteKind.EXECUTE,
                    "sqlite",
                    "query_error",
                    ends ? "no transaction is active" : "cannot start a transaction within a transaction");
        }
        switch (statement.sql()) {
            case "BEGIN" -> transaction = new ArrayList<>();
            case "COMMIT" -> rows.addAll(transaction);
            case "ROLLBACK" -> {}
            default ->
                (transaction == null ? rows : transaction)
                        .add(statement.params().get(0));
        }
        transaction = ends ? null : transaction;
        return new SqliteResponse.Executed(List.of(), List.of(), 0, null);
    }

    /** A reconnect or a stop rolls back without a word. */
    void dropConnection() {
        transaction = null;
    }
}
