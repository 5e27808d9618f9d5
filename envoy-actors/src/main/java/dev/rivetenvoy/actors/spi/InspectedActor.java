package dev.rivetenvoy.actors.spi;

import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.sql.Sql;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What the inspector may see and do in one start of a typed actor. Used in a turn, and inside {@link #transact}. */
public interface InspectedActor {
    /**
     * A client's WebSocket.
     *
     * @param id the connection's id
     * @param params a tree of what the client passed
     * @param state a tree of what the actor attached, or its class's name if that has no tree
     * @param subscriptions how many events it listens to
     * @param hibernates whether it outlives sleep
     */
    record Client(
            String id, @Nullable Object params, @Nullable Object state, int subscriptions, boolean hibernates) {}

    /**
     * A failure as an operator is told of it, with nothing masked.
     *
     * @param status the HTTP status
     * @param code {@code group.code}
     * @param message the failure's own text
     * @param metadata a tree
     */
    record Problem(
            int status,
            String code,
            String message,
            @Nullable Object metadata) {}

    /** From any thread. */
    ActorRuntime runtime();

    /** From any thread. */
    TreeFormats formats();

    /** Returns why the last start failed, if this one runs none of the actor's code so that its data can be repaired. */
    Optional<String> startFailure();

    /** Returns the stored state. */
    InspectedState state();

    /** Returns the schedules, queues, dead letters and outbox. */
    InspectedWork work();

    /** Returns the database. */
    Sql sql();

    /** Returns the workflows, if the actor's code has defined any. */
    Optional<WorkflowEngine> workflows();

    /** Returns the clients that are connected. */
    List<Client> clients();

    /** Returns the names of the actions that a client may call, sorted. */
    List<String> actionNames();

    /** Outside a transaction: calls an action through the interceptors, with no caller and no connect hook. Arguments and result are trees. */
    @Nullable
    Object call(String action, List<?> arguments) throws Exception;

    /** Runs the work under the action timeout, as a transaction that is committed if it returns. */
    <T> T transact(Callable<T> work) throws Exception;

    /** Outside a transaction: returns a future that tells, on any thread, whether all changes so far became durable. */
    CompletableFuture<Boolean> whenSaved(int bytesHeld);

    /** Outside a transaction: serves a request under {@code /inspector/copy/}, for an export or a restore. */
    Response serveCopy(Request request) throws IOException;

    /** Returns whether the file of an export or a restore is on its way. */
    boolean isCopying();

    /** Outside a transaction: describes a failure. */
    Problem describe(Throwable failure);
}
