package dev.rivetenvoy.harness.probe;

import static java.util.Objects.requireNonNullElse;

import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.sql.Sql;
import dev.rivetenvoy.client.sql.SqlResult;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.client.storage.StorageException;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The probe's KV and SQL routes. */
final class StorageRoutes {
    private record Query(
            String sql,
            @Nullable List<Object> params,
            @Nullable Integer times) {
        SqlResult run(Sql database) {
            return database.execute(sql, params == null ? new Object[0] : params.toArray());
        }
    }

    private record Script(List<Query> statements, long pauseMs) {}

    private StorageRoutes() {}

    static Response serve(ActorContext context, Request request, List<String> path) throws Exception {
        try {
            return switch (path.get(0)) {
                case "kv" ->
                    path.size() == 1
                            ? list(context.kv(), request)
                            : entry(context.kv(), request, String.join("/", path.subList(1, path.size())));
                case "kv-fill" -> Probe.done(() -> context.runOutsideTurn(() -> fill(context.kv(), request)));
                case "sql" -> query(context.sql(), request.json(Query.class));
                default -> transaction(context.sql(), request.json(Script.class));
            };
        } catch (StorageException failure) {
            return Response.text(String.valueOf(failure.getMessage())).withStatus(422);
        }
    }

    private static Response entry(Kv kv, Request request, String key) throws Exception {
        return switch (request.method()) {
            case "GET" -> kv.get(key).map(Response::bytes).orElseGet(() -> Response.status(404));
            case "PUT" -> Probe.done(() -> kv.put(key, request.bytes()));
            default -> Probe.done(() -> kv.delete(key));
        };
    }

    private static Response list(Kv kv, Request request) {
        KvRange range = KvRange.prefix(request.query("prefix").orElse(""));
        boolean reverse = request.query("reverse").map(Boolean::parseBoolean).orElse(false);
        int limit = request.query("limit").map(Integer::parseInt).orElse(Integer.MAX_VALUE);
        return Response.json(kv.page(reverse ? range.reverse() : range, limit).entries().stream()
                .map(KvEntry::keyString)
                .toList());
    }

    private static void fill(Kv kv, Request request) {
        String prefix = request.query("prefix").orElse("");
        long count = Probe.number(request, "n");
        for (long from = 0; from < count; from += 100) {
            kv.putAll(LongStream.range(from, Math.min(count, from + 100))
                    .mapToObj(i -> KvEntry.of(String.format(Locale.ROOT, "%s%06d", prefix, i), "x"))
                    .toList());
        }
    }

    private static Response query(Sql sql, Query query) {
        for (int left = requireNonNullElse(query.times, 1); ; left--) {
            SqlResult result = query.run(sql);
            if (left <= 1) {
                return Response.json(result.rows());
            }
        }
    }

    private static Response transaction(Sql sql, Script script) throws Exception {
        return Probe.done(() -> sql.runInTransaction(() -> {
            for (Query statement : script.statements) {
                statement.run(sql);
                if (script.pauseMs > 0) {
                    Thread.sleep(script.pauseMs);
                }
            }
        }));
    }
}
