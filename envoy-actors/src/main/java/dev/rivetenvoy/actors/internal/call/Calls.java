package dev.rivetenvoy.actors.internal.call;

import dev.rivetenvoy.actors.client.ActorCalls;
import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.contract.Signature;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.SenderContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the calls of an interface into calls by name, and traces them. A subclass carries them. */
abstract class Calls<T> implements ActorCalls<T> {
    final Directory<T> directory;
    final EngineHttp engine;

    Calls(Directory<T> directory) {
        this.directory = directory;
        this.engine = directory.caller().engine();
    }

    /** Makes the call and waits for its result's tree. */
    abstract @Nullable Object call(String action, List<?> arguments, Map<String, String> trace);

    /** Starts the call. The future completes on a thread on which a user's stage may block. */
    abstract CompletableFuture<@Nullable Object> start(String action, List<?> arguments, Map<String, String> trace);

    @Override
    public T proxy() {
        return directory.contract().proxy(directory.type(), (method, arguments) -> {
            List<?> trees = method.writeArguments(arguments);
            Map<String, String> trace = new HashMap<>(2);
            Observation observation = observe(method, trace);
            try {
                return read(method, directory.caller().turns().outside(() -> call(method.name(), trees, trace)));
            } catch (RuntimeException failure) {
                observation.error(failure);
                throw failure;
            } finally {
                observation.stop();
            }
        });
    }

    @Override
    @SuppressWarnings("unchecked") // The lambda returned the method's result untouched.
    public <R> CompletableFuture<R> async(Function<T, R> lambda) {
        List<@Nullable R> returned = new ArrayList<>(1);
        Contract.Call call =
                directory.contract().record(directory.type(), recorder -> returned.add(lambda.apply(recorder)));
        if (!Objects.equals(returned.get(0), Contract.placeholder(call.method()))) {
            throw new IllegalArgumentException("The lambda must return the result of "
                    + call.method().name() + " untouched; use thenApply to change it");
        }
        return (CompletableFuture<R>) begin(call);
    }

    @Override
    public CompletableFuture<Void> runAsync(Consumer<T> lambda) {
        return begin(directory.contract().record(directory.type(), lambda)).thenAccept(ignored -> {});
    }

    private CompletableFuture<?> begin(Contract.Call call) {
        Signature method = call.method();
        List<?> trees = method.writeArguments(call.arguments());
        Map<String, String> trace = new HashMap<>(2);
        Caller.Turns turns = directory.caller().turns();
        CompletableFuture<?> answer = turns.outside(() -> {
            Observation observation = observe(method, trace);
            return start(method.name(), trees, trace)
                    .thenApply(tree -> read(method, tree))
                    .whenComplete((result, failure) -> {
                        if (failure != null) {
                            observation.error(failure);
                        }
                        observation.stop();
                    });
        });
        return turns.equals(Caller.NO_TURNS) ? answer : TurnFuture.of(answer, turns);
    }

    private Observation observe(Signature method, Map<String, String> trace) {
        ObservationRegistry registry = engine.config.observationRegistry();
        if (registry.isNoop()) {
            return Observation.NOOP;
        }
        SenderContext<Map<String, String>> sender = new SenderContext<>(
                (carrier, name, value) -> trace.put(name, value), io.micrometer.observation.transport.Kind.CLIENT);
        sender.setCarrier(trace);
        return Observation.createNotStarted("rivet.call", () -> sender, registry)
                .contextualName(directory.name() + "." + method.name())
                .lowCardinalityKeyValue("actor.name", directory.name())
                .lowCardinalityKeyValue("action", method.name())
                .start();
    }

    private static @Nullable Object read(Signature method, @Nullable Object tree) {
        try {
            return method.readResult(tree);
        } catch (InvalidValueException unfit) {
            throw Failures.of("client.invalid_answer", unfit.getMessage() + "; the action did run", false, null);
        }
    }
}
