package dev.rivetenvoy.actors.internal.gateway;

import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.contract.Signature;
import dev.rivetenvoy.actors.internal.invoke.ActorInterfaces;
import dev.rivetenvoy.actors.internal.invoke.Invoker;
import dev.rivetenvoy.actors.internal.invoke.Origin;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.actors.internal.value.Binder;
import dev.rivetenvoy.actors.internal.work.Delivery;
import dev.rivetenvoy.actors.internal.work.DurableWork;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What every route does for a client, whatever carries its calls. Used in a turn. */
public final class Actions {
    private final Turn turn;
    private final Invoker invoker;
    private final DurableWork work;
    private final ActorInterfaces interfaces;
    private final Binder binder;
    private final MessageLimits limits;

    public Actions(
            Turn turn,
            Invoker invoker,
            DurableWork work,
            ActorInterfaces interfaces,
            Binder binder,
            MessageLimits limits) {
        this.turn = turn;
        this.invoker = invoker;
        this.work = work;
        this.interfaces = interfaces;
        this.binder = binder;
        this.limits = limits;
    }

    /** Lets {@code onConnect} accept the client, or throws its refusal. */
    void connect(Session session) throws Exception {
        session.beginConnecting();
        invoker.runHook("onConnect", session, hooks -> hooks.onConnect(session));
        session.accept();
    }

    /** Ends a session, and tells the actor if it had accepted it. */
    void disconnect(Session session) {
        if (session.close()) {
            invoker.runHookQuietly("onDisconnect", session, hooks -> hooks.onDisconnect(session));
        }
    }

    /** Throws if the actor is about to be destroyed, so that nothing is acknowledged and then lost. */
    void refuseIfDestroying() {
        work.destruction().refuseIfRequested();
    }

    /** Runs an action as one transaction. Its result is encoded while a failure to do that can still roll it back. */
    <T> T call(String name, List<?> arguments, Session caller, Function<@Nullable Object, T> encoder) throws Exception {
        if (name.equals(Delivery.ACTION)) {
            return encoder.apply(work.inbox().deliver(arguments, caller));
        }
        refuseIfDestroying();
        Signature method = interfaces.action(name, caller);
        Contract.Call call = new Contract.Call(method, method.readArguments(arguments, true));
        return turn.run(() -> encoder.apply(method.writeResult(invoker.call(call, Origin.action(caller)))));
    }

    /** @param what names the code that failed, for the log */
    ErrorResponse errorResponse(Throwable failure, String what) {
        return ErrorResponse.of(failure, binder, limits, masked -> invoker.log(masked, what));
    }
}
