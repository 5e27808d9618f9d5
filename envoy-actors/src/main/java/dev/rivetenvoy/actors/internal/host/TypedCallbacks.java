package dev.rivetenvoy.actors.internal.host;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.contract.Signature;
import dev.rivetenvoy.actors.internal.state.Schedules;
import dev.rivetenvoy.actors.spi.ScheduleControl;
import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.Task;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.http.Response;
import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import dev.rivetenvoy.client.spi.ActorRuntime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One start of a typed actor, as {@code envoy-client} sees it. */
public final class TypedCallbacks implements ActorCallbacks, Schedules.Runner, ScheduleControl {
    private static final ActorHooks NO_HOOKS = new ActorHooks() {};

    private final TypedContext context;
    private final Object instance;
    private final ActorHooks hooks;

    public TypedCallbacks(Definition definition, ActorContext actor) throws Exception {
        context = new TypedContext(definition, actor);
        ActorRuntime.of(actor).setTurnListener(context);
        instance = definition.checked(definition.factory.create(context));
        hooks = instance instanceof ActorHooks own ? own : NO_HOOKS;
    }

    @Override
    public void onStart() throws Exception {
        if (context.store.isNew()) {
            hook("onCreate", null, () -> {
                hooks.onCreate();
                context.store.markCreated();
            });
        }
        hook("onWake", null, hooks::onWake);
    }

    @Override
    public Response onRequest(Request request) {
        return new HttpCall(this, request).serve();
    }

    @Override
    public void onWebSocket(WebSocket socket) {
        SocketCalls.opened(this, socket);
    }

    @Override
    public void onMessage(WebSocket socket, WebSocketMessage message) {
        SocketCalls.received(this, socket, message);
    }

    @Override
    public void onClose(WebSocket socket, int code, String reason) {
        SocketCalls.closed(this, socket, code, reason);
    }

    @Override
    public void onAlarm() {
        context.schedules.runDue(this);
    }

    @Override
    public void onStop(StopReason reason) throws Exception {
        if (reason == StopReason.DESTROY) {
            context.invocations.hook("onDestroy", null, hooks::onDestroy);
        } else {
            context.invocations.hook("onSleep", null, hooks::onSleep);
        }
    }

    @Override
    public @Nullable Signature find(String action) {
        return context.definition.schedulable(action);
    }

    @Override
    public boolean run(Contract.Call call) {
        try {
            context.invocations.action(
                    call.method(), null, () -> Optional.ofNullable(call.method().invoke(instance, call.arguments())));
            return true;
        } catch (Exception | Error failure) {
            Verdict.log(
                    failure,
                    context.actor,
                    "The scheduled call of " + call.method().name());
            // A stop may be what made it fail.
            return !context.isStopping();
        }
    }

    @Override
    public boolean runNextSchedule() {
        boolean found = context.schedules.runNext(this);
        context.store.saves().await();
        return found;
    }

    TypedContext context() {
        return context;
    }

    ActorHooks hooks() {
        return hooks;
    }

    /** Runs an action, and encodes its result while a failure to can still roll it back. */
    Object call(String name, List<?> arguments, Client caller, Function<@Nullable Object, Object> encoder)
            throws Exception {
        Signature method = context.definition.actions.find(name);
        if (method == null) {
            throw new Refused(404, "actor.action_not_found", "Action `" + name + "` was not found.");
        }
        @Nullable Object[] values = method.readArguments(arguments, true);
        return requireNonNull(context.invocations.action(
                method, caller, () -> encoder.apply(method.writeResult(method.invoke(instance, values)))));
    }

    /** Each hook is committed by itself, so that what follows it in the same turn cannot roll it back. */
    void hook(String name, @Nullable Client client, Task task) throws Exception {
        if (!hooks.equals(NO_HOOKS)) {
            context.invocations.hook(name, client, task);
            context.store.commit();
        } else {
            task.run();
        }
    }

    /** For a hook whose failure no caller could hear of. */
    void quietHook(String name, Client client, Task task) {
        try {
            if (context.actor.holdsTurn()) {
                context.store.commit();
                hook(name, client, task);
            }
        } catch (Exception | Error failure) {
            Verdict.log(failure, context.actor, name);
        }
    }

    Verdict judge(Throwable failure, String what) {
        return Verdict.of(failure, context.definition, context.actor, what);
    }
}
