package dev.rivetenvoy.actors.internal.host;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.internal.copy.Snapshots;
import dev.rivetenvoy.actors.internal.gateway.Actions;
import dev.rivetenvoy.actors.internal.gateway.CallRoutes;
import dev.rivetenvoy.actors.internal.gateway.HttpRoutes;
import dev.rivetenvoy.actors.internal.gateway.Sessions;
import dev.rivetenvoy.actors.internal.gateway.SocketRoutes;
import dev.rivetenvoy.actors.internal.invoke.Invoker;
import dev.rivetenvoy.actors.internal.store.Layout;
import dev.rivetenvoy.actors.internal.takeover.Takeover;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.actors.internal.work.DurableWork;
import dev.rivetenvoy.actors.spi.CallEndpoint;
import dev.rivetenvoy.actors.spi.Inspector;
import dev.rivetenvoy.actors.spi.ScheduleControl;
import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.Work;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.RequestHead;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.client.spi.TurnListener;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One start of a typed actor, as {@code envoy-client} sees it. */
public final class TypedCallbacks implements ActorCallbacks, TurnListener, ScheduleControl, CallEndpoint {
    private final Turn turn;
    private final Invoker invoker;
    private final DurableWork work;
    private final HttpRoutes http;
    private final SocketRoutes sockets;
    private final CallRoutes calls;
    private final TypedActorType type;
    private final ActorRuntime runtime;
    private final TypedContext context;

    /** Made when somebody first asks for one of the inspector's routes. */
    private Inspector.@Nullable Endpoint inspection;

    /** Opens the actor's store, and returns the callbacks of a real start, or of a repair start after one that failed. */
    public static ActorCallbacks open(TypedActorType type, ActorContext actor) {
        ActorRuntime runtime = ActorRuntime.of(actor);
        Turn turn = new Turn(runtime);
        Optional<String> failure = FailedStart.take(actor, turn.data());
        Inspector inspector = type.inspector();
        if (inspector != null) {
            inspector.starting(runtime);
            if (failure.isPresent() && inspector.canBeOpened(runtime)) {
                return new RepairCallbacks(type, runtime, turn, inspector, failure.get());
            }
        }
        return new TypedCallbacks(type, runtime, turn);
    }

    private TypedCallbacks(TypedActorType type, ActorRuntime runtime, Turn turn) {
        this.type = type;
        this.runtime = runtime;
        this.turn = turn;
        ActorContext actor = runtime.context();
        Sessions sessions = new Sessions(actor, turn, type.contracts(), type.limits());
        context = new TypedContext(type, runtime, turn, sessions);
        invoker = context.invoker;
        work = context.work;
        Actions actions = new Actions(
                actor, turn, invoker, work, type.interfaces(), type.contracts().binder(), type.limits());
        http = new HttpRoutes(actor, turn, invoker, sessions, actions, type.limits());
        sockets = new SocketRoutes(actor, turn, invoker, sessions, actions, type.limits());
        calls = new CallRoutes(runtime, sessions, actions, type.limits());
        runtime.setTurnListener(this);
    }

    @Override
    public void onStart() throws Exception {
        Inspector inspector = type.inspector();
        if (inspector != null && inspector.canBeOpened(runtime)) {
            FailedStart.watch(runtime.context(), turn, this::start);
        } else {
            start();
        }
    }

    private void start() throws Exception {
        turn.undoOnFailure(() -> {
            Snapshots.requireWhole(turn.data());
            Optional<Takeover> takeover = Takeover.find(runtime, turn.data(), context.fields, work, type.leftBehind());
            takeover.ifPresent(found -> found.begin(type.interfaces()));
            type.migrations().run(turn, type.contracts().storage(), runtime::nanoTime);
            invoker.create(type.factory(), type.interfaces());
            takeover.ifPresent(found -> found.finish(runtime.context()));
            return turn;
        });
        // Not committed one by one, so that a new actor's start is one save.
        turn.undoOnFailure(() -> {
            if (!turn.data().get(Layout.CREATED).isPresent()) {
                invoker.callHook("onCreate", null, ActorHooks::onCreate);
                turn.data().put(Layout.CREATED, new byte[0], null);
            }
            return this;
        });
        invoker.runHook("onWake", null, ActorHooks::onWake);
        work.started();
    }

    @Override
    public Response onRequest(Request request) throws IOException {
        if (isForInspector(request)) {
            return inspection().serve(request);
        }
        return CallRoutes.serves(request) ? calls.serve(request) : http.serve(request);
    }

    @Override
    public CompletionStage<byte[]> serveCall(byte[] request) {
        return calls.serveInProcess(request);
    }

    @Override
    public void onWebSocket(WebSocket socket) {
        if (CallRoutes.serves(socket)) {
            calls.opened(socket);
        } else if (isForInspector(socket)) {
            inspection().opened(socket);
        } else {
            sockets.opened(socket);
        }
    }

    @Override
    public void onMessage(WebSocket socket, WebSocketMessage message) {
        if (CallRoutes.serves(socket)) {
            calls.received(socket, message);
        } else if (isForInspector(socket)) {
            inspection().received(socket, message);
        } else {
            sockets.received(socket, message);
        }
    }

    @Override
    public void onClose(WebSocket socket, int code, String reason) {
        if (isForInspector(socket)) {
            inspection().closed(socket);
        } else {
            sockets.closed(socket, code, reason);
        }
    }

    @Override
    public void onAlarm() {
        work.alarmRang();
    }

    @Override
    public void onStop(StopReason reason) throws Exception {
        if (reason == StopReason.DESTROY) {
            work.prepareForDestruction();
            invoker.runHook("onDestroy", null, ActorHooks::onDestroy);
            return;
        }
        try {
            invoker.runHook("onSleep", null, ActorHooks::onSleep);
        } finally {
            work.prepareForSleep();
        }
    }

    @Override
    public void onTurnEnd() {
        turn.end();
        work.turnEnded();
        if (inspection != null) {
            inspection.turnEnded();
        }
    }

    @Override
    public <T extends @Nullable Object, E extends Exception> T outsideTurn(ActorContext actor, Work<T, E> outside)
            throws E {
        return invoker.outsideTurn(outside);
    }

    @Override
    public OptionalLong deadlineNanos() {
        return invoker.deadlineNanos();
    }

    @Override
    public boolean runNextSchedule() {
        return work.runNextSchedule();
    }

    @Override
    public Optional<Instant> nextScheduleTime() {
        return work.nextScheduleTime();
    }

    private boolean isForInspector(RequestHead head) {
        Inspector inspector = type.inspector();
        return inspector != null && inspector.serves(head);
    }

    private Inspector.Endpoint inspection() {
        if (inspection == null) {
            inspection = requireNonNull(type.inspector()).attach(context.inspection(Optional.empty()));
        }
        return inspection;
    }
}
