package dev.rivetenvoy.devkit.internal.engine;

import dev.rivetenvoy.devkit.internal.storage.Database;
import dev.rivetenvoy.devkit.internal.world.Machine;
import dev.rivetenvoy.protocol.KvResponse;
import dev.rivetenvoy.protocol.SqliteRequest;
import dev.rivetenvoy.protocol.SqliteResponse;
import dev.rivetenvoy.protocol.ToEnvoy;
import dev.rivetenvoy.protocol.ToRivet;
import org.jspecify.annotations.Nullable;

/** Answers hosts' KV and SQL requests, for the actors that they own. It is used in events only. */
record StorageDesk(Machine machine, Weather weather, Directory directory) {
    private static final String OVERLOADED = "actor storage lane is full (retry_after_ms=20)";

    private record Owner(String actorId, @Nullable Long generation) {}

    void serve(Session session, ToRivet request) {
        weather.beforeStorage(session.computer, request);
        if (!session.isOpen()) {
            return;
        }
        ToEnvoy reply = request instanceof ToRivet.Kv kv
                ? new ToEnvoy.Kv(kv.requestId(), answer(session.node, kv))
                : answer(session.node, (ToRivet.Sqlite) request);
        weather.afterStorage(session.computer, request);
        long delay = weather.replyDelayNanos();
        if (delay == 0) {
            session.send(reply);
        } else {
            machine.schedule(delay, () -> session.send(reply));
        }
    }

    private KvResponse answer(Node node, ToRivet.Kv kv) {
        Actor actor = directory.find(kv.actorId());
        if (actor == null || !node.equals(actor.node)) {
            return new KvResponse.Failure("actor is not running on this envoy");
        }
        return weather.isOverloaded()
                ? new KvResponse.Failure("depot.overloaded: " + OVERLOADED)
                : actor.kv.answer(kv.request(), machine.world().millis());
    }

    private ToEnvoy answer(Node node, ToRivet.Sqlite sqlite) {
        SqliteRequest request = sqlite.request();
        Owner owner = ownerOf(request);
        Actor actor = directory.find(owner.actorId);
        SqliteResponse response;
        if (actor == null
                || !node.equals(actor.node)
                || (owner.generation != null && owner.generation != actor.generation)) {
            response = Database.fenced(request);
        } else if (weather.isOverloaded()) {
            response = new SqliteResponse.Failure(request.kind(), "depot", "overloaded", OVERLOADED);
        } else {
            response = actor.database.answer(request);
        }
        return new ToEnvoy.Sqlite(sqlite.requestId(), response);
    }

    private static Owner ownerOf(SqliteRequest request) {
        if (request instanceof SqliteRequest.GetPages get) {
            return new Owner(get.actorId(), get.generation());
        } else if (request instanceof SqliteRequest.Commit commit) {
            return new Owner(commit.actorId(), commit.generation());
        } else if (request instanceof SqliteRequest.StageBegin begin) {
            return new Owner(begin.actorId(), begin.generation());
        } else if (request instanceof SqliteRequest.StageSegment segment) {
            return new Owner(segment.actorId(), segment.generation());
        } else if (request instanceof SqliteRequest.Finalize finalize) {
            return new Owner(finalize.actorId(), finalize.generation());
        } else if (request instanceof SqliteRequest.Exec exec) {
            return new Owner(exec.actorId(), exec.generation());
        } else if (request instanceof SqliteRequest.Execute execute) {
            return new Owner(execute.actorId(), execute.generation());
        }
        SqliteRequest.ExecuteBatch batch = (SqliteRequest.ExecuteBatch) request;
        return new Owner(batch.actorId(), batch.generation());
    }
}
