package dev.rivetenvoy.actors.internal.host;

import dev.rivetenvoy.actors.Invocation;
import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.contract.Signature;
import dev.rivetenvoy.actors.internal.copy.CopyRoutes;
import dev.rivetenvoy.actors.internal.gateway.OperatorViews;
import dev.rivetenvoy.actors.internal.gateway.Sessions;
import dev.rivetenvoy.actors.internal.invoke.Origin;
import dev.rivetenvoy.actors.internal.invoke.RefusedException;
import dev.rivetenvoy.actors.internal.state.Fields;
import dev.rivetenvoy.actors.internal.state.StateEditor;
import dev.rivetenvoy.actors.internal.store.Output;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.actors.internal.work.WorkViews;
import dev.rivetenvoy.actors.spi.InspectedActor;
import dev.rivetenvoy.actors.spi.InspectedState;
import dev.rivetenvoy.actors.spi.InspectedWork;
import dev.rivetenvoy.actors.spi.TreeFormats;
import dev.rivetenvoy.actors.spi.WorkflowEngine;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.client.sql.Sql;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Gives the inspector the parts of one start that it looks into.
 *
 * @param startFailure present in a {@linkplain RepairCallbacks repair start}
 */
record Inspection(
        TypedActorType type,
        ActorRuntime runtime,
        Turn turn,
        Sessions sessions,
        Fields fields,
        TypedContext context,
        CopyRoutes copies,
        Optional<String> startFailure)
        implements InspectedActor {

    @Override
    public TreeFormats formats() {
        return StandardFormats.INSTANCE;
    }

    @Override
    public InspectedState state() {
        return new StateEditor(turn.data(), fields, type.contracts());
    }

    @Override
    public InspectedWork work() {
        return new WorkViews(context.work, turn.data(), type.contracts().storage(), this::requireRunning);
    }

    @Override
    public Sql sql() {
        return turn.sql();
    }

    @Override
    public Optional<WorkflowEngine> workflows() {
        return context.workflowHost().engine();
    }

    @Override
    public List<Client> clients() {
        return OperatorViews.clients(sessions);
    }

    @Override
    public List<String> actionNames() {
        return type.interfaces().clientActions();
    }

    @Override
    public @Nullable Object call(String action, List<?> arguments) throws Exception {
        requireRunning();
        Signature method = type.interfaces().action(action, null);
        Contract.Call call = new Contract.Call(method, method.readArguments(arguments, true));
        Origin origin = new Origin(Invocation.Kind.ACTION, null, null);
        return turn.run(() -> Optional.ofNullable(method.writeResult(context.invoker.call(call, origin))))
                .orElse(null);
    }

    @Override
    public <T> T transact(Callable<T> work) throws Exception {
        return context.invoker.runLimited("The inspector's request", work);
    }

    @Override
    public CompletableFuture<Boolean> whenSaved(int bytesHeld) {
        CompletableFuture<Boolean> saved = new CompletableFuture<>();
        turn.hold(Output.signalling(saved), bytesHeld);
        return saved;
    }

    @Override
    public Response serveCopy(Request request) throws IOException {
        return copies.serve(request);
    }

    @Override
    public boolean isCopying() {
        return copies.isBusy();
    }

    @Override
    public Problem describe(Throwable failure) {
        return OperatorViews.problem(failure, type.contracts().binder(), type.limits());
    }

    private void requireRunning() {
        if (startFailure.isPresent()) {
            throw new RefusedException(
                    409, ErrorCodes.INSPECTOR_START_FAILED, "This needs the actor's code, and its start is failing");
        }
        context.work.destruction().refuseIfRequested();
    }
}
